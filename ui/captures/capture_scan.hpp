// Goes through a capture in the background: once quickly, to index it, and once to diagnose it.
#pragma once

#include <memory>
#include <string>

#include "core/analysis/diagnose/diagnosis.hpp"
#include "scenes/formats/capture/capture_index.hpp"
#include "ui/jobs/job.hpp"

namespace sat::ui::captures {

class CaptureScan {
 public:
  struct News {
    double indexed = 0;  // shares of the file, from 0 to 1
    double diagnosed = 0;
    std::shared_ptr<const diagnose::Diagnosis> diagnosis;  // of the frames so far; null at first
    Warnings warnings;
    std::string error;      // what ended the reading; the frames before it can still be shown
    bool replaced = false;  // the file that is followed has begun again
  };

  CaptureScan(JobRunner& jobs, const std::string& path, capture::Reader::Growth growth);

  const capture::FrameIndex& index() const;
  News news() const;
  bool follows() const;

 private:
  class Shared;
  class Indexing;
  class Diagnosing;

  template <class Pass>
  Job start(JobRunner& jobs) const;

  std::shared_ptr<Shared> shared_;
  Job indexing_;
  Job diagnosing_;
};

}  // namespace sat::ui::captures
