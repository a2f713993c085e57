// Opening and saving. A scene is read in the background and built on the simulation's thread, and the one
// that is showing stays until both have worked.
#include <algorithm>
#include <filesystem>
#include <utility>

#include "scenes/builtin/builtin_scenes.hpp"
#include "scenes/formats/scene/scene_file.hpp"
#include "scenes/io/files.hpp"
#include "scenes/load/crossings.hpp"
#include "scenes/load/first_contacts.hpp"
#include "scenes/load/load.hpp"
#include "ui/frame/workbench_parts.hpp"

namespace sat {
namespace {

constexpr std::size_t most_recent_files = 8;

void remember_file(Preferences& preferences, const std::string& path) {
  if (!is_plain_file(path)) return;
  const std::string absolute = std::filesystem::absolute(path).lexically_normal().string();
  std::erase(preferences.recent_files, absolute);
  preferences.recent_files.insert(preferences.recent_files.begin(), absolute);
  if (preferences.recent_files.size() > most_recent_files) preferences.recent_files.pop_back();
}

}  // namespace

Scene load_for_window(const std::string& source, OpenOptions& options, Warnings& warnings) {
  LoadedScene loaded = load_source(source, warnings);
  warn_of_crossings(loaded.scene, display_name(source), warnings);
  // Warnings lie over the level, and its folder would be half of each.
  const std::string folder = source.substr(0, source.rfind('/') + 1);
  for (std::string& warning : warnings)
    if (warning.starts_with(folder)) warning.erase(0, folder.size());
  options.source = source;
  options.files = std::move(loaded.files);
  // Saving must never turn a level or a log into a scene file.
  if (loaded.kind == SourceKind::scene && is_plain_file(source)) options.save_path = source;
  return std::move(loaded.scene);
}

bool offer_file(Workbench& bench, const std::string& path) {
  if (path == "-" || find_builtin_scene(path) != nullptr) return false;
  for (Feature* feature : bench.frame_state().features) {
    if (!feature->open_file(bench, path)) continue;
    remember_file(bench.preferences(), path);
    return true;
  }
  return false;
}

void offer_paste(Workbench& bench, const std::string& text) {
  for (Feature* feature : active_features(bench))
    if (feature->paste(bench, text)) return;
}

Scene Workbench::to_scene() const {
  const render::Camera& view = takeover() ? parts_->camera_beneath : camera;
  Scene result{scene().name, view.y_down ? YAxis::down : YAxis::up, world().settings(), {}};
  result.bodies.reserve(world().body_count());
  for (const BodyId id : world().bodies()) result.bodies.push_back(world().describe(id));
  return result;
}

void Workbench::confirm_discard(Callback proceed) {
  if (!unsaved()) {
    proceed(*this);
    return;
  }
  parts_->frame.after_discard = std::move(proceed);
  redraw();
}

void Workbench::open_scene(Scene scene, OpenOptions options) {
  for (Parts::Load& load : parts_->loads) load.wanted = false;
  const FrameState& state = parts_->frame;
  const bool flagged = state.starting || (!options.source.empty() && options.source == state.adjusted_source);
  if (flagged && state.adjust_settings) state.adjust_settings(scene.settings);
  const bool ask = options.ask;
  Callback proceed = [made = std::make_shared<Scene>(std::move(scene)),
                      options = std::move(options)](Workbench& bench) {
    SceneInfo info{made->name,
                   made->y_axis,
                   options.source,
                   options.save_path,
                   options.files,
                   made->settings,
                   ++bench.parts_->scenes_requested};
    bench.parts_->post({[made, info, options](Simulation& simulation) -> Callback {
      World world(made->settings, std::move(made->bodies));
      detect_first_contacts(world, info.source);
      simulation.replace(std::move(world), info.serial);
      return [info, options](Workbench& shown) { shown.parts_->show_opened(shown, info, options); };
    }});
  };
  if (ask) {
    confirm_discard(std::move(proceed));
  } else {
    proceed(*this);
  }
}

void Workbench::Parts::show_opened(Workbench& bench, SceneInfo info, const OpenOptions& options) {
  bench.set_takeover(std::nullopt);
  bench.set_substitute(std::nullopt);
  scene = std::move(info);
  saved_revision = options.unsaved ? std::nullopt : std::optional<std::uint64_t>{0};
  frame.steps.clear();
  if (!scene.files.empty()) remember_file(preferences, scene.source);
  bench.hint.clear();
  bench.selection.clear();
  bench.pair.reset();
  if (world->body_count() == 2) bench.pair = BodyPair{world->bodies()[0], world->bodies()[1]};
  bench.camera.y_down = scene.y_axis == YAxis::down;
  if (!options.keep_camera) bench.frame_all();
  if (options.play) bench.play();
  for (Feature* feature : frame.features) guarded(bench, [&] { feature->scene_opened(bench); });
  if (options.then) options.then(bench);
}

void Workbench::open(const std::string& source, OpenOptions options) {
  guarded(*this, [&] {
    if (offer_file(*this, source)) return;
    open_made([source](OpenOptions& filled,
                       Warnings& warnings) { return load_for_window(source, filled, warnings); },
              std::move(options));
  });
}

void Workbench::open_made(std::function<Scene(OpenOptions&, Warnings&)> make, OpenOptions options) {
  for (Parts::Load& load : parts_->loads) load.wanted = false;
  std::packaged_task<Callback()> task(
      [make = std::move(make), options = std::move(options)]() mutable -> Callback {
        Warnings warnings;
        auto scene = std::make_shared<Scene>(make(options, warnings));
        return [scene, options, warnings](Workbench& bench) {
          // What was wrong with the last file does not hold for this one.
          if (!bench.frame_state().starting)
            std::erase_if(bench.frame_state().notices,
                          [](const Notice& notice) { return notice.severity != Severity::info; });
          for (const std::string& warning : warnings) bench.message(warning, Severity::warning);
          bench.open_scene(std::move(*scene), options);
        };
      });
  Parts::Load& load = parts_->loads.emplace_back();
  load.result = task.get_future();
  load.thread = std::async(std::launch::async, [this, task = std::move(task)]() mutable {
    task();
    redraw();
  });
}

void Workbench::Parts::finish_loads(Workbench& bench) {
  for (std::size_t i = loads.size(); i-- > 0;) {
    if (loads[i].result.wait_for(std::chrono::seconds(0)) != std::future_status::ready) continue;
    Load load = std::move(loads[i]);
    loads.erase(loads.begin() + static_cast<std::ptrdiff_t>(i));
    if (load.wanted) guarded(bench, [&] { load.result.get()(bench); });
  }
  frame.loading = !loads.empty() || (scene.serial != scenes_requested && bench.busy());
}

void save_open_scene(Workbench& bench, const std::string& path) {
  save_scene(bench.to_scene(), path);
  remember_file(bench.preferences(), path);
  bench.message("Saved " + path);
  if (bench.substitute()) return;  // the scene beneath is as unsaved as it was
  Workbench::Parts& parts = *bench.parts_;
  parts.saved_revision = parts.status.revision;
  parts.scene.source = parts.scene.save_path = path;
  parts.scene.files = {path};
  ++parts.scene.saves;
}

void save_with_dialog(Workbench& bench, bool ask, const Callback& then) {
  const auto save = [then](Workbench& asked, const std::string& path) {
    save_open_scene(asked, path);
    if (then) then(asked);
  };
  const SceneInfo& scene = bench.scene();
  if (!ask && !scene.save_path.empty() && !bench.substitute()) {
    save(bench, std::string(scene.save_path));
    return;
  }
  std::string name = scene.name.empty() ? "scene" : scene.name;
  std::replace(name.begin(), name.end(), '/', '-');
  choose_file(bench, {.title = "Save the scene",
                      .saving = true,
                      .name = scene.save_path.empty() ? name + ".json" : scene.save_path,
                      .endings = {".json"},
                      .chosen = save});
}

void choose_file(Workbench& bench, FileRequest request) {
  bench.frame_state().file_request = std::move(request);
  bench.frame_state().file_request_is_new = true;
  bench.redraw();
}

}  // namespace sat
