#include "ui/importing/reloader.hpp"

#include <imgui.h>

#include <utility>

#include "scenes/import/level/survey.hpp"
#include "scenes/load/load.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::importing {

void Reloader::contribute(Contributions& to) {
  to.actions.push_back(
      {.menu = Menu::file,
       .label = "Reload from disk",
       .run = [this] { reload(); },
       .enabled = [this] { return !document_.scene().files.empty() && view_.source().editable(); }});
}

void Reloader::scene_opened() {
  // A file that changed again while it was being reloaded keeps its older stamp, and is read once more.
  if (!std::exchange(reloading_, false) || watch_.paths() != document_.scene().files) take_as_read();
  held_back_ = false;
}

void Reloader::take_as_read() {
  watch_.watch(document_.scene().files);
  saves_ = document_.scene().saves;
  held_back_ = false;
}

void Reloader::update() {
  if (saves_ != document_.scene().saves) take_as_read();
  if (view_.covered() || !view_.source().editable() || files_.saving()) return;
  if (watch_.take_changes().empty() || !path_exists(watch_.paths().front())) return;
  held_back_ = document_.unsaved();
  if (!held_back_) reload();
  view_.redraw();
}

void Reloader::reload() {
  const std::shared_ptr<const LevelSurvey>& survey = document_.scene().source_notes.level;
  read_again({.then = [this] { notices_.post("Reloaded " + document_.scene().source); },
              .level = survey ? survey->options : LevelOptions{}});
}

void Reloader::read_again(OpenOptions options) {
  options.source = document_.scene().source;
  options.save_path = document_.scene().save_path;
  options.keep_camera = view_.world().body_count() > 0;  // a level may be empty until a layer is ticked
  options.play = view_.source().direction() > 0;
  reloading_ = true;
  files_.open_made(
      [y_down = view_.camera.y_down](OpenOptions& filled, Warnings& warnings) -> Sliced<Scene> {
        LoadedScene loaded = co_await loading_source(filled.source, warnings, filled.level);
        filled.files = std::move(loaded.files);
        if (loaded.kind != SourceKind::scene) filled.save_path.clear();
        // Text has no y axis of its own, so the user's choice stands.
        if (loaded.kind == SourceKind::pasted) loaded.scene.y_axis = y_down ? YAxis::down : YAxis::up;
        co_return std::move(loaded.scene);
      },
      std::move(options));
}

void Reloader::banner() {
  ImGui::TextColored(to_imgui(view_.palette().warning), "The file has changed, and you have edits.");
  same_line_if_room("Reload");
  if (button("Reload", "Reads the file again, after offering to save your edits")) reload();
  same_line_if_room("Keep my edits");
  if (button("Keep my edits", "Goes on with the scene as it is here")) held_back_ = false;
}

}  // namespace sat::ui::importing
