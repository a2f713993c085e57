// What panels and tools read, and how they ask for things. It needs no display, so tests can make one.
//
// The simulation runs on a thread of its own. Requests reach it in order and return at once; their
// results show a frame or more later. So check World::contains before using an id that you kept.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/history/timeline.hpp"
#include "render/camera.hpp"
#include "render/layers.hpp"
#include "render/palette.hpp"
#include "scenes/model/scene.hpp"
#include "ui/frame/feature.hpp"

namespace sat {

class Playback;
struct FrameState;
struct Preferences;

// The scene that is open.
struct SceneInfo {
  std::string name;
  YAxis y_axis = YAxis::up;
  std::string source;              // a built-in name or a path; empty for neither
  std::string save_path;           // where Save writes without asking; only ever a scene file
  std::vector<std::string> files;  // all that were read
  Settings opened_with;
  std::uint64_t serial = 0;  // one more for each scene opened
  std::uint64_t saves = 0;   // one more each time that it is saved
};

struct BodyPair {
  BodyId a;
  BodyId b;
  std::optional<Vec2> near;  // the contact that was clicked
  bool operator==(const BodyPair&) const = default;
};

struct OpenOptions {
  std::string source;
  std::string save_path;
  std::vector<std::string> files;
  bool ask = true;           // before unsaved work is discarded
  bool keep_camera = false;  // otherwise the scene is framed
  bool play = false;
  bool unsaved = false;  // for a scene that exists nowhere else
  Callback then;         // once it is showing. Its bodies are World::bodies(), in order.
};

// Replaces the panels and the canvas's content, as a lesson does. The scene is paused and untouched
// beneath, and its camera and layers come back afterward. Only the owner's canvas hooks, banner,
// transport and actions are used, and it paints any world that it wants.
struct Takeover {
  Feature* owner = nullptr;
  Callback left;  // ImGui calls; an area with none is hidden
  Callback right;
  Callback bottom;
  double left_width = 340;  // before ui_scale()
  double right_width = 340;
  double bottom_height = 48;
};

// A world shown in place of the simulation's, as a capture's frame is. Panels read it, and edits are
// refused. Its contacts must be known.
struct Substitute {
  std::shared_ptr<const World> world;
  std::string what;              // for the status line and for the refusal: "a capture"
  bool playing = false;          // what the play button shows
  render::Layers hidden;         // layers that would mislead
  Playback* playback = nullptr;  // its frames, for the timeline and breakpoints
};

enum class Severity : std::uint8_t { info, warning, error };

class Workbench {
 public:
  // `features` are in order, and outlive this.
  explicit Workbench(std::vector<Feature*> features = {});
  ~Workbench();
  Workbench(const Workbench&) = delete;
  Workbench& operator=(const Workbench&) = delete;

  // The view. Change these directly.
  render::Camera camera;
  render::Layers layers = render::Layers::standard();
  std::vector<BodyId> selection;  // ids of bodies that have gone are dropped before each frame
  std::optional<BodyPair> pair;   // the inspected pair; likewise
  std::string hint;               // one line over the canvas, until another scene opens
  double time_scale = 1;

  Preferences& preferences() const;
  const render::Palette& palette() const;

  // What is shown: the substitute, if there is one. Valid for this frame, on this thread only.
  const World& world() const;
  const World& live_world() const;
  std::uint64_t world_serial() const;  // differs whenever world() does
  const SceneInfo& scene() const;
  const TimelineStatus& timeline() const;
  Scene to_scene() const;  // of world(), as it stands
  // The live world's, with changes that are still on their way. Start from these to change one.
  const Settings& settings() const;
  bool unsaved() const;
  int direction() const;                           // 1 playing, -1 playing backward, 0 paused
  bool busy() const;                               // some request's result is not showing yet
  std::optional<Vec2> cursor() const;              // in the world, while over the canvas
  std::optional<BodyId> body_at(Vec2 at) const;    // the smallest within a few pixels
  std::string label_of(BodyId id) const;           // its name, or "body 12"
  bool key_down(std::string_view sdl_name) const;  // never while text is being typed
  // A StartOption's value; "" for a flag that takes none.
  std::optional<std::string> option(std::string_view name) const;

  // Edits. `then` runs when the result is showing, with the ids of added bodies.
  void apply(Change change, std::function<void(Workbench&, const std::vector<BodyId>&)> then = {});
  void apply(Edit edit, std::uint64_t gesture = 0);
  void set_settings(const Settings& settings, std::uint64_t gesture = 0);
  std::uint64_t new_gesture();
  // Runs on the simulation's thread, between steps. A seek that it starts is then carried out, and
  // `then` runs when the result is showing. If `job` throws, the message is shown instead.
  void on_timeline(std::function<void(Timeline&)> job, Callback then = {});
  // The same, for edits that are not the user's work, and so leave the scene as saved as it was.
  void on_timeline_aside(std::function<void(Timeline&)> job, Callback then = {});

  void play(int direction = 1);  // these three go straight to the simulation
  void pause() { play(0); }
  void seek(std::uint64_t frame);
  void transport(Transport action);  // as the buttons do: features are asked first

  void open_scene(Scene scene, OpenOptions options = {});
  // A file or a built-in name. Features are asked first; then it is loaded in the background. After an
  // error the present scene stays.
  void open(const std::string& source, OpenOptions options = {});
  // Makes the scene in the background. `make` may fill in the options' paths.
  void open_made(std::function<Scene(OpenOptions&, Warnings&)> make, OpenOptions options = {});
  // Runs `proceed` at once, or, if there is unsaved work, after the user has saved or given it up.
  void confirm_discard(Callback proceed);

  void set_substitute(std::optional<Substitute> substitute);  // opening a scene ends it
  const std::optional<Substitute>& substitute() const;
  void set_takeover(std::optional<Takeover> takeover);  // likewise
  const std::optional<Takeover>& takeover() const;

  void frame(const Aabb& box);  // once the canvas's size is known
  void frame_all();
  void inspect(BodyId a, BodyId b);  // selects both, and makes them the pair
  void show_tab(std::string_view title);
  bool tab_showing(std::string_view title) const;
  void choose_tool(std::string_view name);
  void message(std::string text, Severity severity = Severity::info);
  // Draws another frame though nothing was touched: for animation, and for work that finishes in the
  // background. May be called from any thread.
  void redraw() const;
  // Makes --screenshot wait another frame, for work that is still going on.
  void hold_screenshot();
  // Adds to this frame's state for --report-state, which tests read. `json` is any JSON value.
  bool reporting() const;
  void report(std::string_view key, std::string json) const;
  // The canvas as it stands, through any camera: for export. The list is finished.
  void paint_canvas(render::DrawList& list) const;

  // Takes in what the simulation has published, and runs what waited for it. Once a frame.
  void sync();
  // sync() until nothing is busy(): for tests.
  void settle();
  FrameState& frame_state() const;  // the window's own

 private:
  friend void save_open_scene(Workbench& bench, const std::string& path);
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace sat
