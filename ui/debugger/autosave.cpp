#include "ui/debugger/autosave.hpp"

#include <fmt/chrono.h>
#include <imgui.h>

#include "scenes/io/files.hpp"
#include "scenes/load/load.hpp"
#include "ui/frame/workbench.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat {
namespace {

constexpr double least_autosave_pause_ms = 2000;
constexpr double autosave_pause_per_work = 10;  // so that a huge scene is saved a tenth of the time at most
constexpr double autosave_retry_ms = 30000;

}  // namespace

void Autosave::offer_orphan() {
  orphan_.reset();
  std::optional<AutosaveSlot> found = AutosaveSlot::claim_orphan(folder_);
  if (!found) return;
  const std::time_t modified = stamp_of(found->path()).value_or(FileStamp{}).modified_ns / 1'000'000'000;
  orphan_time_ = fmt::format("{:%d %b, %H:%M}", fmt::localtime(modified));
  orphan_ = std::make_shared<AutosaveSlot>(std::move(*found));
}

void Autosave::start(Workbench& bench) {
  if (bench.option("--screenshot")) folder_.clear();
  if (!folder_.empty()) offer_orphan();
}

void Autosave::restore(Workbench& bench) {
  // The file becomes this window's own once it is showing, so that the work is on disk throughout.
  const Callback adopt = [this, orphan = orphan_](Workbench& opened) {
    if (orphan != orphan_) return;
    if (saving_.valid()) finish_saving(opened);
    if (slot_) slot_->discard();
    slot_ = std::move(*orphan);
    saved_ = {opened.scene().serial, opened.timeline().revision};
    offer_orphan();
  };
  bench.open_made(
      [path = orphan_->path()](OpenOptions&, Warnings& warnings) { return load_scene(path, warnings); },
      {.unsaved = true, .then = adopt});
}

void Autosave::banner(Workbench& bench) {
  ImGui::AlignTextToFramePadding();
  ImGui::Text("Unsaved work from %s was recovered.", orphan_time_.c_str());
  ImGui::SameLine();
  if (primary_button("Restore", "satscope did not close in good order. Opens the scene as it then stood."))
    restore(bench);
  ImGui::SameLine();
  if (button("Delete it", "Deletes the recovered work for good")) {
    orphan_->discard();
    offer_orphan();
  }
  ImGui::SameLine();
  if (button("Later", "Keeps it, and offers it again at the next start")) orphan_.reset();
}

double Autosave::write(const World& world, Scene scene) {
  const Stopwatch watch;
  scene.bodies.reserve(world.body_count());
  for (const BodyId id : world.bodies()) scene.bodies.push_back(world.describe(id));
  if (!slot_) slot_ = AutosaveSlot::create(folder_);
  slot_->save(scene);
  return watch.elapsed_ms();
}

// The window's thread pays nothing: the simulation's copies the world, and a third writes it.
void Autosave::begin_saving(Workbench& bench) {
  auto copy = std::make_shared<std::optional<World>>();
  copying_ = copy;
  bench.on_timeline([copy](Timeline& timeline) { *copy = timeline.world(); },
                    [this, copy, serial = bench.scene().serial](Workbench& now) {
                      if (folder_.empty() || now.scene().serial != serial) return;
                      Scene scene{now.scene().name, now.scene().y_axis, (*copy)->settings(), {}};
                      saving_ = std::async(std::launch::async, &Autosave::write, this, std::move(**copy),
                                           std::move(scene));
                    });
}

void Autosave::finish_saving(Workbench& bench) {
  since_saved_ = {};
  try {
    pause_ms_ = std::max(least_autosave_pause_ms, autosave_pause_per_work * saving_.get());
  } catch (const std::exception& error) {
    saved_ = Version{};
    pause_ms_ = autosave_retry_ms;
    if (!std::exchange(warned_, true))
      bench.message(fmt::format("Autosave failed: {}", error.what()), Severity::warning);
  }
}

void Autosave::update(Workbench& bench) {
  if (bench.reporting()) bench.report("autosave_offered", orphan_ ? "true" : "false");
  if (folder_.empty()) return;
  if (saving_.valid() && saving_.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
    finish_saving(bench);
  if (saving_.valid() || !copying_.expired()) return;
  if (!bench.unsaved()) {
    if (std::exchange(saved_, std::nullopt) && slot_) slot_->discard();
    return;
  }
  const Version version{bench.scene().serial, bench.timeline().revision};
  if (saved_ == version || since_saved_.elapsed_ms() < pause_ms_ || bench.timeline().seeking) return;
  saved_ = version;
  begin_saving(bench);
}

void Autosave::stop(Workbench& bench) {
  if (saving_.valid()) finish_saving(bench);
  if (slot_) slot_->discard();
  slot_.reset();
  orphan_.reset();
  folder_.clear();
}

}  // namespace sat
