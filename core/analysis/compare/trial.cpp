#include "core/analysis/compare/trial.hpp"

#include <algorithm>
#include <cmath>

#include "core/dynamics/world.hpp"
#include "core/support/median.hpp"
#include "core/support/random.hpp"
#include "core/support/stopwatch.hpp"

namespace sat::compare {
namespace {

// Stands for a set of pairs, in whatever order they come.
struct PairDigest {
  std::uint64_t count = 0;
  std::uint64_t sum = 0;

  void add(std::uint64_t a, std::uint64_t b) {
    ++count;
    sum += Random(std::min(a, b) << 32U | std::max(a, b)).bits();
  }
  bool operator==(const PairDigest&) const = default;
};

// The two indexes that a world would keep, used as it uses them.
class BoxReplay {
 public:
  BoxReplay(const BoxRecording& recording, const BroadPhaseOptions& options, const TrialRules& rules)
      : recording_(recording),
        clock_(rules.clock),
        moving_(rules.make(options)),
        fixed_(rules.make(options)) {}

  // Returns the milliseconds taken. Frames must come in order.
  double play(std::size_t frame) {
    const BoxList& list = recording_.frames[frame];
    hits_.clear();
    hits_end_.resize(list.boxes.size());
    const double start = clock_();
    if (frame == 0) fixed_->update(recording_.fixed.boxes, recording_.fixed.ids, 1);
    moving_->update(list.boxes, list.ids, 1);
    tests_ = moving_->find_pairs(pairs_, 1);
    for (std::size_t i = 0; i < list.boxes.size(); ++i) {
      tests_ += fixed_->query(list.boxes[i], hits_);
      hits_end_[i] = hits_.size();
    }
    return clock_() - start;
  }

  PairDigest digest() const {
    PairDigest digest;
    for (const ProxyPair pair : pairs_) digest.add(pair.a, pair.b);
    std::size_t hit = 0;
    for (std::size_t i = 0; i < hits_end_.size(); ++i)
      for (; hit < hits_end_[i]; ++hit) digest.add(i, hits_end_.size() + hits_[hit]);
    return digest;
  }

  BoxTests tests() const { return tests_; }
  double cell_size() const { return moving_->cell_size(); }
  std::size_t memory_bytes() const { return moving_->memory_bytes() + fixed_->memory_bytes(); }

