// The File, View, Simulate and Help menus, and their keys.
#include <fmt/core.h>

#include <utility>

#include "ui/frame/frame_state.hpp"
#include "ui/frame/preferences.hpp"
#include "ui/sandbox/sandbox.hpp"

namespace sat {
namespace {

constexpr std::size_t listed_recent_files = 8;

Action anywhere(Action action) {
  action.anywhere = true;
  return action;
}

void open_with_dialog(Workbench& bench) {
  choose_file(bench,
              {.title = "Open a scene, a level, a pair file, a capture or a lesson",
               .endings = {".json", ".jsonl", ".tmx", ".tmj", ".tscn", ".txt", ".log", ".wkt", ".geojson"},
               .chosen = [](Workbench& asked, const std::string& path) { asked.open(path); }});
}

Action recent_file_action(std::size_t index) {
  const auto path = [index](const Workbench& bench) {
    const std::vector<std::string>& files = bench.preferences().recent_files;
    return index < files.size() ? files[index] : std::string{};
  };
  return {.menu = "File/Open recent",
          .label = fmt::format("Recent file {}", index + 1),
          .run = [path](Workbench& bench) { bench.open(path(bench)); },
          .anywhere = true,
          .retitle = path};
}

class FileCommands : public Feature {
  void contribute(Workbench& /*bench*/, Contributions& to) override {
    to.actions = {
        anywhere({"File", "New scene", "Ctrl+N",
                  [](Workbench& bench) {
                    bench.open_scene({}, {.then = [](Workbench& opened) { opened.show_tab("Tools"); }});
                  }}),
        anywhere({"File", "Open…", "Ctrl+O", open_with_dialog}),
    };
    for (std::size_t i = 0; i < listed_recent_files; ++i) to.actions.push_back(recent_file_action(i));
    to.actions.push_back(
        {"File", "Save", "Ctrl+S", [](Workbench& bench) { save_with_dialog(bench, false); }});
    to.actions.push_back(
        {"File", "Save as…", "Ctrl+Shift+S", [](Workbench& bench) { save_with_dialog(bench, true); }});
  }
};

// Last in the File menu, and last to be offered Esc.
class ClosingCommands : public Feature {
  void contribute(Workbench& /*bench*/, Contributions& to) override {
    to.actions = {anywhere({"File", "Quit", "Ctrl+Q", quit}),
                  anywhere({"", "Cancel, or select nothing", "Escape", escape})};
  }

  static void quit(Workbench& bench) {
    bench.confirm_discard([](Workbench& closing) { closing.frame_state().quitting = true; });
  }

  // Undoes one thing at a press, and never quits.
  static void escape(Workbench& bench) {
    FrameState& state = bench.frame_state();
    if (std::exchange(state.showing_keys, false)) return;
    if (!std::exchange(state.notices, {}).empty() || bench.takeover()) return;
    if (state.tool != 0) {
      bench.choose_tool(state.tools[0].name);
      return;
    }
    bench.selection.clear();
    bench.pair.reset();
  }
};

Action preference_toggle(const char* label, bool Preferences::* member) {
  return {.menu = "View",
          .label = label,
          .run = [member](Workbench& bench) { bench.preferences().*member = !(bench.preferences().*member); },
          .checked = [member](const Workbench& bench) { return bench.preferences().*member; },
          .anywhere = true};
}

Action scale_choice(double scale) {
  return {.menu = "View/Interface size",
          .label = scale > 0 ? fmt::format("{:.0f}%", scale * 100) : "As the display",
          .run = [scale](Workbench& bench) { bench.preferences().ui_scale = scale; },
          .checked = [scale](const Workbench& bench) { return bench.preferences().ui_scale == scale; },
          .anywhere = true};
}

void toggle_play(Workbench& bench) {
  const bool playing = bench.substitute() ? bench.substitute()->playing : bench.direction() != 0;
  bench.transport(playing ? Transport::pause : Transport::play);
}

void frame_selection(Workbench& bench) {
  Aabb box;
  for (const BodyId id : bench.selection) box.include(bench.world().state(id).bounds);
  if (!box.empty()) bench.frame(box.grown(box.longest_side() * 0.3));
}

void toggle_panels(Workbench& bench) {
  bench.frame_state().panels_hidden = !bench.frame_state().panels_hidden;
}
// Large type leaves the canvas little room, so the bottom tabs fold away.
void toggle_presentation(Workbench& bench) {
  bench.frame_state().bottom_folded = bench.preferences().presentation = !bench.preferences().presentation;
}

void toggle_key_list(Workbench& bench) {
  bench.frame_state().showing_keys = !bench.frame_state().showing_keys;
}

class ViewCommands : public Feature {
  void contribute(Workbench& /*bench*/, Contributions& to) override {
    to.actions = {
        {"", "Move, or throw while playing", "Drag"},
        {"", "Turn", "Shift-drag"},
        {"", "Add to the selection", "Ctrl+click"},
        anywhere({"", "Pan", "Right-drag|Middle-drag"}),
        anywhere({"", "Zoom at the cursor", "Wheel"}),
        {"", "Type a slider's value", "Ctrl+click"},
        anywhere({"Simulate", "Play or pause", "Space|P", toggle_play}),
        anywhere({.menu = "Simulate",
                  .label = "One step",
                  .keys = "O|.",
                  .run = [](Workbench& bench) { bench.transport(Transport::step); },
                  .repeats = true}),
        anywhere({"Simulate", "Restart", "R", [](Workbench& bench) { bench.transport(Transport::restart); }}),
        {"View", "Frame all", "Home", [](Workbench& bench) { bench.frame_all(); }},
        {"View", "Frame the selection", "F", frame_selection,
         [](const Workbench& bench) { return !bench.selection.empty(); }},
        {"View",
         "y points down",
         "",
         [](Workbench& bench) { bench.camera.y_down = !bench.camera.y_down; },
         {},
         [](const Workbench& bench) { return bench.camera.y_down; }},
        anywhere({"View",
                  "Hide the panels",
                  "Tab",
                  toggle_panels,
                  {},
                  [](const Workbench& bench) { return bench.frame_state().panels_hidden; }}),
        preference_toggle("Legend", &Preferences::legend),
        preference_toggle("Light theme", &Preferences::light_theme),
        anywhere({"View",
                  "Presentation mode",
                  "F5",
                  toggle_presentation,
                  {},
                  [](const Workbench& bench) { return bench.preferences().presentation; }}),
        anywhere({"Help", "Mouse and keys", "F1", toggle_key_list}),
    };
    for (const double scale : {0.0, 1.0, 1.25, 1.5, 2.0, 3.0}) to.actions.push_back(scale_choice(scale));
  }
};

}  // namespace

std::unique_ptr<Feature> make_file_commands() { return std::make_unique<FileCommands>(); }
std::unique_ptr<Feature> make_closing_commands() { return std::make_unique<ClosingCommands>(); }
std::unique_ptr<Feature> make_view_commands() { return std::make_unique<ViewCommands>(); }

}  // namespace sat
