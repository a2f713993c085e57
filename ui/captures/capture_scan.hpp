// Goes through a capture in the background: once quickly, to index it, and once to diagnose it.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include "core/analysis/diagnose/diagnosis.hpp"
#include "scenes/formats/capture/capture_index.hpp"

namespace sat {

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

  // `wake` is called from another thread when there is news.
  CaptureScan(std::string path, capture::Reader::Growth growth, std::function<void()> wake);

  const capture::FrameIndex& index() const { return index_; }
  News news() const;
  bool follows() const { return growth_ == capture::Reader::Growth::growing; }

 private:
  void build_index(const std::stop_token& stop);
  void diagnose(const std::stop_token& stop);
  double share_read(const capture::Reader& reader) const;
  void post(const std::function<void(News&)>& change);

  std::string path_;
  capture::Reader::Growth growth_;
  std::function<void()> wake_;
  capture::FrameIndex index_;
  mutable std::mutex mutex_;
  News news_;
  std::jthread indexer_;  // last, so that they end before the rest goes
  std::jthread diagnoser_;
};

}  // namespace sat
