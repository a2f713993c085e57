#include "ui/frames/simulation_worker.hpp"

#include <utility>

namespace sat::ui {
namespace {

// Bounds that keep the arithmetic of time finite, whatever the scene's dt and the time scale.
constexpr double least_time_scale = 1e-3;
constexpr double longest_period = 3600;
constexpr double least_slowness = 1e-3;

// The pace is a mean over about ten steps, so that one slow step does not flash a warning.
constexpr double pace_weight = 0.1;

template <class T>
void move_onto(std::vector<T>& from, std::vector<T>& to) {
  to.insert(to.end(), std::make_move_iterator(from.begin()), std::make_move_iterator(from.end()));
  from.clear();
}

}  // namespace

std::uint64_t SimulationWorker::post(Request request) {
  const std::scoped_lock lock(mutex_);
  if (request.key != 0 && !inbox_.empty() && inbox_.back().key == request.key) inbox_.pop_back();
  inbox_.push_back(std::move(request));
  return ++requests_posted_;
}

bool SimulationWorker::set_time_scale(double scale) {
  const std::scoped_lock lock(mutex_);
  return std::exchange(wanted_time_scale_, scale) != scale;
}

std::optional<Publication> SimulationWorker::take() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(outbox_, std::nullopt);
}

void SimulationWorker::recycle(std::unique_ptr<World> world) {
  const std::scoped_lock lock(mutex_);
  if (!spare_) spare_ = std::move(world);
}

void SimulationWorker::replace(World world, std::uint64_t scene_serial) {
  run_ = MonitoredRun(Timeline(std::move(world), timeline().status().budget_bytes));
  pinned_.reset();
  scene_serial_ = scene_serial;
  direction_ = 0;
  steps_.clear();
}

void SimulationWorker::measure_quality(bool wanted) {
  run_.monitor().measure_quality(wanted);
  if (pinned_) pinned_->monitor().measure_quality(wanted);
}

void SimulationWorker::pin() {
  timeline().travel();
  // It is seldom scrubbed through by itself, and so gets less of the memory.
  pinned_.emplace(timeline().branch(timeline().first_frame(), timeline().status().budget_bytes / 2));
  pinned_->monitor().take_quality_from(*run_.report());
  measure_quality(true);
}

// Returns whether it has come to the same frame.
bool SimulationWorker::bring_pinned_along() {
  if (!pinned_) return true;
  Timeline& pinned = pinned_->timeline();
  const std::uint64_t frame = timeline().frame();
  if (pinned.frame() == frame && !pinned.travelling()) return true;
  bool failed = true;
  attempt([&] {
    if (pinned.frame() + 1 == frame && !pinned.travelling()) {
      pinned_->step();
    } else {
      pinned.seek(frame);
      pinned.travel(slice_ms);
    }
    failed = false;
  });
  if (failed) pinned_.reset();
  return !pinned_ || !pinned_->timeline().travelling();
}

MonitoredRun* SimulationWorker::run_with_gaps() {
  if (run_.has_gaps()) return &run_;
  return pinned_ && pinned_->has_gaps() ? &*pinned_ : nullptr;
}

// Returns whether there is more to do.
bool SimulationWorker::fill_in_the_past(double milliseconds) {
  constexpr double between_showings_ms = 100;  // each costs a copy of the world
  MonitoredRun* const run = run_with_gaps();
  if (run == nullptr) return false;
  run->fill_in(milliseconds);
  const bool more = run_with_gaps() != nullptr;
  unpublished_ = unpublished_ || !more || since_published_.elapsed_ms() > between_showings_ms;
  return more;
}

void SimulationWorker::set_direction(int direction) {
  if (std::exchange(direction_, direction) == direction) return;
  clock_.restart(period());  // the first step comes at once
  since_tick_ = since_step_ = {};
  pace_ = 1;
}

void SimulationWorker::step_forward() {
  if (run_.step()) direction_ = 0;
  steps_.push_back({timeline().frame(), timeline().world().stats()});
}

void SimulationWorker::attempt(FunctionRef<void()> work) {
  try {
    work();
  } catch (const std::exception&) {
    direction_ = 0;
    callbacks_.emplace_back([failure = std::current_exception()] { std::rethrow_exception(failure); });
  }
  unpublished_ = true;
}

