#include "ui/captures/capture_scan.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "core/support/stopwatch.hpp"
#include "scenes/io/files.hpp"

namespace sat {
namespace {

constexpr std::chrono::milliseconds poll_interval{30};
constexpr double progress_interval_ms = 100;

}  // namespace

CaptureScan::CaptureScan(std::string path, capture::Reader::Growth growth, std::function<void()> wake)
    : path_(std::move(path)), growth_(growth), wake_(std::move(wake)) {
  const auto start = [this](void (CaptureScan::*work)(const std::stop_token&)) {
    return std::jthread([this, work](const std::stop_token& stop) {
      try {
        (this->*work)(stop);
      } catch (const std::exception& error) {
        post([&](News& news) {
          news.error = error.what();
          (work == &CaptureScan::diagnose ? news.diagnosed : news.indexed) = 1;
        });
      }
    });
  };
  indexer_ = start(&CaptureScan::build_index);
  diagnoser_ = start(&CaptureScan::diagnose);
}

CaptureScan::News CaptureScan::news() const {
  const std::lock_guard lock(mutex_);
  return news_;
}

void CaptureScan::post(const std::function<void(News&)>& change) {
  {
    const std::lock_guard lock(mutex_);
    change(news_);
  }
  wake_();
}

// Short of 1, which means that the end was reached.
double CaptureScan::share_read(const capture::Reader& reader) const {
  const auto size = static_cast<double>(stamp_of(path_).value_or(FileStamp{}).size);
  return std::min(0.99, static_cast<double>(reader.bytes_read()) / std::max(size, 1.0));
}

void CaptureScan::build_index(const std::stop_token& stop) {
  Warnings warnings;
  const FileStamp opened = stamp_of(path_).value_or(FileStamp{});
  capture::Reader reader(LineSource(path_), warnings, growth_);
  Stopwatch since_post;
  std::uint64_t posted = 0;
  while (!stop.stop_requested()) {
    const bool more = reader.next();
    if (more) index_.note(reader);
    if (more ? since_post.elapsed_ms() > progress_interval_ms
             : posted != reader.frames_read() || !follows()) {
      post([&](News& news) {
        news.indexed = more ? share_read(reader) : 1;
        news.warnings = warnings;
      });
      since_post.lap_ms();
      posted = more ? 0 : reader.frames_read();
    }
    if (more) continue;
    if (!follows()) return;
    std::this_thread::sleep_for(poll_interval);
    const auto now = stamp_of(path_);
    if (now && (now->size < reader.bytes_read() || now->inode != opened.inode))
      return post([](News& news) { news.replaced = true; });
  }
}

void CaptureScan::diagnose(const std::stop_token& stop) {
  Warnings warnings;
  capture::Reader reader(LineSource(path_), warnings, growth_);
  std::optional<diagnose::Diagnoser> diagnoser;
  Stopwatch since_conclusion;
  double wait_ms = 500;
  bool is_current = false;  // the posted diagnosis is of all that has been read, and that was all there is
  for (bool ended = false; !ended && !stop.stop_requested();) {
    bool more = false;
    try {
      more = reader.next();
      ended = !more && !follows();
    } catch (const InputError&) {
      ended = true;  // the indexer reports it, and the frames before it still deserve their diagnosis
    }
    if (!diagnoser) diagnoser.emplace(reader.header().traits);
    if (more) diagnoser->observe(reader.frame());
    is_current = is_current && !more;
    if (ended || (!is_current && since_conclusion.elapsed_ms() > wait_ms)) {
      since_conclusion.lap_ms();
      const auto diagnosis = std::make_shared<const diagnose::Diagnosis>(diagnoser->conclude());
      wait_ms = std::max(500.0, 8 * since_conclusion.lap_ms());
      is_current = !more;
      post([&](News& news) {
        news.diagnosis = diagnosis;
        news.diagnosed = more ? share_read(reader) : 1;
      });
    }
    if (!more && !ended) std::this_thread::sleep_for(poll_interval);
  }
}

}  // namespace sat
