#include "ui/parts/scene_files.hpp"

#include <algorithm>
#include <utility>

#include "scenes/builtin/builtin_scenes.hpp"
#include "scenes/io/files.hpp"
#include "scenes/io/paths.hpp"
#include "scenes/load/crossings.hpp"
#include "scenes/load/load.hpp"
#include "scenes/load/overwriting.hpp"
#include "ui/parts/document.hpp"
#include "ui/parts/feature_list.hpp"
#include "ui/parts/notices.hpp"
#include "ui/parts/preferences.hpp"
#include "ui/parts/shell.hpp"
#include "ui/parts/transport.hpp"
#include "ui/parts/view.hpp"

namespace sat::ui {
namespace {

void remember_file(Preferences& preferences, const std::string& path) {
  if (!is_plain_file(path)) return;
  const std::string absolute = text_of(std::filesystem::absolute(as_path(path)).lexically_normal());
  std::erase(preferences.recent_files, absolute);
  preferences.recent_files.insert(preferences.recent_files.begin(), absolute);
  if (preferences.recent_files.size() > most_recent_files) preferences.recent_files.pop_back();
}

std::string with_suffix(const std::string& path, const std::string& suffix) {
  return text_of(as_path(path).replace_extension()) + suffix + ".json";
}

// Reads a scene, and notes in `options` where it came from.
Sliced<Scene> load_for_window(const std::string& source, OpenOptions& options, Warnings& warnings) {
  LoadedScene loaded = co_await loading_source(source, warnings, options.level);
  const std::string name = display_name(source);
  co_await warn_of_crossings(loaded.scene, name, warnings);
  // Warnings cover the canvas, so they go without the file's folder, which would be half of each.
  const std::string folder = folder_of(source);
  for (std::string& warning : warnings)
    if (warning.starts_with(folder)) warning.erase(0, folder.size());
  options.source = source;
  options.files = std::move(loaded.files);
  // Saving must never turn a level or a log into a scene file.
  if (loaded.kind == SourceKind::scene && is_plain_file(source)) options.save_path = source;
  co_return std::move(loaded.scene);
}

}  // namespace

void SceneFiles::begin_startup(SettingsOverride flags) {
  flags_ = std::move(flags);
  starting_ = true;
}

void SceneFiles::confirm_discard(Callback proceed) {
  // Only the end of a save tells whether the work is safe.
  parts_.notices.attempt([&] { writer_.wait(); });
  if (!parts_.document.unsaved()) {
    proceed();
    return;
  }
  const std::string& name = parts_.document.scene().name;
  const Callback save_first = [this, proceed] {
    parts_.transport.show_simulation();  // which holds the work to save
    save(proceed);
  };
  parts_.shell.ask(
      {"Save your changes first?",
       (name.empty() ? "This scene" : "“" + name + "”") + " has edits that are not saved.",
       {{"Save", save_first}, {"Discard", std::move(proceed), "Go on without saving (D)", "D"}}});
}

void SceneFiles::quit() {
  confirm_discard([this] { parts_.shell.quitting = true; });
}

void SceneFiles::open_scene(Scene scene, OpenOptions options) {
  making_.reset();
  const bool flagged = starting_ || (!options.source.empty() && options.source == flags_.source);
  if (flagged && flags_.apply) flags_.apply(scene.settings);
  const bool ask = options.ask;
  Callback proceed = [this, made = std::make_shared<Scene>(std::move(scene)), options = std::move(options)] {
    const SceneInfo info{made->name,    made->y_axis,  options.source, options.save_path,
                         options.files, options.count, made->settings, made->source_notes};
    parts_.document.replace(std::move(made->bodies), info, options.unsaved,
                            [this, options] { show_opened(options); });
  };
  if (ask) {
    confirm_discard(std::move(proceed));
  } else {
    proceed();
  }
}

void SceneFiles::show_opened(const OpenOptions& options) {
  const SceneInfo& scene = parts_.document.scene();
  parts_.shell.end_takeover();
  parts_.transport.show_simulation();
  if (!scene.files.empty()) remember_file(parts_.preferences, scene.source);
  parts_.view.start_scene(scene.y_axis == YAxis::down, options.keep_camera);
  if (options.play) parts_.transport.source().play(1);
  for (const auto& feature : parts_.features.all()) parts_.notices.attempt([&] { feature->scene_opened(); });
  if (options.then) options.then();
}

void SceneFiles::open(const std::string& source, OpenOptions options) {
  parts_.notices.attempt([&] {
    const bool is_path = source != "-" && find_builtin_scene(source) == nullptr;
    if (is_path && parts_.features.offer_file(source)) return remember_file(parts_.preferences, source);
    open_made([source](OpenOptions& filled,
                       Warnings& warnings) { return load_for_window(source, filled, warnings); },
              std::move(options));
  });
}

void SceneFiles::open_made(std::function<Scene(OpenOptions&, Warnings&)> make, OpenOptions options) {
  open_made(
      [make = std::move(make)](OpenOptions& filled, Warnings& warnings) -> Sliced<Scene> {
        co_return make(filled, warnings);
      },
      std::move(options));
}

void SceneFiles::open_made(std::function<Sliced<Scene>(OpenOptions&, Warnings&)> make, OpenOptions options) {
  making_.emplace(parts_.jobs, making(std::move(make), std::move(options)));
}

Sliced<SceneFiles::Made> SceneFiles::making(std::function<Sliced<Scene>(OpenOptions&, Warnings&)> make,
                                            OpenOptions options) {
  Made made{.options = std::move(options)};
  made.scene = co_await make(made.options, made.warnings);
  co_return made;
}

bool SceneFiles::loading() const { return making_ || parts_.document.being_replaced(); }

void SceneFiles::sync() {
  parts_.notices.attempt([&] { writer_.sync(); });
  parts_.notices.attempt([&] {
    std::optional<Made> made = take_finished(making_);
    if (!made) return;
    // What was wrong with the last file does not hold for this one.
    if (!starting_) parts_.notices.dismiss_warnings_and_errors();
    // A level's are many, and would cover it. The Problems panel has them all, and keeps them.
    if (!made->scene.source_notes.level)
      for (const std::string& warning : made->warnings) parts_.notices.post(warning, Severity::warning);
    open_scene(std::move(made->scene), std::move(made->options));
  });
}

Scene SceneFiles::heading_for(const World& world) const {
  const YAxis y_axis = parts_.view.scene_camera().y_down ? YAxis::down : YAxis::up;
  return {parts_.document.scene().name, y_axis, world.settings(), {}};
}

Scene SceneFiles::to_scene() const { return to_scene(parts_.view.world().bodies()); }

Scene SceneFiles::to_scene(const std::vector<BodyId>& only) const {
  const World& world = parts_.view.world();
  Scene scene = heading_for(world);
  scene.bodies.reserve(only.size());
  for (const BodyId id : only) scene.bodies.push_back(world.describe(id));
  return scene;
}

void SceneFiles::save_to(const std::string& path, const Callback& then) {
  Simulation::Built built = parts_.document.as_built();
  const std::string message =
      "Saved " + path +
      (built.was_played ? ", as it was built. File > Save this frame keeps the bodies where they are now."
                        : "");
  const auto written = [this, path, then, message, revision = built.revision,
                        serial = parts_.document.scene().serial] {
    remember_file(parts_.preferences, path);
    parts_.notices.post(message);
    if (parts_.document.scene().serial != serial) return;
    parts_.document.mark_saved(path, revision);
    // Edits made since the save began are not in the file, so whoever would discard them asks again.
    if (then) confirm_discard(then);
  };
  Scene heading = heading_for(built.world);
  writer_.write(std::move(heading), std::move(built.world), path, written);
}

void SceneFiles::save(const Callback& then) {
  const std::string path = parts_.document.scene().save_path;
  if (path.empty() || !parts_.view.source().editable()) return save_as(then);
  const Callback write = [this, path, then] { save_to(path, then); };
  if (!has_comments(path)) return write();
  parts_.shell.ask(
      {"Keep the file's comments?",
       path + " has comments, and saving writes the file anew without them.",
       {{"Save a copy…", [this, path, then] { choose_and_save(with_suffix(path, "-copy"), then); },
         "Leaves this file as it is"},
        {"Drop the comments", write}}});
}

std::string SceneFiles::suggested_path() const {
  const SceneInfo& scene = parts_.document.scene();
  return scene.save_path.empty() ? as_file_name(scene.name.empty() ? "scene" : scene.name) + ".json"
                                 : scene.save_path;
}

void SceneFiles::choose_and_save(const std::string& suggested, const Callback& then) {
  parts_.shell.choose_file(
      {"Save the scene as built", true, suggested, {".json"}, [this, then](const std::string& path) {
         save_to(path, then);
       }});
}

void SceneFiles::save_as(const Callback& then) {
  if (!parts_.view.source().editable()) return save_frame();
  choose_and_save(suggested_path(), then);
}

void SceneFiles::save_frame() {
  const FrameSource& source = parts_.view.source();
  const std::string frame = source.frame_name(source.status().frame);
  // Taken now, since the world may play on while the dialog is open.
  const auto world = std::make_shared<const World>(parts_.view.world());
  const auto write = [this, heading = heading_for(*world), world, frame](const std::string& path) {
    writer_.write(heading, *world, path, [this, frame, path] {
      remember_file(parts_.preferences, path);
      parts_.notices.post("Saved frame " + frame + " as " + path);
    });
  };
  parts_.shell.choose_file({"Save frame " + frame + " as a scene",
                            true,
                            with_suffix(suggested_path(), "-frame-" + frame),
                            {".json"},
                            write});
}

}  // namespace sat::ui
