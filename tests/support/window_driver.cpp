#include "tests/support/window_driver.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <nlohmann/json.hpp>
#include <optional>
#include <stdexcept>
#include <thread>

#include "core/support/stopwatch.hpp"

namespace sat::test {
namespace {

constexpr double window_patience_ms = 90'000;

// A program that runs beside the test, and never outlives it.
class Companion {
 public:
  Companion(std::vector<std::string> words, const std::string& out, const std::string& err) {
    std::vector<char*> argv(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();
    id_ = fork();
    if (id_ < 0) throw std::runtime_error("cannot start " + words[0]);
    if (id_ > 0) return;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(open("/dev/null", O_RDONLY), 0);
    dup2(open(out.c_str(), O_WRONLY | O_APPEND), 1);
    dup2(open(err.c_str(), O_WRONLY | O_APPEND), 2);
    execvp(argv[0], argv.data());
    _exit(127);
  }
  ~Companion() { end(SIGKILL); }
  Companion(const Companion&) = delete;
  Companion& operator=(const Companion&) = delete;

  // None while it runs.
  std::optional<int> status(int options = WNOHANG) {
    int raw = 0;
    if (!status_ && waitpid(id_, &raw, options) == id_)
      status_ = WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw);
    return status_;
  }

  void end(int signal) {
    if (!status()) ::kill(id_, signal);
    status(0);
  }

 private:
  pid_t id_ = 0;
  std::optional<int> status_;
};

bool poll_until(const std::function<bool()>& met) {
  const Stopwatch waited;
  while (!met()) {
    if (waited.elapsed_ms() > window_patience_ms) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(15));
  }
  return true;
}

std::vector<std::string> move_words(Vec2 pixel) {
  return {"mousemove", std::to_string(std::lround(pixel.x)), std::to_string(std::lround(pixel.y))};
}

void append_words(std::vector<std::string>& to, const std::vector<std::string>& more) {
  to.insert(to.end(), more.begin(), more.end());
}

std::vector<std::string> while_holding(const std::string& key, std::vector<std::string> words) {
  if (key.empty()) return words;
  words.insert(words.begin(), {"keydown", key});
  append_words(words, {"keyup", key});
  return words;
}

}  // namespace

struct WindowDriver::Parts {
  TempDir scratch;
  std::string display;
  std::optional<Companion> server;
  std::optional<Companion> clipboard;
  std::optional<Companion> program;
  std::string state_text;
  nlohmann::json state = nlohmann::json::object();
  double pause_presses = 0;

  ~Parts() {
    program.reset();
    clipboard.reset();
    if (server) server->end(SIGTERM);  // so that it removes its socket
  }

  const nlohmann::json& at(const std::string& pointer) const {
    return state.at(nlohmann::json::json_pointer(pointer));
  }

  Outcome on_display(const std::vector<std::string>& command) const {
    std::vector<std::string> words{"env", display};
    append_words(words, command);
    return run_program(words);
  }

  [[noreturn]] void fail(const std::string& why) const {
    throw std::runtime_error(why + "\nerrors: " + scratch.read("errors") + "\nstate: " + state_text);
  }
};

WindowDriver::WindowDriver(std::vector<std::string> arguments, const TempDir* home,
                           const std::vector<std::string>& environment)
    : parts_(std::make_unique<Parts>()) {
  Parts& parts = *parts_;
  const std::string errors = parts.scratch.write("errors", "");
  parts.server.emplace(std::vector<std::string>{"Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24",
                                                "-nolisten", "tcp", "-noreset"},
                       parts.scratch.write("display", ""), errors);
  poll_until([&] { return parts.scratch.read("display").ends_with('\n') || parts.server->status(); });
  if (!parts.scratch.read("display").ends_with('\n')) parts.fail("Xvfb did not start");
  parts.display = "DISPLAY=:" + std::to_string(std::stoi(parts.scratch.read("display")));

  const TempDir& folders = home != nullptr ? *home : parts.scratch;
  arguments.insert(arguments.begin(),
                   {"env", parts.display, "SDL_VIDEODRIVER=x11", "GDK_SCALE=1", "LC_ALL=C.UTF-8", "LANGUAGE=",
                    "XDG_CONFIG_HOME=" + folders.path("config"), "XDG_STATE_HOME=" + folders.path("state"),
                    satscope_binary(), "--report-state", parts.scratch.write("state.json", "{}")});
  arguments.insert(arguments.begin() + 1, environment.begin(), environment.end());
  parts.program.emplace(std::move(arguments), errors, errors);
  wait_until("the window is up", [&] { return has("/frames_drawn") && number("/frames_drawn") >= 1; });
  // There is no window manager to give it the keyboard. In the corner, its pixels are the screen's.
  xdotool({"search", "--sync", "--onlyvisible", "--name", "satscope", "windowmove", "%1", "0", "0",
           "windowfocus", "--sync"});
}

WindowDriver::~WindowDriver() = default;

bool WindowDriver::has(const std::string& pointer) const {
  return parts_->state.contains(nlohmann::json::json_pointer(pointer)) && !parts_->at(pointer).is_null();
}

