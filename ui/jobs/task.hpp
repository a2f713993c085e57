#pragma once

#include <optional>

#include "ui/jobs/job.hpp"

namespace sat::ui {

// A job of one slice, with a result: for a call that cannot be cut up. With no threads the window stands
// still while it runs, so prefer a Job where the work has a loop of its own.
template <class Result>
class Task {
 public:
  // `call` is bound by the rules of Work.
  Task(JobRunner& runner, std::function<Result(const JobContext&)> call)
      : job_(runner.start([result = result_, call = std::move(call)](const JobContext& context) {
          *result = call(context);
          return Next::finish();
        })) {}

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

// The result of a task that has finished. The task is then gone, even if it threw.
template <class Result>
std::optional<Result> take_finished(std::optional<Task<Result>>& task) {
  if (!task || !task->finished()) return std::nullopt;
  Task<Result> finished = std::move(*task);
  task.reset();
  return finished.take();
}

}  // namespace sat::ui
