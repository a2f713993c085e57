// The window's parts with no window, on either runner of jobs.
#pragma once

#include <gtest/gtest.h>

#include "ui/window/workbench.hpp"

namespace sat::ui {

struct Runner {
  const char* name;
  MakeRunner make;
};

inline std::ostream& operator<<(std::ostream& out, const Runner& runner) { return out << runner.name; }

using OnEachRunner = testing::TestWithParam<Runner>;

inline auto each_runner() {
  return testing::Values(Runner{"threads", make_thread_runner}, Runner{"slices", make_slice_runner});
}

inline std::string runner_name(const testing::TestParamInfo<Runner>& info) { return info.param.name; }

// Calls `turn` until `done`. Gives up only after longer than a loaded machine needs.
inline bool repeat_until(JobRunner& jobs, const std::function<void()>& turn,
                         const std::function<bool()>& done) {
  constexpr double patience_ms = 60'000;
  for (const Stopwatch watch; !done() && watch.elapsed_ms() < patience_ms; jobs.yield()) turn();
  return done();
}

// For features whose update() makes no ImGui calls.
struct Rig {
  Workbench bench;

  explicit Rig(const Runner& runner) : bench(runner.make) {}

  void start() {
    bench.settle();
    for (const auto& feature : bench.features.all()) feature->start();
  }

  void frame() {
    bench.settle();
    bench.advance();
    for (const auto& feature : bench.features.all()) feature->update();
    bench.settle();
  }

  void choose(std::string_view label) {
    for (const OwnedAction& owned : bench.shell.actions())
      if (owned.action.label == label) owned.action.run();
    frame();
  }

  bool frames_until(const std::function<bool()>& done) {
    return repeat_until(*bench.jobs, [this] { frame(); }, done);
  }

  BodyId body(std::size_t index) const { return bench.view.world().bodies().at(index); }
};

}  // namespace sat::ui
