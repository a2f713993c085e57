#include "ui/importing/reloader.hpp"

#include <imgui.h>

#include <utility>

#include "scenes/load/load.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::importing {
namespace {

// A change must hold for two looks, so a saved file shows within about half a second.
constexpr std::chrono::milliseconds between_looks{250};

std::vector<std::optional<FileStamp>> stamps_of(const std::vector<std::string>& files) {
  std::vector<std::optional<FileStamp>> stamps;
  stamps.reserve(files.size());
  for (const std::string& file : files) stamps.push_back(stamp_of(file));
  return stamps;
}

}  // namespace

void Reloader::contribute(Contributions& to) {
  to.actions.push_back(
      {.menu = Menu::file,
       .label = "Reload from disk",
       .run = [this] { reload(); },
       .enabled = [this] { return !document_.scene().files.empty() && view_.source().editable(); }});
}

void Reloader::scene_opened() {
  // A file that changed again while it was being reloaded keeps its older stamp, and is read once more.
  if (!std::exchange(reloading_, false) || watched_ != document_.scene().files) take_as_read();
  held_back_ = false;
}

void Reloader::take_as_read() {
  watched_ = document_.scene().files;
  read_ = seen_ = stamps_of(watched_);
  saves_ = document_.scene().saves;
  held_back_ = false;
}

void Reloader::update() {
  if (saves_ != document_.scene().saves) take_as_read();
  const auto now = std::chrono::steady_clock::now();
  if (watched_.empty() || now < next_look_ || view_.covered() || !view_.source().editable()) return;
  next_look_ = now + between_looks;
  // An editor may be half way through writing, or may have removed the file before replacing it.
  const Stamps before = std::exchange(seen_, stamps_of(watched_));
  if (seen_ == read_ || seen_ != before || !seen_[0]) return;
  read_ = seen_;
  held_back_ = document_.unsaved();
  if (!held_back_) reload();
  view_.redraw();
}

void Reloader::reload() {
  const SceneInfo& scene = document_.scene();
  OpenOptions options{scene.source, scene.save_path};
  options.keep_camera = true;
  options.play = view_.source().direction() > 0;
  options.then = [this] { notices_.post("Reloaded " + document_.scene().source); };
  reloading_ = true;
  files_.open_made(
      [y_down = view_.camera.y_down](OpenOptions& filled, Warnings& warnings) {
        LoadedScene loaded = load_source(filled.source, warnings);
        filled.files = std::move(loaded.files);
        if (loaded.kind != SourceKind::scene) filled.save_path.clear();
        // Text has no y axis of its own, so the user's choice stands.
        if (loaded.kind == SourceKind::pasted) loaded.scene.y_axis = y_down ? YAxis::down : YAxis::up;
        return std::move(loaded.scene);
      },
      std::move(options));
}

void Reloader::banner() {
  ImGui::TextColored(to_imgui(view_.palette().warning), "The file has changed, and you have edits.");
  ImGui::SameLine();
  if (button("Reload", "Reads the file again, after offering to save your edits")) reload();
  ImGui::SameLine();
  if (button("Keep my edits", "Goes on with the scene as it is here")) held_back_ = false;
}

}  // namespace sat::ui::importing
