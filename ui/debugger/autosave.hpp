// Keeps unsaved work on disk, and offers back what a crash left there.
#pragma once

#include <future>
#include <memory>
#include <optional>

#include "core/dynamics/world.hpp"
#include "core/support/stopwatch.hpp"
#include "scenes/formats/scene/autosave_store.hpp"
#include "ui/frame/feature.hpp"

namespace sat {

class Autosave : public Feature {
 public:
  // With no folder it does nothing.
  explicit Autosave(std::string folder) : folder_(std::move(folder)) {}

  void start(Workbench& bench) override;
  void update(Workbench& bench) override;
  void stop(Workbench& bench) override;
  bool has_banner(const Workbench& /*bench*/) override { return orphan_ != nullptr; }
  void banner(Workbench& bench) override;

  // Opens the work that is on offer.
  void restore(Workbench& bench);

 private:
  void offer_orphan();
  double write(const World& world, Scene scene);
  void begin_saving(Workbench& bench);
  void finish_saving(Workbench& bench);

  std::string folder_;
  std::optional<AutosaveSlot> slot_;
  std::shared_ptr<AutosaveSlot> orphan_;
  std::string orphan_time_;

  using Version = std::pair<std::uint64_t, std::uint64_t>;  // of the scene, and of its edits
  std::optional<Version> saved_;
  std::weak_ptr<void> copying_;
  std::future<double> saving_;  // gives the time that it took; slot_ is its alone meanwhile
  Stopwatch since_saved_;
  double pause_ms_ = 0;
  bool warned_ = false;
};

}  // namespace sat
