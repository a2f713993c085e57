#pragma once

#include <optional>

#include "core/support/sliced.hpp"
#include "ui/jobs/job.hpp"

namespace sat::ui {

// A job with a result. Its function is bound by the rules of Work.
template <class Result>
class Task {
 public:
  // `slice` is called again, `rest_ms` later, until it gives the result.
  Task(JobRunner& runner, double rest_ms, std::function<std::optional<Result>(const JobContext&)> slice)
      : job_(runner.start([result = result_, rest_ms, slice = std::move(slice)](const JobContext& context) {
          *result = slice(context);
          return *result ? Next::finish() : Next::after_ms(rest_ms);
        })) {}

  Task(JobRunner& runner, Sliced<Result> sliced)
      : Task(runner, 0, [work = std::make_shared<Sliced<Result>>(std::move(sliced))](const JobContext&) {
          return work->run_for(slice_ms) ? std::optional(work->finish()) : std::nullopt;
        }) {}

  bool finished() const { return job_.finished(); }

  // Waits, if it has not finished. Throws whatever the call threw.
  Result take() {
    job_.wait();
    return std::move(result_->value());
  }

 private:
  std::shared_ptr<std::optional<Result>> result_ = std::make_shared<std::optional<Result>>();
  Job job_;
};

// Waits for the task, if there is one, and gives its result. The task is then gone, even if it threw.
template <class Result>
std::optional<Result> take_waiting(std::optional<Task<Result>>& task) {
  if (!task) return std::nullopt;
  Task<Result> taken = std::move(*task);
  task.reset();
  return taken.take();
}

// The same, but only if it has finished.
template <class Result>
std::optional<Result> take_finished(std::optional<Task<Result>>& task) {
  if (!task || !task->finished()) return std::nullopt;
  return take_waiting(task);
}

}  // namespace sat::ui
