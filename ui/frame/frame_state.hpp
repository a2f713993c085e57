// What the window's own parts share, and features have no need of.
#pragma once

#include <array>
#include <atomic>
#include <deque>
#include <map>
#include <mutex>
#include <set>

#include "core/support/stopwatch.hpp"
#include "render/draw_list.hpp"
#include "ui/frame/simulation.hpp"
#include "ui/frame/workbench.hpp"
#include "ui/widgets/file_dialog.hpp"

namespace sat {

struct Notice {
  std::string text;
  Severity severity = Severity::info;
  Stopwatch age;
};

struct OwnedAction {
  Action action;
  const Feature* owner = nullptr;
};

struct FrameState {
  std::vector<Feature*> features;
  std::vector<Tab> tabs;  // sorted by order
  std::vector<OwnedAction> actions;
  std::vector<Tool> tools;
  std::size_t tool = 0;
  std::array<std::string, 3> chosen_tabs;  // by Area; empty for the first
  bool panels_hidden = false;
  bool bottom_folded = false;
  bool showing_keys = false;

  std::map<std::string, std::string, std::less<>> options;
  // The command line's flags. They apply while starting, and later to `adjusted_source` alone.
  std::function<void(Settings&)> adjust_settings;
  std::string adjusted_source;
  bool starting = false;

  std::set<std::string, std::less<>> keys_down;  // in lower case
  std::optional<Vec2> cursor;
  Vec2 canvas_corner{};       // in ImGui's pixels
  double canvas_scale = 1;    // ImGui's pixels to each of the camera's
  std::vector<Aabb> covered;  // by overlays, in ImGui's pixels: labels keep out
  std::vector<render::LegendEntry> legend;
  // A framing is done again once the panels have been laid out, unless the camera has moved since.
  struct Framing {
    Aabb box;
    double margin = 0;
    render::Camera result;
  };
  std::optional<Framing> framing;

  std::vector<Notice> notices;
  std::optional<FileRequest> file_request;
  bool file_request_is_new = false;
  Callback after_discard;  // while the user is being asked
  bool loading = false;
  int scene_count = 0;  // what the open built-in scene was made with
  bool quitting = false;

  std::deque<StepSample> steps;  // the latest
  double pace = 1;
  double paint_ms = 0;

  bool reporting = false;
  std::map<std::string, std::string, std::less<>> report;
  bool screenshot_held = false;
  std::atomic<bool> redraw_wanted = true;
  std::mutex wake_mutex;
  std::function<void()> wake;  // ends the loop's wait for events
};

// Runs a feature's hook. What it throws becomes a message.
void guarded(Workbench& bench, FunctionRef<void()> hook);

// Those whose canvas hooks are in use: the owner of a takeover, or all.
std::vector<Feature*> active_features(const Workbench& bench);

// Fills a list that has been reset, and does not finish it.
void paint_scene(const Workbench& bench, render::DrawList& list, std::vector<render::LegendEntry>* legend);

// Whether some feature takes the file.
bool offer_file(Workbench& bench, const std::string& path);
void offer_paste(Workbench& bench, const std::string& text);

// Reads a scene, and notes in `options` where it came from.
Scene load_for_window(const std::string& source, OpenOptions& options, Warnings& warnings);

// Saves what is shown, and takes `path` as the scene's own. Throws InputError.
void save_open_scene(Workbench& bench, const std::string& path);
// Asks for a path if there is none yet, or if `ask`. `then` runs only after success.
void save_with_dialog(Workbench& bench, bool ask, const Callback& then = {});

void finish_framing(Workbench& bench);

}  // namespace sat