 private:
  const BoxRecording& recording_;
  TrialClock clock_;
  std::unique_ptr<BroadPhase> moving_;
  std::unique_ptr<BroadPhase> fixed_;
  PairList pairs_;
  std::vector<std::uint32_t> hits_;    // static boxes
  std::vector<std::size_t> hits_end_;  // where each moving box's hits end
  BoxTests tests_;
};

// About one box in `thinning`, and the same ones at every step.
BoxList thinned(const BoxList& list, std::uint64_t thinning) {
  BoxList sample;
  for (std::size_t i = 0; i < list.boxes.size(); ++i) {
    if (Random(list.ids[i]).bits() % thinning != 0) continue;
    sample.boxes.push_back(list.boxes[i]);
    sample.ids.push_back(list.ids[i]);
  }
  return sample;
}

BoxRecording thinned(const BoxRecording& recording, std::uint64_t thinning) {
  return {thinned(recording.fixed, thinning),
          {thinned(recording.frames[0], thinning), thinned(recording.frames[1], thinning)}};
}

// Plays two frames, and then more for as long as `wanted_ms` lasts.
Sliced<Trial> play_through(const BoxRecording& recording, const BroadPhaseOptions& options, double wanted_ms,
                           const TrialRules& rules) {
  Trial trial{.options = options, .boxes_measured = recording.box_count()};
  BoxReplay replay(recording, options, rules);
  BoxReplay reference(recording, {}, {});
  std::vector<double> times;
  double spent_ms = 0;
  for (std::size_t frame = 0; frame < recording.frames.size(); ++frame) {
    if (frame > 1 && spent_ms + times.back() > wanted_ms) break;
    co_await may_pause;
    const Stopwatch watch;
    const double ms = replay.play(frame);
    const PairDigest digest = replay.digest();
    reference.play(frame);
    trial.agrees = trial.agrees && digest == reference.digest();
    spent_ms += watch.elapsed_ms();
    if (frame == 0)
      trial.build_ms = ms;
    else
      times.push_back(ms);
    if (frame > 1) continue;
    trial.tests = replay.tests();
    trial.overlaps = digest.count;
    trial.memory_bytes = replay.memory_bytes();
    trial.cell_size = replay.cell_size();
  }
  trial.step_ms = median(times);
  co_return trial;
}

}  // namespace

double wall_clock_ms() {
  static const Stopwatch since_first_call;
  return since_first_call.elapsed_ms();
}

Sliced<BoxRecording> record_boxes(const World& world) {
  World copy = world;
  Settings settings = copy.settings();
  settings.broad_phase = {};  // the user's may be one that takes minutes
  settings.sleep = false;
  copy.set_settings(settings);

  BoxRecording recording;
  copy.broad_input(PieceSet::fixed, recording.fixed.boxes, recording.fixed.ids);
  // Enough frames for an incremental method to show its worth, within about 50 MB and two seconds.
  constexpr std::size_t most_frames = 24;
  constexpr std::size_t most_boxes = 1'500'000;
  const Stopwatch watch;
  for (std::size_t boxes = 0;; copy.step()) {
    BoxList& frame = recording.frames.emplace_back();
    copy.broad_input(PieceSet::awake, frame.boxes, frame.ids);
    boxes += frame.boxes.size();
    const bool enough =
        recording.frames.size() == most_frames || boxes > most_boxes || watch.elapsed_ms() > 2000;
    if (recording.frames.size() >= 2 && enough) co_return recording;
    co_await may_pause;
  }
}

// One call to a broad phase cannot be interrupted, and brute force on a million boxes takes many
// minutes. So the trial starts on a small sample and doubles it while the next one should fit.
Sliced<Trial> run_trial(const BoxRecording& recording, const BroadPhaseOptions& options,
                        const TrialRules& rules) {
  std::uint64_t thinning = 1;
  // Few enough for even brute force to be quick.
  while (recording.box_count() / thinning > 1024) thinning *= 2;
  Trial previous;
  for (; thinning > 1; thinning /= 2) {
    const BoxRecording sample = thinned(recording, thinning);
    Trial trial = co_await play_through(sample, options, 0, rules);
    trial.agrees = trial.agrees && previous.agrees;
    // Twice the boxes take between two and four times as long. Counts tell which more steadily than times.
    const auto work = [](const Trial& of) {
      return static_cast<double>(of.tests.candidates + of.tests.nodes + 20 * of.boxes_measured + 1);
    };
    // Twice the boxes take between twice the time, if the method is linear, and four times.
    const double growth = std::clamp(work(trial) / work(previous), 2.0, 4.0);
    if ((trial.build_ms + trial.step_ms) * growth > rules.time_limit_ms) {
      trial.cut_short = true;
      trial.estimated_step_ms = trial.step_ms * std::pow(growth, std::log2(static_cast<double>(thinning)));
      co_return trial;
    }
    previous = trial;
  }
  const Stopwatch watch;
  Trial trial = co_await play_through(recording, options, rules.time_limit_ms / 5, rules);
  // A small scene is over so soon that one hiccup of the machine would decide its time.
  for (int repeat = 0; repeat < 6 && watch.elapsed_ms() < std::min(30.0, rules.time_limit_ms / 5); ++repeat) {
    const Trial again = co_await play_through(recording, options, rules.time_limit_ms / 5, rules);
    trial.build_ms = std::min(trial.build_ms, again.build_ms);
    trial.step_ms = std::min(trial.step_ms, again.step_ms);
  }
  trial.agrees = trial.agrees && previous.agrees;
  co_return trial;
}

}  // namespace sat::compare
