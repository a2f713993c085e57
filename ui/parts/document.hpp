// The scene that is open: where it came from, the edits to it, and whether they have been saved.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/history/timeline.hpp"
#include "scenes/model/scene.hpp"
#include "ui/parts/simulation.hpp"

namespace sat::ui {

class Notices;
class Transport;

struct SceneInfo {
  std::string name;
  YAxis y_axis = YAxis::up;
  std::string source;              // a built-in name or a path; empty for neither
  std::string save_path;           // where Save writes without asking; only ever a scene file
  std::vector<std::string> files;  // all that were read
  std::optional<int> count;        // that a built-in scene was made with, if it was chosen
  Settings opened_with;
  SourceNotes source_notes;
  std::string opened_from;   // `source`, before any Save As
  bool reopened = false;     // the scene before was opened from there too
  std::uint64_t serial = 0;  // one more for each scene opened
  std::uint64_t saves = 0;   // one more each time that it is saved
};

class Document {
 public:
  Document(Simulation& simulation, const Transport& transport, Notices& notices)
      : simulation_(simulation), transport_(transport), notices_(notices) {}

  const SceneInfo& scene() const { return scene_; }
  // With the changes that are still on their way. Start from these to change one.
  const Settings& settings() const;
  // Whether its bodies, as built, differ from those that were saved. Settings and play do not count.
  bool unsaved() const;
  Simulation::Built as_built() const { return simulation_.as_built(); }

  // Refused, with a message, unless the source on show is editable. `then` runs when the result is
  // showing, with the ids of added bodies.
  void apply(Change change, std::function<void(const std::vector<BodyId>&)> then = {});
  void apply(Edit edit, std::uint64_t gesture = 0);
  // The same, for a change that depends on where the bodies are: the world on show is a little behind.
  void apply_made(std::function<Change(const World&)> make);
  void set_settings(const Settings& settings, std::uint64_t gesture = 0);
  std::uint64_t new_gesture() { return ++gestures_; }
  // As Simulation::on_timeline, for edits that are not the user's work: the scene stays as saved as it was.
  void edit_aside(std::function<void(Timeline&)> work, std::function<void()> then = {});

  // For SceneFiles. The present scene stays until the next has been built, and for good if that fails.
  void replace(std::vector<BodyDef> bodies, SceneInfo info, bool unsaved, std::function<void()> then);
  bool being_replaced() const;
  void mark_saved(const std::string& path, std::uint64_t built_revision);

 private:
  bool may_edit() const;

  Simulation& simulation_;
  const Transport& transport_;
  Notices& notices_;

  SceneInfo scene_;
  std::uint64_t scenes_requested_ = 0;
  // The one that was saved, and those that edits aside made of it. None for a scene that exists nowhere else.
  std::set<std::uint64_t> saved_revisions_{0};
  std::uint64_t gestures_ = 0;
  std::uint64_t edit_request_ = 0;
  Settings wanted_settings_;  // until settings_request_ is showing
  std::uint64_t settings_request_ = 0;
};

}  // namespace sat::ui
