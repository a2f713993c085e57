// Lint for the window: it runs in the background on a copy of the world, and its fixes become edits.
#pragma once

#include <atomic>
#include <future>
#include <thread>

#include "core/analysis/lint/lint.hpp"
#include "core/history/timeline.hpp"

namespace sat {

struct WorldLint {
  lint::Report report;
  std::vector<BodyId> ids;  // of the bodies that the findings number
};

// Destroying it cancels it.
class BackgroundLint {
 public:
  // `finished` is called on the other thread.
  BackgroundLint(const World& world, std::function<void()> finished);

  double progress() const { return progress_; }
  // The result, once it is there. Throws whatever stopped the work.
  std::optional<WorldLint> take();

 private:
  std::atomic<double> progress_ = 0;
  std::future<WorldLint> result_;
  std::jthread thread_;
};

// The fixes as one change, for the world that was linted.
Change change_that_fixes(std::span<const lint::Problem> findings, const World& world);

}  // namespace sat
