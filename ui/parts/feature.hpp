// The one way to add to the window. Derive from Feature, take the parts that you use in the constructor,
// and add a line to the list in app/window/features.cpp.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "core/geometry/vec2.hpp"
#include "render/draw_list.hpp"
#include "render/layers.hpp"
#include "ui/parts/ids.hpp"

namespace sat::ui {

using Callback = std::function<void()>;
using Condition = std::function<bool()>;
using StateReport = nlohmann::ordered_json;

struct Tab {
  TabId id{};
  Callback draw;                       // ImGui calls, inside a scrolling child
  std::function<std::string()> badge;  // optional: a count beside the title
  Condition applies;                   // optional: without that, the tab is not there

  bool is_there() const { return !applies || applies(); }
};

// A menu item, a shortcut, or both. F1 lists every action that has keys, and Ctrl+K finds any.
struct Action {
  Menu menu = Menu::none;
  std::string label;
  std::string keys;  // SDL's key names, with | between alternatives: "Ctrl+Shift+Z|Ctrl+Y", ","
  Callback run;      // without it, the action is only a line of help
  Condition enabled;
  Condition checked;
  bool repeats = false;                  // while the key is held
  bool anywhere = false;                 // also during another feature's Takeover
  std::function<std::string()> retitle;  // optional: in place of the label
  std::string help;                      // for the list of commands, which searches it too

  std::string title() const { return retitle ? retitle() : label; }
};

inline Action anywhere(Action action) {
  action.anywhere = true;
  return action;
}

// The left button on the canvas. Whoever takes the press gets the drags and the release.
struct Pointer {
  enum class Phase : std::uint8_t { press, drag, release };
  Phase phase = Phase::press;
  Vec2 at{};  // in the world
  Vec2 pressed_at{};
  bool moved = false;  // far enough since the press not to be a click
  bool shift = false;
  bool ctrl = false;
  bool double_click = false;
};

// Two fingers that turn on the canvas.
struct Twist {
  bool begins = false;
  std::array<Vec2, 2> fingers{};  // in the world, where they came down
  double radians = 0;             // since the last one, from +x toward +y
};

// A mode of the canvas, listed in the Tools tab. Its hooks run only while it is the chosen one.
struct Tool {
  ToolId id{};
  std::string keys;
  std::string hint;  // one line, shown over the canvas and as the tooltip
  std::function<void(const Pointer&)> pointer;
  std::function<void(render::DrawList&)> paint;
  Callback options;  // ImGui calls, under the list of tools
  Callback cancel;   // on Esc, and when another tool is chosen
};

struct Contributions {
  std::vector<Tab> tabs;
  std::vector<Action> actions;
  std::vector<Tool> tools;
  std::optional<Topic> topic;  // of its actions; otherwise each has that of its menu
};

// Every hook is optional, and runs on the window's thread. Features are asked in their order; of the hooks
// that offer something, the first to return true has dealt with it. A hook may throw: the message is shown
// and the window goes on.
class Feature {
 public:
  virtual ~Feature() = default;

  // Once, before any scene is open.
  virtual void contribute(Contributions& /*to*/) {}
  // Once, when the first scene is showing. Act on the command line's flags here.
  virtual void start() {}
  // Whenever another scene has come to be shown, before OpenOptions::then.
  virtual void scene_opened() {}
  // Every frame, inside ImGui's frame and outside any of its windows: dialogs go here. An idle window
  // runs about two frames a second, and draws none of them unless View::redraw is called.
  virtual void update() {}
  // Once, as the window closes in good order.
  virtual void stop() {}

  // Those of the world's layers that would mislead beside what it paints.
  virtual render::Layers hidden_layers() const { return {}; }
  // After the world's layers.
  virtual void paint(render::DrawList& /*list*/) {}
  virtual void legend(std::vector<render::LegendEntry>& /*entries*/) {}
  // Offered the transport row, to fill with ImGui calls to the right of its buttons.
  virtual bool timeline_row() { return false; }
  // Same-line ImGui calls beside the bottom tabs.
  virtual void tuning_strip() {}
  // ImGui calls for a strip across the top of the canvas, such as a pager. It grows with its rows, so
  // put each button after same_line_if_room.
  virtual bool has_banner() const { return false; }
  virtual void banner() {}
  // ImGui calls for the one strip that an embedded canvas has.
  virtual void caption() {}

  // Offered a press before the chosen tool is.
  virtual bool pointer(const Pointer& /*pointer*/) { return false; }
  virtual bool twist(const Twist& /*twist*/) { return false; }
  // Offered a file or a link (named on the command line, dropped or chosen) before it is read as a scene.
  virtual bool open_file(const std::string& /*path*/) { return false; }
  // Offered Ctrl+V outside a text field, or dropped text.
  virtual bool paste(const std::string& /*text*/) { return false; }

  // Whether work is going on that --screenshot should wait for.
  virtual bool working() const { return false; }
  // Adds keys to the state that --report-state writes after each frame, which tests read.
  virtual void report(StateReport& /*state*/) const {}
};

}  // namespace sat::ui
