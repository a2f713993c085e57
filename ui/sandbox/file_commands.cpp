// The File menu's first items and its last, and Esc.
#include <fmt/format.h>

#include <utility>

#include "ui/parts/notices.hpp"
#include "ui/parts/preferences.hpp"
#include "ui/parts/scene_files.hpp"
#include "ui/parts/shell.hpp"
#include "ui/parts/view.hpp"
#include "ui/sandbox/sandbox.hpp"

namespace sat::ui::sandbox {
namespace {

class FileCommands : public Feature {
 public:
  FileCommands(View& view, Shell& shell, SceneFiles& files, Preferences& preferences)
      : view_(view), shell_(shell), files_(files), preferences_(preferences) {}

 private:
  void contribute(Contributions& to) override {
    to.actions = {
        anywhere({Menu::file, "New scene", "Ctrl+N", [this] { open_empty(); }}),
        anywhere({Menu::file, "Open…", "Ctrl+O", [this] { open_with_dialog(); }}),
    };
    // A page's files last only as long as it does, and its Open lists them.
    for (std::size_t i = 0; i < most_recent_files && !shell_.page; ++i) to.actions.push_back(recent_file(i));
    to.actions.push_back({Menu::file, "Save", "Ctrl+S", [this] { files_.save(); }});
    to.actions.push_back({Menu::file, "Save as…", "Ctrl+Shift+S", [this] { files_.save_as(); }});
    to.actions.push_back({Menu::file, "Save this frame…", "Ctrl+Alt+S", [this] { files_.save_frame(); }});
  }

  void open_empty() {
    constexpr double half_width = 8;
    const BodyDef ground{.name = ground_name,
                         .type = BodyType::fixed,
                         .position = {0, -0.5},
                         .shapes = {{make_box(half_width, 0.5)}}};
    files_.open_scene({.bodies = {ground}}, {.then = [this] {
                        view_.frame({{-half_width, -1}, {half_width, half_width}});
                        shell_.show_tab(TabId::tools);
                      }});
  }

  void open_with_dialog() {
    shell_.choose_file({.title = "Open a scene, a level, a pair file, a capture or a lesson",
                        .endings = {".json", ".jsonl", ".tmx", ".tmj", ".world", ".tscn", ".ldtk", ".ldtkl",
                                    ".svg", ".txt", ".log", ".wkt", ".geojson"},
                        .chosen = [this](const std::string& path) { files_.open(path); }});
  }

  Action recent_file(std::size_t index) {
    const auto path = [this, index] {
      const std::vector<std::string>& paths = preferences_.recent_files;
      return index < paths.size() ? paths[index] : std::string{};
    };
    return {.menu = Menu::file_recent,
            .label = fmt::format("Recent file {}", index + 1),
            .run = [this, path] { files_.open(path()); },
            .anywhere = true,
            .retitle = path};
  }

  View& view_;
  Shell& shell_;
  SceneFiles& files_;
  Preferences& preferences_;
};

class ClosingCommands : public Feature {
 public:
  ClosingCommands(View& view, Shell& shell, SceneFiles& files, Notices& notices)
      : view_(view), shell_(shell), files_(files), notices_(notices) {}

 private:
  void contribute(Contributions& to) override {
    if (!shell_.page) to.actions = {anywhere({Menu::file, "Quit", "Ctrl+Q", [this] { files_.quit(); }})};
    to.actions.push_back(anywhere({Menu::none, "Cancel, or select nothing", "Escape", [this] { escape(); }}));
  }

  // Undoes one thing at a press, and never quits.
  void escape() {
    if (std::exchange(shell_.showing_keys, false)) return;
    if (!notices_.all().empty()) return notices_.dismiss_all();
    if (view_.covered()) return;
    if (shell_.chosen_tool() != ToolId::select) return shell_.choose_tool(ToolId::select);
    view_.selection.clear();
    view_.pair.reset();
  }

  View& view_;
  Shell& shell_;
  SceneFiles& files_;
  Notices& notices_;
};

}  // namespace

std::unique_ptr<Feature> make_file_commands(View& view, Shell& shell, SceneFiles& files,
                                            Preferences& preferences) {
  return std::make_unique<FileCommands>(view, shell, files, preferences);
}

std::unique_ptr<Feature> make_closing_commands(View& view, Shell& shell, SceneFiles& files,
                                               Notices& notices) {
  return std::make_unique<ClosingCommands>(view, shell, files, notices);
}

}  // namespace sat::ui::sandbox
