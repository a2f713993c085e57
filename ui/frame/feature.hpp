// The one way to add to the window. Derive from Feature, and register the class in a file of its own
// under app/window/features:
//
//   const bool profiler_registered = register_feature<Profiler>(300);
//
// Where things go, so that 1280x720 stays uncluttered (the numbers are tabs' orders):
//   left, 280 px wide    Scenes 10, Tools 20, Layers 30, Outliner 40, Bug Lab 50
//   right, 350 px wide   Inspector 10, Body 20, Settings 30, Problems 40
//   bottom, 140 px high  Profiler 10, Compare 20, Breakpoints 30, Watch 40, under the transport row
//   menus                File, Edit, View, Simulate, Learn, Help
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/geometry/vec2.hpp"

namespace sat {

class DrawList;
class Timeline;
class Workbench;
struct LegendEntry;

using Callback = std::function<void(Workbench&)>;
using Condition = std::function<bool(const Workbench&)>;

enum class Area : std::uint8_t { left, right, bottom };

struct Tab {
  std::string title;
  Area area = Area::right;
  int order = 0;
  Callback draw;                                       // ImGui calls, inside a scrolling child
  std::function<std::string(const Workbench&)> badge;  // optional: a count beside the title
};

// A menu item, a shortcut, or both. F1 lists every action that has keys.
struct Action {
  std::string menu;  // "File", "File/Export" for a submenu, or empty for none
  std::string label;
  std::string keys;  // SDL's key names, with | between alternatives: "Ctrl+Shift+Z|Ctrl+Y", ","
  Callback run;      // without it, the action is only a line of help
  Condition enabled;
  Condition checked;
  bool repeats = false;                                  // while the key is held
  bool anywhere = false;                                 // also during another feature's Takeover
  std::function<std::string(const Workbench&)> retitle;  // optional: in place of the label
};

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

// A mode of the canvas, listed in the Tools tab. Its hooks run only while it is the chosen one.
struct Tool {
  std::string name;
  std::string keys;
  std::string hint;  // one line, shown over the canvas and as the tooltip
  std::function<void(Workbench&, const Pointer&)> pointer;
  std::function<void(const Workbench&, render::DrawList&)> paint;
  Callback options;  // ImGui calls, under the list of tools
  Callback cancel;   // on Esc, and when another tool is chosen
};

struct Contributions {
  std::vector<Tab> tabs;
  std::vector<Action> actions;
  std::vector<Tool> tools;
};

enum class Transport : std::uint8_t { play, pause, step, restart };
enum class StepOutcome : std::uint8_t { not_taken, go_on, pause };

// Every hook is optional, and runs on the window's thread unless it says otherwise. Features are asked in
// their order; of the hooks that return bool, the first to return true has dealt with it. A hook may
// throw: the message is shown and the window goes on.
class Feature {
 public:
  virtual ~Feature() = default;

  // Once, before any scene is open.
  virtual void contribute(Workbench& /*bench*/, Contributions& /*to*/) {}
  // Once, when the first scene is showing. Act on Workbench::option here.
  virtual void start(Workbench& /*bench*/) {}
  // ON THE SIMULATION'S THREAD, as another scene's timeline replaces the last.
  virtual void timeline_replaced(Timeline& /*timeline*/) {}
  // Whenever another scene has come to be shown, before OpenOptions::then.
  virtual void scene_opened(Workbench& /*bench*/) {}
  // Every frame, inside ImGui's frame and outside any of its windows: dialogs go here. An idle window
  // runs about two frames a second, and draws none of them unless Workbench::redraw is called.
  virtual void update(Workbench& /*bench*/) {}
  // Once, as the window closes in good order.
  virtual void stop(Workbench& /*bench*/) {}

  // After the world's layers.
  virtual void paint(const Workbench& /*bench*/, render::DrawList& /*list*/) {}
  virtual void legend(const Workbench& /*bench*/, std::vector<render::LegendEntry>& /*entries*/) {}
  // ImGui calls that fill the transport row, to the right of its buttons.
  virtual bool timeline_row(Workbench& /*bench*/) { return false; }
  // ImGui calls for a strip across the top of the canvas, such as a pager. Use same-line items.
  virtual bool has_banner(const Workbench& /*bench*/) { return false; }
  virtual void banner(Workbench& /*bench*/) {}

  // Offered a press before the chosen tool is.
  virtual bool pointer(Workbench& /*bench*/, const Pointer& /*pointer*/) { return false; }
  // Offered the transport's buttons and keys before the simulation is.
  virtual bool transport(Workbench& /*bench*/, Transport /*action*/) { return false; }
  // Offered a file (named on the command line, dropped or chosen) before it is read as a scene.
  virtual bool open_file(Workbench& /*bench*/, const std::string& /*path*/) { return false; }
  // Ctrl+V outside a text field, or dropped text.
  virtual bool paste(Workbench& /*bench*/, const std::string& /*text*/) { return false; }

  // ON THE SIMULATION'S THREAD: takes each step forward in place of a plain Timeline::step.
  virtual StepOutcome step(Timeline& /*timeline*/) { return StepOutcome::not_taken; }
  // ON THE SIMULATION'S THREAD, as a copy of the world is published. What it returns, if anything, runs
  // on the window's thread as that copy is shown: the way to carry data across with no lock.
  virtual Callback publish(Timeline& /*timeline*/) { return {}; }
};

// A flag of the window's command line, read by Workbench::option.
struct StartOption {
  std::string name;  // "--lesson"
  std::string help;
  bool takes_value = true;
};

struct FeatureEntry {
  int order = 0;
  std::function<std::unique_ptr<Feature>()> make;
  std::vector<StartOption> options;
};

// Sorted by order. The window's own features have 100 to 399.
const std::vector<FeatureEntry>& registered_features();
bool register_feature(FeatureEntry entry);

template <class T>
bool register_feature(int order, std::vector<StartOption> options = {}) {
  return register_feature({order, [] { return std::make_unique<T>(); }, std::move(options)});
}

}  // namespace sat
