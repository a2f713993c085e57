// Opening and saving. A scene is read by one job and built by the simulation's, and the one that is
// showing stays until both have worked.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "scenes/import/level/level_options.hpp"
#include "scenes/io/warning_log.hpp"
#include "scenes/model/scene.hpp"
#include "ui/parts/scene_writer.hpp"

namespace sat::ui {

class Document;
class FeatureList;
class Notices;
class Shell;
class Transport;
class View;
struct Preferences;

struct OpenOptions {
  std::string source;  // these four are as in SceneInfo
  std::string save_path;
  std::vector<std::string> files;
  std::optional<int> count;
  bool ask = true;           // before unsaved work is discarded
  bool keep_camera = false;  // otherwise the scene is framed
  bool play = false;
  bool unsaved = false;        // for a scene that exists nowhere else
  std::function<void()> then;  // once it is showing. Its bodies are World::bodies(), in order.
  LevelOptions level;
};

// The command line's engine flags.
struct SettingsOverride {
  std::function<void(Settings&)> apply;
  std::string source;  // the one scene to which they still apply once the window has started
};

class SceneFiles {
 public:
  struct Parts {
    Document& document;
    Transport& transport;
    View& view;
    Shell& shell;
    const FeatureList& features;
    Notices& notices;
    Preferences& preferences;
    JobRunner& jobs;
  };
  explicit SceneFiles(Parts parts) : parts_(parts), writer_(parts.jobs) {}

  void open_scene(Scene scene, OpenOptions options = {});
  // A file or a built-in name. Features are asked first; then it is loaded in the background. After an
  // error the present scene stays.
  void open(const std::string& source, OpenOptions options = {});
  // Makes the scene in a job. `make` may fill in the options' paths.
  void open_made(std::function<Scene(OpenOptions&, Warnings&)> make, OpenOptions options = {});
  void open_made(std::function<Sliced<Scene>(OpenOptions&, Warnings&)> make, OpenOptions options = {});
  bool loading() const;

  // Of the world on show, as it stands.
  Scene to_scene() const;
  Scene to_scene(const std::vector<BodyId>& only) const;
  // Saves the open scene as built, and takes `path` as its own. Throws as SceneWriter::write does.
  void save_to(const std::string& path, const std::function<void()>& then = {});
  bool saving() const { return writer_.writing(); }
  // Asks for a path if there is none yet, and before it drops a file's comments. `then` runs only once
  // all the work is in the file.
  void save(const std::function<void()>& then = {});
  void save_as(const std::function<void()>& then = {});
  // Saves to_scene() in a file that the user names. The open scene stays as saved as it was.
  void save_frame();
  // Ends the window, unless the user would rather stay with unsaved work.
  void quit();

  // Between these two the flags apply to every scene, and warnings are kept for the terminal.
  void begin_startup(SettingsOverride flags);
  void end_startup() { starting_ = false; }
  bool starting() const { return starting_; }

  // Takes in what a job has finished making or saving. Once a frame.
  void sync();

 private:
  struct Made {
    Scene scene;
    OpenOptions options;
    Warnings warnings;
  };

  static Sliced<Made> making(std::function<Sliced<Scene>(OpenOptions&, Warnings&)> make, OpenOptions options);
  void confirm_discard(std::function<void()> proceed);
  void show_opened(const OpenOptions& options);
  Scene heading_for(const World& world) const;
  std::string suggested_path() const;
  void choose_and_save(const std::string& suggested, const std::function<void()>& then);

  Parts parts_;
  std::optional<Task<Made>> making_;
  SceneWriter writer_;
  SettingsOverride flags_;
  bool starting_ = false;
};

}  // namespace sat::ui
