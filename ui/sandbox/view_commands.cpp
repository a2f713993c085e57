// The View, Simulate and Help menus' first items, and F1's lines about the mouse.
#include <fmt/format.h>

#include "ui/parts/document.hpp"
#include "ui/parts/preferences.hpp"
#include "ui/parts/shell.hpp"
#include "ui/parts/transport.hpp"
#include "ui/parts/view.hpp"
#include "ui/sandbox/sandbox.hpp"

namespace sat::ui::sandbox {
namespace {

Action toggle(const char* label, const char* keys, bool& flag) {
  return {.menu = Menu::view,
          .label = label,
          .keys = keys,
          .run = [&flag] { flag = !flag; },
          .checked = [&flag] { return flag; }};
}

class ViewCommands : public Feature {
 public:
  ViewCommands(const Document& document, Transport& transport, View& view, Shell& shell,
               Preferences& preferences)
      : document_(document), transport_(transport), view_(view), shell_(shell), preferences_(preferences) {}

 private:
  void contribute(Contributions& to) override {
    to.actions = {
        {Menu::none, "Move, or throw while playing", "Drag"},
        {Menu::none, "Turn", "Shift-drag"},
        anywhere({Menu::none, "By touch: zoom and pan, or turn a body", "Two fingers"}),
        {Menu::none, "Add to the selection", "Ctrl+click"},
        anywhere({Menu::none, "Pan", "Right-drag|Middle-drag"}),
        anywhere({Menu::none, "Zoom at the cursor", "Wheel"}),
        {Menu::none, "Type a slider's value", "Ctrl+click"},
        anywhere({Menu::simulate, "Play or pause", "Space|P", [this] { toggle_play(); }}),
        anywhere({.menu = Menu::simulate,
                  .label = "One step",
                  .keys = "O|.",
                  .run = [this] { transport_.press(TransportButton::step); },
                  .repeats = true}),
        anywhere({Menu::simulate, "Restart", "R", [this] { transport_.press(TransportButton::restart); }}),
        {Menu::view, "Frame all", "Home", [this] { view_.frame_all(); }},
        {Menu::view, "Frame the selection", "F", [this] { frame_selection(); },
         [this] { return !view_.selection.empty(); }},
        toggle("y points down", "", view_.camera.y_down),
        anywhere(toggle("Hide the panels", "Tab", shell_.panels_hidden)),
        anywhere(toggle("Legend", "", preferences_.legend)),
        anywhere(toggle("Light theme", "", preferences_.light_theme)),
        anywhere({.menu = Menu::view,
                  .label = "Presentation mode",
                  .keys = "F5",
                  .run = [this] { toggle_presentation(); },
                  .checked = [this] { return preferences_.presentation; }}),
        anywhere(
            {Menu::help, "Mouse and keys", "F1", [this] { shell_.showing_keys = !shell_.showing_keys; }}),
        anywhere({Menu::help, "Find a command…", "Ctrl+K|Ctrl+Shift+P", [this] { search_commands(); }}),
    };
    for (const double scale : {0.0, 1.0, 1.25, 1.5, 2.0, 3.0}) to.actions.push_back(scale_choice(scale));
  }

  Action scale_choice(double scale) {
    return {.menu = Menu::view_size,
            .label = scale > 0 ? fmt::format("{:.0f}%", scale * 100) : "As the display",
            .run = [this, scale] { preferences_.ui_scale = scale; },
            .checked = [this, scale] { return preferences_.ui_scale == scale; },
            .anywhere = true};
  }

  void toggle_play() {
    transport_.press(transport_.playing() ? TransportButton::pause : TransportButton::play);
  }

  void frame_selection() {
    Aabb box;
    for (const BodyId id : view_.selection) box.include(view_.world().state(id).bounds);
    if (!box.empty()) view_.frame(box.grown(box.longest_side() * 0.3));  // with what it touches
  }

  void search_commands() {
    shell_.showing_keys = false;
    shell_.command_search = CommandSearch{};
  }

  // The bottom tabs have nothing to show of a scene that stands still.
  void scene_opened() override {
    if (!shell_.bottom_chosen)
      shell_.bottom_folded = preferences_.presentation || !plays_when_opened(document_.scene().source);
  }

  // Large type would leave the canvas little room, so the left and the bottom fold away.
  void toggle_presentation() {
    shell_.left_folded = preferences_.presentation = !preferences_.presentation;
    shell_.bottom_chosen = false;
    scene_opened();
  }

  const Document& document_;
  Transport& transport_;
  View& view_;
  Shell& shell_;
  Preferences& preferences_;
};

}  // namespace

std::unique_ptr<Feature> make_view_commands(const Document& document, Transport& transport, View& view,
                                            Shell& shell, Preferences& preferences) {
  return std::make_unique<ViewCommands>(document, transport, view, shell, preferences);
}

}  // namespace sat::ui::sandbox
