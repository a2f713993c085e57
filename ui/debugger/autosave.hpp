// Keeps unsaved work on disk, and offers back what a crash left there.
#pragma once

#include <memory>
#include <optional>

#include "core/dynamics/world.hpp"
#include "core/support/stopwatch.hpp"
#include "scenes/formats/scene/autosave_store.hpp"
#include "ui/jobs/task.hpp"
#include "ui/parts/document.hpp"
#include "ui/parts/feature.hpp"
#include "ui/parts/notices.hpp"
#include "ui/parts/scene_files.hpp"
#include "ui/parts/simulation.hpp"

namespace sat::ui::debugger {

// With no folder it does nothing.
class Autosave : public Feature {
 public:
  Autosave(const Document& document, Simulation& simulation, SceneFiles& files, Notices& notices,
           JobRunner& jobs, std::string folder)
      : document_(document),
        simulation_(simulation),
        files_(files),
        notices_(notices),
        jobs_(jobs),
        folder_(std::move(folder)) {}

  void start() override;
  void update() override;
  void stop() override;
  bool has_banner() const override { return orphan_ != nullptr; }
  void banner() override;
  void report(StateReport& state) const override;

  // Opens the work that is on offer.
  void restore();

 private:
  void offer_orphan();
  void begin_saving();
  void finish_saving();
  void discard_own();

  const Document& document_;
  Simulation& simulation_;
  SceneFiles& files_;
  Notices& notices_;
  JobRunner& jobs_;

  std::string folder_;
  // Made at the first saving. While saving_ runs, it is that job's alone.
  std::shared_ptr<std::optional<AutosaveSlot>> slot_ = std::make_shared<std::optional<AutosaveSlot>>();
  std::shared_ptr<AutosaveSlot> orphan_;
  std::string orphan_time_;

  using Version = std::pair<std::uint64_t, std::uint64_t>;  // of the scene, and of its edits
  std::optional<Version> saved_;
  std::weak_ptr<void> copying_;
  std::optional<Task<double>> saving_;  // gives the time that it took
  Stopwatch since_saved_;
  double pause_ms_ = 0;
  bool warned_ = false;
};

}  // namespace sat::ui::debugger
