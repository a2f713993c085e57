#include "ui/importing/reloader.hpp"

#include <imgui.h>

#include <utility>

#include "scenes/load/load.hpp"
#include "ui/frame/workbench.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat {
namespace {

constexpr std::chrono::milliseconds between_looks{250};

std::vector<std::optional<FileStamp>> stamps_of(const std::vector<std::string>& files) {
  std::vector<std::optional<FileStamp>> stamps;
  stamps.reserve(files.size());
  for (const std::string& file : files) stamps.push_back(stamp_of(file));
  return stamps;
}

}  // namespace

void Reloader::contribute(Workbench& /*bench*/, Contributions& to) {
  to.actions.push_back(
      {.menu = "File",
       .label = "Reload from disk",
       .run = [this](Workbench& bench) { reload(bench); },
       .enabled =
           [](const Workbench& bench) { return !bench.scene().files.empty() && !bench.substitute(); }});
}

void Reloader::scene_opened(Workbench& bench) {
  // A file that changed again while it was being reloaded keeps its older stamp, and is read once more.
  if (!std::exchange(reloading_, false) || files_ != bench.scene().files) take_as_read(bench);
  held_back_ = false;
}

void Reloader::take_as_read(const Workbench& bench) {
  files_ = bench.scene().files;
  read_ = seen_ = stamps_of(files_);
  saves_ = bench.scene().saves;
  held_back_ = false;
}

void Reloader::update(Workbench& bench) {
  if (saves_ != bench.scene().saves) take_as_read(bench);
  const auto now = std::chrono::steady_clock::now();
  if (files_.empty() || now < next_look_ || bench.takeover() || bench.substitute()) return;
  next_look_ = now + between_looks;
  // An editor may be half way through writing, or may have removed the file before replacing it.
  const Stamps before = std::exchange(seen_, stamps_of(files_));
  if (seen_ == read_ || seen_ != before || !seen_[0]) return;
  read_ = seen_;
  held_back_ = bench.unsaved();
  if (!held_back_) reload(bench);
  bench.redraw();
}

void Reloader::reload(Workbench& bench) {
  const SceneInfo& scene = bench.scene();
  OpenOptions options{scene.source, scene.save_path};
  options.keep_camera = true;
  options.play = bench.direction() > 0;
  options.then = [](Workbench& shown) { shown.message("Reloaded " + shown.scene().source); };
  reloading_ = true;
  bench.open_made(
      [y_down = bench.camera.y_down](OpenOptions& filled, Warnings& warnings) {
        LoadedScene loaded = load_source(filled.source, warnings);
        filled.files = std::move(loaded.files);
        if (loaded.kind != SourceKind::scene) filled.save_path.clear();
        // Text has no y axis of its own, so the user's choice stands.
        if (loaded.kind == SourceKind::pasted) loaded.scene.y_axis = y_down ? YAxis::down : YAxis::up;
        return std::move(loaded.scene);
      },
      std::move(options));
}

void Reloader::banner(Workbench& bench) {
  ImGui::TextColored(to_imgui(bench.palette().warning), "The file has changed, and you have edits.");
  ImGui::SameLine();
  if (button("Reload", "Reads the file again, after offering to save your edits")) reload(bench);
  ImGui::SameLine();
  if (button("Keep my edits", "Goes on with the scene as it is here")) held_back_ = false;
}

}  // namespace sat
