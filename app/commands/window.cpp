// `satscope [SCENE]`: the window, or a picture of it.
#include <fmt/core.h>
#include <imgui.h>

#include <charconv>
#include <map>

#include "app/cli/engine_flags.hpp"
#include "app/window/settings_file.hpp"
#include "app/window/window_loop.hpp"
#include "scenes/builtin/builtin_scenes.hpp"
#include "scenes/io/files.hpp"
#include "scenes/io/input_error.hpp"
#include "ui/sandbox/sandbox.hpp"

namespace sat {
namespace {

Vec2 parse_window_size(const std::string& text) {
  int width = 0;
  int height = 0;
  const char* end = text.data() + text.size();
  const char* cross = std::from_chars(text.data(), end, width).ptr;
  if (cross == end || *cross != 'x' || std::from_chars(cross + 1, end, height).ptr != end || width < 640 ||
      height < 400 || width > 8192 || height > 8192)
    throw InputError(
        fmt::format("--size: expected WIDTHxHEIGHT from 640x400 to 8192x8192, but got \"{}\"", text));
  return {width, height};
}

// What goes wrong while starting belongs on the terminal.
void report_window_notices(const Workbench& bench) {
  for (const Notice& notice : bench.frame_state().notices) {
    if (notice.severity == Severity::error) throw InputError(notice.text);
    if (notice.severity == Severity::warning) fmt::print(stderr, "satscope: warning: {}\n", notice.text);
  }
}

class WindowCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.text("scene", scene_, "A built-in scene's name, or a file to open in the window");
    arguments.text("--screenshot", screenshot_, "Save the whole window as this PNG file, and exit");
    arguments.integer("--frames", frames_, {0, 1'000'000}, "Steps to take before the screenshot");
    arguments.text("--size", size_, "The window's size, such as 1920x1080");
    arguments.texts("--tab", tabs_, "Show this tab, such as Settings");
    arguments.flag("--paused", paused_, "Open a built-in scene paused, as a file is");
    arguments.flag("--present", present_, "Presentation mode: large type, thick lines and a light theme");
    arguments.text("--report-state", report_, "Keep the window's state in this JSON file, for tests");
    for (const FeatureEntry& entry : registered_features()) {
      for (const StartOption& option : entry.options) {
        if (values_.contains(option.name) || switches_.contains(option.name)) continue;
        if (option.takes_value) arguments.text(option.name, values_[option.name], option.help);
        if (!option.takes_value) arguments.flag(option.name, switches_[option.name], option.help);
      }
    }
    engine_.declare(arguments);
  }

  ExitStatus run() override {
    if (frames_ && screenshot_.empty()) throw InputError("--frames: it goes with --screenshot");
    const std::optional<Vec2> size = size_.empty() ? std::nullopt : std::optional{parse_window_size(size_)};
    const std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context(ImGui::CreateContext(),
                                                                         ImGui::DestroyContext);
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().ConfigInputTextCursorBlink = false;  // an idle window draws nothing

    std::vector<std::unique_ptr<Feature>> owned;
    std::vector<Feature*> features;
    for (const FeatureEntry& entry : registered_features())
      features.push_back(owned.emplace_back(entry.make()).get());
    Workbench bench(features);
    if (screenshot_.empty()) {
      show_window(bench, size);
    } else {
      save_screenshot(bench, size.value_or(Vec2{1280, 720}));
    }
    return ExitStatus::done;
  }

 private:
  void give_options(Workbench& bench) const {
    FrameState& state = bench.frame_state();
    for (const auto& [name, value] : values_)
      if (!value.empty()) state.options[name] = value;
    for (const auto& [name, given] : switches_)
      if (given) state.options[name] = "";
    if (!screenshot_.empty()) state.options["--screenshot"] = screenshot_;
    state.reporting = !report_.empty();
    state.adjust_settings = [this](Settings& settings) { engine_.apply(settings); };
    state.adjusted_source = scene_;
    bench.preferences().presentation = state.bottom_folded = present_;
    bench.layers = bench.preferences().layers;
  }

  // Before there is a window, so that bad input is reported as any command would report it.
  void open_first_scene(Workbench& bench) const {
    give_options(bench);
    FrameState& state = bench.frame_state();
    state.starting = true;
    bench.open(std::string(default_scene_name));
    bench.settle();
    if (!scene_.empty()) {
      bench.open(scene_, {.ask = false});
      bench.settle();
    }
    const std::uint64_t opened = bench.scene().serial;
    for (Feature* feature : state.features) feature->start(bench);
    for (const std::string& title : tabs_) {
      bench.show_tab(title);
      if (!bench.tab_showing(title))
        throw InputError(fmt::format("--tab: there is no tab named \"{}\"", title));
    }
    bench.settle();
    report_window_notices(bench);
    state.starting = false;
    const bool left_alone = !bench.takeover() && bench.scene().serial == opened && !bench.option("--at-step");
    if (left_alone && !paused_ && screenshot_.empty() && plays_when_opened(scene_)) bench.play();
  }

  void show_window(Workbench& bench, std::optional<Vec2> size) const {
    SettingsFile settings(bench);
    open_first_scene(bench);
    const Preferences& preferences = bench.preferences();
    WindowLoop loop(bench, GlWindow::Use::interactive,
                    size.value_or(Vec2{preferences.window_width, preferences.window_height}));
    loop.run([&] {
      settings.save(false);
      if (!report_.empty()) write_file(report_, state_report(bench));
    });
    for (Feature* feature : bench.frame_state().features) guarded(bench, [&] { feature->stop(bench); });
    settings.save(true);
  }

  // With the usual preferences, so that the same command gives the same picture.
  void save_screenshot(Workbench& bench, Vec2 size) const {
    open_first_scene(bench);
    WindowLoop loop(bench, GlWindow::Use::pictures, size);
    loop.settle();
    for (std::int64_t frame = 0; frame < frames_.value_or(0) && !bench.takeover(); ++frame)
      bench.transport(Transport::step);
    loop.settle();
    write_file(screenshot_, render::encode_png(loop.screenshot()));
    if (!report_.empty()) write_file(report_, state_report(bench));
    for (Feature* feature : bench.frame_state().features) feature->stop(bench);
  }

  std::string scene_;
  std::string screenshot_;
  std::optional<std::int64_t> frames_;
  std::string size_;
  std::vector<std::string> tabs_;
  bool paused_ = false;
  bool present_ = false;
  std::string report_;
  std::map<std::string, std::string> values_;
  std::map<std::string, bool> switches_;
  EngineFlags engine_;
};

const bool window_registered = register_command("", "Open the window", std::make_unique<WindowCommand>());

}  // namespace
}  // namespace sat
