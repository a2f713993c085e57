// `satscope [SCENE]`: the window, or a picture of it.
#include <fmt/format.h>

#include <charconv>
#include <cstdlib>

#include "app/cli/engine_flags.hpp"
#include "app/cli/scene_argument.hpp"
#include "app/commands/commands.hpp"
#include "app/platform/process.hpp"
#include "app/window/window_session.hpp"
#include "scenes/builtin/builtin_scenes.hpp"
#include "scenes/import/level/survey.hpp"
#include "scenes/io/files.hpp"
#include "scenes/io/input_error.hpp"
#include "ui/sandbox/sandbox.hpp"

namespace sat::app::window_command {
namespace {

Vec2 parse_window_size(const std::string& text) {
  constexpr int most = 8192;  // the largest framebuffer that can be counted on
  int width = 0;
  int height = 0;
  const char* end = text.data() + text.size();
  const char* cross = std::from_chars(text.data(), end, width).ptr;
  if (cross == end || *cross != 'x' || std::from_chars(cross + 1, end, height).ptr != end ||
      width < least_window_width || height < least_window_height || width > most || height > most)
    throw InputError(fmt::format("--size: expected WIDTHxHEIGHT from {}x{} to {}x{}, but got \"{}\"",
                                 least_window_width, least_window_height, most, most, text));
  return {width, height};
}

ui::MakeRunner chosen_job_runner() {
  const char* value = std::getenv("SATSCOPE_JOBS");
  const std::string_view name = value != nullptr ? value : "";
  if (name == "slices" || page_of_window()) return ui::make_slice_runner;
  if (name.empty() || name == "threads") return ui::make_thread_runner;
  throw InputError(fmt::format("SATSCOPE_JOBS: expected threads or slices, but got \"{}\"", name));
}

// What goes wrong while starting belongs on the terminal.
void report_on_terminal(const ui::Notices& notices) {
  for (const ui::Notice& notice : notices.all()) {
    if (notice.severity == ui::Severity::error) throw InputError(notice.text);
    if (notice.severity == ui::Severity::warning) print_warnings({notice.text});
  }
}

class WindowCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.text("scene", scene_, "A built-in scene's name, a file or a link, to open in the window");
    arguments.text("--screenshot", screenshot_, "Save the whole window as this PNG file, and exit");
    arguments.integer("--frames", frames_, {0, 1'000'000}, "Steps to take before the screenshot");
    arguments.text("--size", size_, "The window's size, such as 1920x1080");
    arguments.texts("--tab", tabs_, "Show this tab, such as Settings");
    arguments.flag("--paused", paused_, "Open a built-in scene paused, as a file is");
    arguments.flag("--present", present_, "Presentation mode: large type, thick lines and a light theme");
    arguments.flag("--embed", features_.embedded,
                   "Show only the canvas and the verdict, and remember nothing");
    arguments.text("--report-state", report_, "Keep the window's state in this JSON file, for tests");
    arguments.flag("--follow", features_.follow,
                   "Keep reading a capture that a running game is still writing");
    arguments.text("--lesson", features_.lesson.lesson,
                   "Open a lesson: a name from `satscope list`, or a file");
    arguments.text("--lesson-step", features_.lesson.step, "Begin the lesson at this step, from 1");
    arguments.flag("--solution", features_.lesson.solution, "Show that step's solution");
    arguments.text("--language", features_.lesson.language, "The lessons' language: en or zh");
    arguments.text("--at-step", features_.debugger.at_step, "Open at this step, paused");
    arguments.text("--break", features_.debugger.breakpoint,
                   "Set a breakpoint, as for run: KIND[=LIMIT][@BODIES]");
    arguments.flag("--compare", features_.compare, "Compare the broad phases as the window opens");
    level_.declare(arguments);
    engine_.declare(arguments);
  }

  ExitStatus run() override {
    if (frames_ && screenshot_.empty()) throw InputError("--frames: it goes with --screenshot");
    const std::optional<Vec2> size = size_.empty() ? std::nullopt : std::optional{parse_window_size(size_)};
    if (screenshot_.empty()) leave_own_console();
    features_.autosave = screenshot_.empty() && !features_.embedded;
    auto session = std::make_unique<WindowSession>(chosen_job_runner(), features_, report_);
    // A picture has the usual preferences, so that the same command gives the same one.
    if (features_.autosave) session->use_settings_file();
    open_first_scene(session->bench());
    session->open_window(screenshot_.empty() ? GlWindow::Use::interactive : GlWindow::Use::pictures, size);
    if (screenshot_.empty()) {
      run_session(std::move(session));
    } else {
      save_screenshot(*session);
    }
    return ExitStatus::done;
  }

 private:
  void show_tabs(ui::Shell& shell) const {
    for (const std::string& title : tabs_) {
      const std::optional<ui::TabId> tab = from_name<ui::TabId>(title);
      if (tab) shell.show_tab(*tab);
      if (!tab || !shell.tab_showing(*tab))
        throw InputError(fmt::format("--tab: there is no tab named \"{}\"", title));
    }
  }

  // Before there is a window, so that bad input is reported as any command would report it.
  void open_first_scene(ui::Workbench& bench) const {
    bench.preferences.presentation = bench.shell.left_folded = present_;
    bench.view.layers = bench.preferences.layers;
    bench.files.begin_startup({[flags = engine_](Settings& settings) { flags.apply(settings); }, scene_});
    bench.files.open(std::string(default_scene_name));
    bench.settle();
    if (!scene_.empty()) {
      bench.files.open(scene_, {.ask = false, .level = level_.options()});
      bench.settle();
      if (const auto& survey = bench.document.scene().source_notes.level)
        for (const Omission& omission : survey->left_out) print_warnings({omission.message});
    }
    const std::uint64_t opened = bench.document.scene().serial;
    for (const auto& feature : bench.features.all()) feature->start();
    show_tabs(bench.shell);
    bench.settle();
    if (!bench.shell.page) report_on_terminal(bench.notices);
    bench.files.end_startup();
    const bool left_alone = !bench.view.covered() && bench.document.scene().serial == opened &&
                            features_.debugger.at_step.empty();
    if (left_alone && !paused_ && screenshot_.empty() && ui::sandbox::plays_when_opened(scene_))
      bench.simulation.play(1);
  }

  void save_screenshot(WindowSession& session) const {
    ui::Workbench& bench = session.bench();
    Window& window = session.window();
    window.settle();
    for (std::int64_t frame = 0; frame < frames_.value_or(0) && !bench.view.covered(); ++frame)
      bench.transport.press(ui::TransportButton::step);
    window.settle();
    write_file(screenshot_, render::encode_png(window.screenshot()));
    session.write_report();
    session.stop();
  }

  std::string scene_;
  std::string screenshot_;
  std::optional<std::int64_t> frames_;
  std::string size_;
  std::vector<std::string> tabs_;
  bool paused_ = false;
  bool present_ = false;
  std::string report_;
  FeatureOptions features_;
  LevelFlags level_;
  EngineFlags engine_;
};

}  // namespace

std::unique_ptr<Command> make() { return std::make_unique<WindowCommand>(); }

}  // namespace sat::app::window_command
