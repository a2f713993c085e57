#include "core/history/timeline.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "core/history/edit_log.hpp"
#include "core/history/keyframes.hpp"
#include "core/history/layout.hpp"
#include "core/support/stopwatch.hpp"

namespace sat {
namespace {

// Keyframes are spaced by the time that it takes to replay from one to the next, since that is what
// a seek waits for. Where they fall never changes a result.
constexpr double keyframe_spacing_ms = 15;
constexpr std::uint64_t keyframe_spacing_ticks = 120;
// But copying takes no more than an eighth of the time that stepping does.
constexpr double copy_bytes_per_ms = 2e6;
constexpr double work_per_copy = 8;

constexpr std::size_t max_edit_marks = 200;

World detected(World world) {
  world.detect();
  return world;
}

}  // namespace

struct Timeline::Parts {
  struct Goal {
    Moment moment;
    std::optional<std::uint64_t> next_passing;  // the tick at which to leave a keyframe on the way
  };

  World world;
  Keyframes keyframes;
  std::size_t budget;
  EditLog log;
  Moment now;
  std::optional<Goal> goal;
  double replay_ms = 0;  // from the keyframe before `now`
  Disturbance disturbance;
  std::optional<Layout> forgotten;  // as built up to the first keyframe, once that is no longer the start

  Parts(World start, std::size_t budget_bytes, Moment moment = {})
      : world(detected(std::move(start))), keyframes(world, moment), budget(budget_bytes), now(moment) {}

  Layout first_layout() const { return forgotten ? *forgotten : Layout(keyframes.first().world); }

  std::size_t keyframe_budget() const { return budget - std::min(budget, log.bytes()); }

  void keep_keyframe(bool passing) {
    if (keyframes.first().bytes >= keyframe_budget()) return;
    keyframes.add(now, world, passing);
    keyframes.thin(keyframe_budget(), now.tick());
  }

  void account_for(double milliseconds) {
    const Keyframe& before = keyframes.at_or_before(now.tick());
    const std::uint64_t ticks = now.tick() - before.moment.tick();
    replay_ms = ticks == 0 ? 0 : replay_ms + milliseconds;
    // Where keyframes lie ahead already, a replay that is only a little slower adds none.
    const double patience = &before == &keyframes.last() ? 1 : 2;
    const double copy_ms = static_cast<double>(before.bytes) / copy_bytes_per_ms;
    if (replay_ms < patience * work_per_copy * copy_ms) return;
    if (replay_ms < patience * keyframe_spacing_ms && ticks < keyframe_spacing_ticks) return;
    keep_keyframe(false);
    replay_ms = 0;
  }

  // These two are the only ways in which the world moves on, live or in a replay. That, with the
  // detection after each, is what makes a replay exact.
  void take_step() {
    const Stopwatch watch;
    try {
      world.step();
      world.detect();
    } catch (...) {
      fall_back_to(now);
      throw;
    }
    ++now.frame;
    log.set_last_frame(std::max(log.last_frame(), now.frame));
    account_for(watch.elapsed_ms());
  }
  std::vector<BodyId> make_edits(std::span<const Edit> edits) {
    std::vector<BodyId> added = apply_edits(edits, world);
    world.detect();
    ++now.changes;
    disturbance.jumped = true;
    return added;
  }

  bool replay_change() {
    const std::vector<Edit>* edits = log.next_at(now);
    if (edits == nullptr) return false;
    const Stopwatch watch;
    make_edits(*edits);
    account_for(watch.elapsed_ms());
    return true;
  }

  void restore(const Keyframe& key) {
    world = key.world;
    now = key.moment;
    replay_ms = 0;
    disturbance.jumped = true;
  }

  // Halving what is left each time, a walk back over N frames takes N log N steps in all.
  void plan_passing_keyframe() {
    const std::uint64_t left = goal->moment.tick() - now.tick();
    goal->next_passing = left >= 3 ? std::optional(now.tick() + (left + 1) / 2) : std::nullopt;
  }

  void set_out(std::uint64_t frame) {
    const Moment moment = log.end_of_frame(std::max(frame, keyframes.first().moment.frame));
    const Keyframe& key = keyframes.at_or_before(moment.tick());
    if (now.tick() > moment.tick() || now.tick() < key.moment.tick()) restore(key);
    goal = now.tick() == moment.tick() ? std::nullopt : std::optional(Goal{moment, std::nullopt});
  }

  bool travel(double milliseconds) {
    const Stopwatch watch;
    while (goal) {
      disturbance.jumped = true;
      if (!replay_change()) take_step();
      if (goal->next_passing == now.tick()) {
        keep_keyframe(true);
        plan_passing_keyframe();
      }
      if (now.tick() == goal->moment.tick()) goal.reset();
      if (watch.elapsed_ms() >= milliseconds) break;
    }
    return !goal;
  }

  // A move into frames that were never simulated has no bound, so it is cut short.
  void settle() {
    if (!goal) return;
    set_out(std::min(goal->moment.frame, log.last_frame()));
    travel(std::numeric_limits<double>::infinity());
  }

  // After a failure that has left the world half changed.
  void fall_back_to(Moment moment) {
    restore(keyframes.at_or_before(moment.tick()));
    set_out(moment.frame);
    settle();
  }

  void rewrite_from(Moment fork) {
    keyframes.drop_after(fork.tick());
    if (now.tick() > fork.tick()) restore(keyframes.last());
    disturbance.rewritten = std::min(disturbance.rewritten.value_or(fork.frame), fork.frame);
  }

  bool follow(const std::optional<EditLog::Swap>& swap) {
    if (!swap) return false;
    rewrite_from(swap->from);
    set_out(swap->show);
    return true;
  }

