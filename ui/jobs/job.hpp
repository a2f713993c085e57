// Background work, in a form that runs with threads or without: a function that does one bounded slice,
// and says when it wants the next. Nothing in the window starts a thread in any other way.
#pragma once

#include <functional>
#include <limits>
#include <memory>

namespace sat::ui {

// Long enough that the cost of starting a slice is lost in it, and half a frame at 60 Hz.
inline constexpr double slice_ms = 8;
inline constexpr double forever_ms = std::numeric_limits<double>::infinity();

// What a slice asks for as it ends.
struct Next {
  bool finished = false;
  double rest_ms = 0;  // Job::wake cuts it short

  static Next finish() { return {true}; }
  static Next at_once() { return {}; }
  static Next after_ms(double ms) { return {false, ms}; }
  static Next when_woken() { return {false, forever_ms}; }
};

// What the work may ask of whoever runs it.
class JobContext {
 public:
  // No slice starts once this is true. Only a slice that cannot be kept short needs to look.
  virtual bool cancelled() const = 0;
  // Tells the window that there is something new to show. The end of the job does so too.
  virtual void notify() const = 0;

 protected:
  ~JobContext() = default;
};

// One slice. It may run on any thread, and may outlast its Job, so it must own or share all that it uses.
// An exception ends the job.
using Work = std::function<Next(const JobContext&)>;

class JobState;

// Work that has been started. Destroying it cancels the work, and does not wait.
class Job {
 public:
  explicit Job(std::shared_ptr<JobState> state) : state_(std::move(state)) {}
  Job(Job&& other) noexcept = default;
  Job& operator=(Job&&) = delete;
  ~Job();

  void wake();
  void cancel();
  // Whether the last slice has ended. What it wrote may then be read with no lock.
  bool finished() const;
  // Blocks until it has finished, and throws whatever ended it.
  void wait();

 private:
  std::shared_ptr<JobState> state_;
};

class JobRunner {
 public:
  // `notify` may be called from any thread, until the runner has been destroyed.
  explicit JobRunner(std::function<void()> notify) : notify_(std::move(notify)) {}
  virtual ~JobRunner() = default;

  [[nodiscard]] Job start(Work work);

  // The window's thread calls these. The first is for once a frame.
  virtual void run_slices() = 0;
  // How long the window may sleep before run_slices has work to do.
  virtual double idle_ms() const = 0;
  // Between looks at a job that is being waited for.
  virtual void yield() = 0;

 private:
  virtual void adopt(std::shared_ptr<JobState> job) = 0;

  std::function<void()> notify_;
};

}  // namespace sat::ui