// Returns whether the batch is done. Nothing is published before then.
bool SimulationWorker::serve_requests() {
  if (batch_.empty()) {
    const std::scoped_lock lock(mutex_);
    batch_.swap(inbox_);
    requests_taken_ = requests_posted_;
    time_scale_ = wanted_time_scale_;
  }
  for (const Stopwatch watch; !batch_.empty() && watch.elapsed_ms() < slice_ms; batch_.pop_front()) {
    if (batch_.front().prepare && !batch_.front().prepare()) break;
    attempt([&] {
      if (Callback then = batch_.front().run(*this)) callbacks_.push_back(std::move(then));
    });
  }
  return batch_.empty();
}

double SimulationWorker::period() const {
  return std::min(timeline().world().settings().dt / std::max(time_scale_, least_time_scale), longest_period);
}

void SimulationWorker::play_one_frame() {
  if (direction_ > 0) {
    step_forward();
  } else if (timeline().frame() > timeline().status().first_frame) {
    timeline().step_back();
    timeline().travel(slice_ms);
  } else {
    direction_ = 0;
  }
  const double slowness = std::max(since_step_.lap_ms() / 1000 / period(), least_slowness);
  pace_ = 1 / ((1 - pace_weight) / pace_ + pace_weight * slowness);
}

Publication::Frame SimulationWorker::copy_frame(std::unique_ptr<World> spare) {
  const World& world = timeline().world();
  Publication::Frame frame{spare ? std::move(spare) : std::make_unique<World>()};
  *frame.world = world;
  frame.world->detect();
  attempt([&] {
    frame.report = run_.report();
    if (pinned_)
      frame.pinned =
          std::make_shared<const PinnedFrame>(PinnedFrame{pinned_->timeline().world(), pinned_->report()});
    // The copy would have to build a grid of its own to tell this.
    if (world.settings().broad_phase.kind == BroadPhaseKind::grid) frame.cell_size = world.cell_size();
  });
  return frame;
}

// Returns whether it did.
bool SimulationWorker::publish(bool arrived) {
  std::unique_ptr<World> spare;
  {
    const std::scoped_lock lock(mutex_);
    // While playing, a copy that the window has had no time for is not worth replacing.
    if (outbox_ && (direction_ != 0 || !arrived)) return false;
    if (arrived) spare = std::move(spare_);
  }
  std::optional<Publication::Frame> frame;
  if (arrived) {
    frame = copy_frame(std::move(spare));
    requests_shown_ = requests_taken_;
  }
  TimelineStatus status = timeline().status();
  const bool filling = run_with_gaps() != nullptr;

  const std::scoped_lock lock(mutex_);
  Publication& out = outbox_ ? *outbox_ : outbox_.emplace();
  out.status = std::move(status);
  out.direction = direction_;
  out.pace = pace_;
  out.filling = filling;
  out.requests_shown = requests_shown_;
  move_onto(steps_, out.steps);
  if (arrived) {
    out.frame.swap(frame);
    if (frame && !spare_) spare_ = std::move(frame->world);
    move_onto(callbacks_, out.callbacks);
  }
  unpublished_ = false;
  since_published_ = {};
  return true;
}

Next SimulationWorker::run_slice(const JobContext& context) {
  // The inbox is not read while a batch is left over, so a wake that was meant for it must be made good.
  const bool left_over = !batch_.empty();
  if (!serve_requests()) return Next::at_once();
  if (timeline().travelling()) {
    attempt([&] { timeline().travel(slice_ms); });
  } else if (direction_ != 0 && clock_.tick(since_tick_.lap_ms() / 1000, period(), 1) > 0) {
    attempt([&] { play_one_frame(); });
  }
  const bool arrived = !timeline().travelling() && bring_pinned_along();
  const auto ms_to_spare = [&] {
    return direction_ == 0 ? slice_ms : 1000 * clock_.until_next(period()) - since_tick_.elapsed_ms();
  };
  // The past waits for the present: it is filled in only between steps.
  const bool filling =
      arrived && !unpublished_ && ms_to_spare() > 0 && fill_in_the_past(std::min(ms_to_spare(), slice_ms));
  const bool published = unpublished_ && publish(arrived);
  if (published) context.notify();
  if (left_over || !arrived || filling || (published && run_with_gaps() != nullptr)) return Next::at_once();
  return direction_ == 0 ? Next::when_woken() : Next::after_ms(ms_to_spare());
}

}  // namespace sat::ui