  void fit_budget() {
    while (log.bytes() > budget / 2) {
      if (keyframes.at_or_before(now.tick()).moment.tick() == keyframes.first().moment.tick())
        keyframes.add(now, world, false);
      if (!forgotten) forgotten = first_layout();
      if (!keyframes.drop_first(now.tick())) break;
      log.build(*forgotten, keyframes.first().moment.changes);
      log.forget_before(keyframes.first().moment);
    }
    keyframes.thin(keyframe_budget(), now.tick());
  }

  std::vector<BodyId> commit(Change change) {
    // The recorded drag's own release is about to be cut off.
    if (world.grab() && log.has_changes_after(now)) change.edits.insert(change.edits.begin(), SetGrab{});
    note_motion_found(change.edits, world);
    const Settings before = world.settings();
    const Moment fork = now;
    const Stopwatch watch;
    std::vector<BodyId> added;
    try {
      if (!change.edits.empty()) added = make_edits(change.edits);
    } catch (...) {
      fall_back_to(fork);
      throw;
    }
    const double edit_ms = watch.elapsed_ms();
    log.record(fork, std::move(change));
    if (world.settings() != before) log.note_settings(before, world.settings());
    keyframes.drop_after(fork.tick());
    disturbance.rewritten = std::min(disturbance.rewritten.value_or(fork.frame), fork.frame);
    account_for(edit_ms);
    fit_budget();
    return added;
  }
};

Timeline::Timeline(World world, std::size_t budget_bytes)
    : parts_(std::make_unique<Parts>(std::move(world), budget_bytes)) {}
Timeline::Timeline(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Timeline::Timeline(Timeline&& other) noexcept = default;
Timeline& Timeline::operator=(Timeline&& other) noexcept = default;
Timeline::~Timeline() = default;

const World& Timeline::world() const { return parts_->world; }
std::uint64_t Timeline::frame() const { return parts_->now.frame; }
std::uint64_t Timeline::first_frame() const { return parts_->keyframes.first().moment.frame; }
std::uint64_t Timeline::last_frame() const { return parts_->log.last_frame(); }
bool Timeline::travelling() const { return parts_->goal.has_value(); }

TimelineStatus Timeline::status() const {
  const Parts& p = *parts_;
  return {.frame = p.now.frame,
          .first_frame = first_frame(),
          .last_frame = p.log.last_frame(),
          .seeking = p.goal ? std::optional(p.goal->moment.frame) : std::nullopt,
          .edit_frames = p.log.gesture_frames(max_edit_marks),
          .setting_changes = p.log.setting_changes(max_edit_marks),
          .undo_label = p.log.undo_label(),
          .redo_label = p.log.redo_label(),
          .revision = p.log.revision(),
          .built_revision = p.log.built_revision(),
          .keyframes = p.keyframes.count(),
          .memory_bytes = p.keyframes.bytes() + p.log.bytes(),
          .budget_bytes = p.budget};
}

World Timeline::as_built() const {
  Layout layout = parts_->first_layout();
  parts_->log.build(layout);
  return std::move(layout).finish(world());
}

Timeline Timeline::branch(std::uint64_t frame, std::size_t budget_bytes) const {
  const Parts& p = *parts_;
  const Keyframe& key = p.keyframes.at_or_before(p.log.end_of_frame(frame).tick());
  auto copy = std::make_unique<Parts>(key.world, budget_bytes, key.moment);
  copy->log = p.log;
  // So that it can come to the present with no replay.
  if (budget_bytes > 0 && p.now.tick() > key.moment.tick()) copy->keyframes.add(p.now, p.world, false);
  copy->disturbance.jumped = true;
  copy->set_out(frame);
  return Timeline(std::move(copy));
}

std::vector<BodyId> Timeline::apply(Change change) {
  parts_->settle();
  const auto applies = [&](const Edit& edit) { return applies_to(edit, world()); };
  if (std::none_of(change.edits.begin(), change.edits.end(), applies)) return {};
  if (change.label.empty()) change.label = describe_edits(change.edits);
  return parts_->commit(std::move(change));
}

void Timeline::forget_future() {
  Parts& p = *parts_;
  p.settle();
  if (p.log.has_changes_after(p.now)) {
    p.commit({{}, 0, "Forget the future"});
    return;
  }
  p.log.set_last_frame(p.now.frame);
  p.rewrite_from(p.now);
}

void Timeline::step() {
  step([] {});
}

void Timeline::step(FunctionRef<void()> stepped) {
  parts_->settle();
  parts_->take_step();
  stepped();
  while (parts_->replay_change()) {
  }
}

void Timeline::seek(std::uint64_t frame) { parts_->set_out(frame); }

void Timeline::step_back(std::uint64_t frames) {
  Parts& p = *parts_;
  const std::uint64_t from = p.goal ? p.goal->moment.frame : p.now.frame;
  p.set_out(from - std::min(from, frames));
  p.keyframes.drop_passing_after(p.goal ? p.goal->moment.tick() : p.now.tick());
  if (p.goal) p.plan_passing_keyframe();
}

bool Timeline::undo() { return parts_->follow(parts_->log.undo()); }
bool Timeline::redo() { return parts_->follow(parts_->log.redo()); }

bool Timeline::travel(double milliseconds) { return parts_->travel(milliseconds); }
void Timeline::travel() { parts_->travel(std::numeric_limits<double>::infinity()); }

void Timeline::set_budget(std::size_t bytes) {
  parts_->settle();
  parts_->budget = bytes;
  parts_->fit_budget();
}

Timeline::Disturbance Timeline::take_disturbance() { return std::exchange(parts_->disturbance, {}); }

}  // namespace sat
