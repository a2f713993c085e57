#include "ui/debugger/autosave.hpp"

#include <fmt/chrono.h>
#include <imgui.h>

#include <ctime>
#include <nlohmann/json.hpp>

#include "scenes/formats/scene/scene_file.hpp"
#include "scenes/io/files.hpp"
#include "scenes/load/load.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::debugger {
namespace {

constexpr double least_pause_ms = 2000;  // the most work that a crash loses; a drag is not written as it goes
constexpr double pause_per_work = 10;    // so that a huge scene is saved a tenth of the time at most
constexpr double retry_ms = 30000;       // a full disk is not emptied in a moment

// Returns the time that it took.
Sliced<double> write_autosave(std::shared_ptr<std::optional<AutosaveSlot>> slot, std::string folder,
                              World world, Scene heading) {
  const Stopwatch watch;
  if (!*slot) *slot = AutosaveSlot::create(folder);
  co_await saving_scene(heading, world, (*slot)->path());
  co_return watch.elapsed_ms();
}

}  // namespace

void Autosave::offer_orphan() {
  orphan_.reset();
  std::optional<AutosaveSlot> found = AutosaveSlot::claim_orphan(folder_);
  if (!found) return;
  const std::time_t modified = stamp_of(found->path()).value_or(FileStamp{}).modified_ns / 1'000'000'000;
  orphan_time_ = fmt::format("{:%d %b, %H:%M}", *std::localtime(&modified));
  orphan_ = std::make_shared<AutosaveSlot>(std::move(*found));
}

void Autosave::start() {
  if (!folder_.empty()) offer_orphan();
}

void Autosave::restore() {
  // The file becomes this window's own once it is showing, so that the work is on disk throughout.
  const Callback adopt = [this, orphan = orphan_] {
    if (orphan != orphan_) return;
    discard_own();
    *slot_ = std::move(*orphan);
    saved_ = {document_.scene().serial, simulation_.status().built_revision};
    offer_orphan();
  };
  files_.open_made(
      [path = orphan_->path()](OpenOptions&, Warnings& warnings) -> Sliced<Scene> {
        const LevelOptions no_level;
        LoadedScene loaded = co_await loading_source(path, warnings, no_level);
        co_return std::move(loaded.scene);
      },
      {.unsaved = true, .then = adopt});
}

void Autosave::banner() {
  ImGui::Text("Unsaved work from %s was recovered.", orphan_time_.c_str());
  same_line_if_room("Restore");
  if (primary_button("Restore", "satscope did not close in good order. Opens the scene as you had built it."))
    restore();
  same_line_if_room("Delete it");
  if (button("Delete it", "Deletes the recovered work for good")) {
    orphan_->discard();
    offer_orphan();
  }
  same_line_if_room("Later");
  if (button("Later", "Keeps it, and offers it again at the next start")) orphan_.reset();
}

// The window's thread pays nothing: the simulation copies the world, and another job writes it.
void Autosave::begin_saving() {
  auto copy = std::make_shared<std::optional<World>>();
  copying_ = copy;
  const auto write = [this, copy, serial = document_.scene().serial] {
    if (folder_.empty() || document_.scene().serial != serial) return;
    const Scene scene{document_.scene().name, document_.scene().y_axis, (*copy)->settings(), {}};
    saving_.emplace(jobs_, write_autosave(slot_, folder_, std::move(**copy), scene));
  };
  simulation_.on_timeline([copy](Timeline& timeline) { *copy = timeline.as_built(); }, write);
}

void Autosave::finish_saving() {
  since_saved_ = {};
  try {
    pause_ms_ = std::max(least_pause_ms, pause_per_work * saving_->take());
  } catch (const std::exception& error) {
    saved_ = Version{};
    pause_ms_ = retry_ms;
    if (!std::exchange(warned_, true))
      notices_.post(fmt::format("Autosave failed: {}", error.what()), Severity::warning);
  }
  saving_.reset();
}

void Autosave::discard_own() {
  if (saving_) finish_saving();
  if (*slot_) (*slot_)->discard();
}

void Autosave::report(StateReport& state) const { state["autosave_offered"] = orphan_ != nullptr; }

void Autosave::update() {
  if (folder_.empty()) return;
  if (saving_ && saving_->finished()) finish_saving();
  if (saving_ || !copying_.expired()) return;
  if (!document_.unsaved()) {
    if (std::exchange(saved_, std::nullopt)) discard_own();
    return;
  }
  const Version version{document_.scene().serial, simulation_.status().built_revision};
  if (saved_ == version || since_saved_.elapsed_ms() < pause_ms_ || simulation_.status().seeking) return;
  saved_ = version;
  begin_saving();
}

void Autosave::stop() {
  discard_own();
  slot_->reset();
  orphan_.reset();
  folder_.clear();
}

}  // namespace sat::ui::debugger
