#include "ui/frame/simulation.hpp"

#include <utility>

#include "ui/frame/workbench.hpp"

namespace sat {
namespace {

constexpr double travel_slice_ms = 8;
// Lost time beyond this is forgiven, not made up: the simulation slows instead of spiralling.
constexpr std::chrono::milliseconds most_arrears{40};

template <class T>
void move_onto(std::vector<T>& from, std::vector<T>& to) {
  to.insert(to.end(), std::make_move_iterator(from.begin()), std::make_move_iterator(from.end()));
  from.clear();
}

}  // namespace

Simulation::Simulation(std::vector<Feature*> features, std::function<void()> wake)
    : features_(std::move(features)), wake_(std::move(wake)), thread_([this] { loop(); }) {}

Simulation::~Simulation() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_one();
  thread_.join();
}

std::uint64_t Simulation::post(Job job) {
  const std::scoped_lock lock(mutex_);
  if (job.key != 0 && !jobs_.empty() && jobs_.back().key == job.key) jobs_.pop_back();
  jobs_.push_back(std::move(job));
  changed_.notify_one();
  return ++jobs_posted_;
}

void Simulation::set_time_scale(double scale) {
  const std::scoped_lock lock(mutex_);
  if (std::exchange(time_scale_, scale) != scale) changed_.notify_one();
}

std::optional<Publication> Simulation::take() {
  const std::scoped_lock lock(mutex_);
  if (outbox_) changed_.notify_one();
  return std::exchange(outbox_, std::nullopt);
}

void Simulation::recycle(std::unique_ptr<World> world) {
  const std::scoped_lock lock(mutex_);
  if (!spare_) spare_ = std::move(world);
}

void Simulation::replace(World world, std::uint64_t scene_serial) {
  timeline_ = Timeline(std::move(world), timeline_.status().budget_bytes);
  scene_serial_ = scene_serial;
  direction_ = 0;
  steps_.clear();
  for (Feature* feature : features_) feature->timeline_replaced(timeline_);
}

void Simulation::set_direction(int direction) {
  if (std::exchange(direction_, direction) == direction) return;
  due_ = last_step_ = Clock::now();
  pace_ = 1;
}

void Simulation::step_forward() {
  timeline_.travel();
  StepOutcome outcome = StepOutcome::not_taken;
  for (Feature* feature : features_)
    if (outcome == StepOutcome::not_taken) outcome = feature->step(timeline_);
  if (outcome == StepOutcome::not_taken) timeline_.step();
  if (outcome == StepOutcome::pause) direction_ = 0;
  steps_.push_back({timeline_.frame(), timeline_.world().stats()});
}

bool Simulation::wait_for_work(std::deque<Job>& jobs) {
  std::unique_lock lock(mutex_);
  const auto called = [&] {
    return stopping_ || !jobs_.empty() || timeline_.travelling() || (unpublished_ && !outbox_) ||
           time_scale_ != speed_;
  };
  if (direction_ == 0) {
    changed_.wait(lock, called);
  } else {
    changed_.wait_until(lock, due_, called);
  }
  if (std::exchange(speed_, time_scale_) != speed_) due_ = std::min(due_, Clock::now() + most_arrears);
  jobs.swap(jobs_);
  jobs_taken_ = jobs_posted_;
  return !stopping_;
}

void Simulation::attempt(FunctionRef<void()> work) {
  try {
    work();
  } catch (const std::exception& error) {
    direction_ = 0;
    callbacks_.emplace_back(
        [text = std::string(error.what())](Workbench& bench) { bench.message(text, Severity::error); });
  }
  unpublished_ = true;
}

void Simulation::advance() {
  if (direction_ > 0) {
    step_forward();
  } else if (timeline_.frame() > timeline_.status().first_frame) {
    timeline_.step_back();
    timeline_.travel(travel_slice_ms);
  } else {
    direction_ = 0;
  }
  const double wanted = std::min(timeline_.world().settings().dt / std::max(speed_, 1e-3), 3600.0);
  const Clock::time_point now = Clock::now();
  const double taken = std::chrono::duration<double>(now - std::exchange(last_step_, now)).count();
  pace_ = 1 / (0.9 / pace_ + 0.1 * std::max(taken / wanted, 1e-3));
  due_ = std::max(due_ + std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(wanted)),
                  now - most_arrears);
}

void Simulation::publish() {
  const bool arrived = !timeline_.travelling();
  std::unique_ptr<World> copy;
  {
    const std::scoped_lock lock(mutex_);
    // While playing, a copy that the window has had no time for is not worth replacing.
    if (outbox_ && (direction_ != 0 || !arrived)) return;
    if (arrived) copy = std::move(spare_);
  }
  if (arrived) {
    if (!copy) copy = std::make_unique<World>();
    *copy = timeline_.world();
    copy->detect();
    for (Feature* feature : features_) {
      attempt([&] {
        if (Callback callback = feature->publish(timeline_)) callbacks_.push_back(std::move(callback));
      });
    }
    jobs_shown_ = jobs_taken_;
  }
  TimelineStatus status = timeline_.status();
  {
    const std::scoped_lock lock(mutex_);
    Publication& out = outbox_ ? *outbox_ : outbox_.emplace();
    out.status = std::move(status);
    out.direction = direction_;
    out.pace = pace_;
    out.jobs_shown = jobs_shown_;
    move_onto(steps_, out.steps);
    if (arrived) {
      out.world.swap(copy);
      if (!spare_) spare_ = std::move(copy);
      move_onto(callbacks_, out.callbacks);
    }
  }
  unpublished_ = false;
  wake_();
}

void Simulation::loop() {
  std::deque<Job> jobs;
  while (wait_for_work(jobs)) {
    for (const Job& job : jobs) {
      attempt([&] {
        if (Callback then = job.run(*this)) callbacks_.push_back(std::move(then));
      });
    }
    jobs.clear();
    if (timeline_.travelling()) {
      attempt([&] { timeline_.travel(travel_slice_ms); });
    } else if (direction_ != 0 && Clock::now() >= due_) {
      attempt([&] { advance(); });
    }
    if (unpublished_) publish();
  }
}

}  // namespace sat