bool WindowDriver::flag(const std::string& pointer) const { return parts_->at(pointer).get<bool>(); }
double WindowDriver::number(const std::string& pointer) const { return parts_->at(pointer).get<double>(); }
Vec2 WindowDriver::point(const std::string& pointer) const {
  return {number(pointer + "/0"), number(pointer + "/1")};
}
bool WindowDriver::shows(const std::string& item) const { return parts_->at("/items").contains(item); }

std::string WindowDriver::text(const std::string& pointer) const {
  const nlohmann::json& value = parts_->at(pointer);
  return value.is_string() ? value.get<std::string>() : value.dump();
}

void WindowDriver::wait_until(const std::string& what, const std::function<bool()>& met) {
  Parts& parts = *parts_;
  const bool happened = poll_until([&] {
    if (const auto status = parts.program->status())
      parts.fail("the window ended with status " + std::to_string(*status) + " before: " + what);
    if (std::string text = parts.scratch.read("state.json"); text != parts.state_text) {
      parts.state_text = std::move(text);
      parts.state = nlohmann::json::parse(parts.state_text);
    }
    return met();
  });
  if (!happened) parts.fail("it never happened that " + what);
}

Vec2 WindowDriver::pixel_of(const std::string& item, Vec2 share) {
  wait_until("the window shows \"" + item + "\"", [&] { return shows(item); });
  const auto box = parts_->at("/items").at(item).get<std::vector<double>>();
  return {box[0] + (box[2] - box[0]) * share.x, box[1] + (box[3] - box[1]) * share.y};
}

Vec2 WindowDriver::pixel_of_world(Vec2 world) {
  const Vec2 offset = (world - point("/camera/center")) * number("/camera/zoom");
  return pixel_of("canvas") + Vec2{offset.x, flag("/camera/y_down") ? offset.y : -offset.y};
}

void WindowDriver::xdotool(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), "xdotool");
  // `type` takes all that follows it as text, so the key that is waited for needs a call of its own.
  for (const std::vector<std::string>& command : {arguments, {"xdotool", "key", "--delay", "0", "Pause"}})
    if (const Outcome outcome = parts_->on_display(command); outcome.status != 0)
      parts_->fail("xdotool: " + outcome.err);
  ++parts_->pause_presses;
  wait_until("the input was handled",
             [&] { return number("/pause_presses") >= parts_->pause_presses && !flag("/busy"); });
}

void WindowDriver::click(const std::string& item) { click_at(pixel_of(item)); }

void WindowDriver::click_at(Vec2 pixel, const std::string& held, int button) {
  std::vector<std::string> words = move_words(pixel);
  append_words(words, {"mousedown", std::to_string(button), "mouseup", std::to_string(button)});
  xdotool(while_holding(held, words));
}

void WindowDriver::drag(Vec2 from, Vec2 to, const std::string& held, int button) {
  std::vector<std::string> words = move_words(from);
  append_words(words, {"mousedown", std::to_string(button)});
  append_words(words, move_words((from + to) * 0.5));
  append_words(words, move_words(to));
  append_words(words, {"mouseup", std::to_string(button)});
  xdotool(while_holding(held, words));
}

void WindowDriver::key(const std::string& chord) { xdotool({"key", chord}); }
void WindowDriver::type(const std::string& text) { xdotool({"type", "--delay", "2", "--", text}); }

void WindowDriver::retype(const std::string& field, const std::string& text) {
  click(field);
  type(text);
  key("Return");
}

void WindowDriver::command(const std::string& words) {
  key("ctrl+k");
  wait_until("the search takes text", [&] { return flag("/typing"); });
  type(words);
  key("Return");
  wait_until("the search has closed", [&] { return !shows("Command search"); });
}

void WindowDriver::set_layout(const std::string& layout) {
  if (const Outcome outcome = parts_->on_display({"setxkbmap", layout}); outcome.status != 0)
    parts_->fail("setxkbmap: " + outcome.err);
}

void WindowDriver::set_clipboard(const std::string& text) {
  Parts& parts = *parts_;
  parts.clipboard.emplace(std::vector<std::string>{"env", parts.display, "xclip", "-quiet", "-selection",
                                                   "clipboard", parts.scratch.write("clipboard", text)},
                          "/dev/null", "/dev/null");
  wait_until("the clipboard holds the text",
             [&] { return parts.on_display({"xclip", "-out", "-selection", "clipboard"}).out == text; });
}

void WindowDriver::drop_file(const std::string& path) { drop("file://" + path + "\r\n", "text/uri-list"); }

void WindowDriver::drop(const std::string& data, const std::string& type) {
  const std::string window = parts_->on_display({"xdotool", "search", "--name", "satscope"}).out;
  if (parts_->on_display({"timeout", "90", DROP_ON_WINDOW, window, data, type}).status != 0)
    parts_->fail("the drop was not taken");
}

int WindowDriver::quit(const std::string& chord) {
  parts_->on_display({"xdotool", "key", chord});
  if (!poll_until([&] { return parts_->program->status().has_value(); }))
    parts_->fail("the window did not close");
  return *parts_->program->status();
}

void WindowDriver::kill() { parts_->program->end(SIGKILL); }

}  // namespace sat::test
