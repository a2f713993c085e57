#pragma once

#include "ui/jobs/job.hpp"

namespace sat::ui {

using MakeRunner = std::unique_ptr<JobRunner> (*)(std::function<void()> notify);

// Gives each job a thread. Its destructor cancels the jobs, and waits for their present slices.
std::unique_ptr<JobRunner> make_thread_runner(std::function<void()> notify);

// Needs no threads: the jobs take turns inside JobRunner::run_slices.
std::unique_ptr<JobRunner> make_slice_runner(std::function<void()> notify);

}  // namespace sat::ui
