#include "ui/jobs/job.hpp"

#include "ui/jobs/job_state.hpp"

namespace sat::ui {

Job::~Job() {
  if (state_) state_->cancel();
}

void Job::wake() { state_->wake(); }
void Job::cancel() { state_->cancel(); }
bool Job::finished() const { return state_->finished(); }

void Job::wait() {
  state_->run_to_end();
  state_->rethrow();
}

Job JobRunner::start(Work work) {
  auto state = std::make_shared<JobState>(std::move(work), notify_);
  adopt(state);
  return Job(std::move(state));
}

}  // namespace sat::ui
