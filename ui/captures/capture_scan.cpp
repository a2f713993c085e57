#include "ui/captures/capture_scan.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "core/support/stopwatch.hpp"
#include "scenes/io/files.hpp"

namespace sat::ui::captures {
namespace {

constexpr double poll_interval_ms = 30;       // a followed game is then at most two of its frames ahead
constexpr double progress_interval_ms = 100;  // each report redraws the window
// Concluding goes over all the evidence, so it is done seldom, and for an eighth of the time at most.
constexpr double least_conclusion_interval_ms = 500;
constexpr double interval_per_conclusion = 8;

}  // namespace

// What the two jobs and the window share.
class CaptureScan::Shared {
 public:
  Shared(std::string file, capture::Reader::Growth how) : path(std::move(file)), growth(how) {}

  const std::string path;
  const capture::Reader::Growth growth;
  capture::FrameIndex index;

  bool follows() const { return growth == capture::Reader::Growth::growing; }

  News news() const {
    const std::scoped_lock lock(mutex_);
    return news_;
  }

  void post(const JobContext& job, FunctionRef<void(News&)> change) {
    {
      const std::scoped_lock lock(mutex_);
      change(news_);
    }
    job.notify();
  }

  // Short of 1, which means that the end was reached.
  double share_read(const capture::Reader& reader) const {
    const auto size = static_cast<double>(stamp_of(path).value_or(FileStamp{}).size);
    return std::min(0.99, static_cast<double>(reader.bytes_read()) / std::max(size, 1.0));
  }

 private:
  mutable std::mutex mutex_;
  News news_;
};

// A slice of either pass reads one frame. `share` is where the pass tells how far it has got.
class CaptureScan::Indexing {
 public:
  static constexpr double News::* share = &News::indexed;

  explicit Indexing(Shared& shared) : shared_(shared) {}

  Next next(const JobContext& job) {
    if (std::exchange(polling_, false) && begun_again()) {
      shared_.post(job, [](News& news) { news.replaced = true; });
      return Next::finish();
    }
    if (reader_.next()) {
      shared_.index.note(reader_);
      if (since_post_.elapsed_ms() > progress_interval_ms) post(job, shared_.share_read(reader_));
      return Next::at_once();
    }
    if (frames_at_end_ != reader_.frames_read() || !shared_.follows()) post(job, 1);
    frames_at_end_ = reader_.frames_read();
    polling_ = true;
    return shared_.follows() ? Next::after_ms(poll_interval_ms) : Next::finish();
  }

 private:
  bool begun_again() const {
    const auto now = stamp_of(shared_.path);
    return now && (now->size < reader_.bytes_read() || now->inode != opened_.inode);
  }

  void post(const JobContext& job, double indexed) {
    shared_.post(job, [&](News& news) {
      news.indexed = indexed;
      news.warnings = warnings_;
    });
    since_post_ = {};
  }

  Shared& shared_;
  Warnings warnings_;
  FileStamp opened_ = stamp_of(shared_.path).value_or(FileStamp{});
  capture::Reader reader_{LineSource(shared_.path), warnings_, shared_.growth};
  Stopwatch since_post_;
  std::uint64_t frames_at_end_ = 0;  // when the end of the file was last met
  bool polling_ = false;
};

class CaptureScan::Diagnosing {
 public:
  static constexpr double News::* share = &News::diagnosed;

  explicit Diagnosing(Shared& shared) : shared_(shared) {}

  Next next(const JobContext& job) {
    bool more = false;
    bool ended = false;
    try {
      more = reader_.next();
      ended = !more && !shared_.follows();
    } catch (const InputError&) {
      ended = true;  // the indexing reports it, and the frames before it still deserve their diagnosis
    }
    if (!diagnoser_) diagnoser_.emplace(reader_.header().traits);
    if (more) diagnoser_->observe(reader_.frame());
    is_current_ = is_current_ && !more;
    if (ended || (!is_current_ && since_conclusion_.elapsed_ms() > interval_ms_)) conclude(job, more);
    if (ended) return Next::finish();
    return more ? Next::at_once() : Next::after_ms(poll_interval_ms);
  }

 private:
  void conclude(const JobContext& job, bool more) {
    since_conclusion_ = {};
    const auto diagnosis = std::make_shared<const diagnose::Diagnosis>(diagnoser_->conclude());
    interval_ms_ =
        std::max(least_conclusion_interval_ms, interval_per_conclusion * since_conclusion_.lap_ms());
    is_current_ = !more;
    shared_.post(job, [&](News& news) {
      news.diagnosis = diagnosis;
      news.diagnosed = more ? shared_.share_read(reader_) : 1;
    });
  }

  Shared& shared_;
  Warnings warnings_;
  capture::Reader reader_{LineSource(shared_.path), warnings_, shared_.growth};
  std::optional<diagnose::Diagnoser> diagnoser_;
  Stopwatch since_conclusion_;
  double interval_ms_ = least_conclusion_interval_ms;
  bool is_current_ = false;  // the posted diagnosis is of all that has been read, and that was all there is
};

template <class Pass>
Job CaptureScan::start(JobRunner& jobs) const {
  return jobs.start([shared = shared_, pass = std::shared_ptr<Pass>()](const JobContext& job) mutable {
    try {
      if (!pass) pass = std::make_shared<Pass>(*shared);  // here, since opening the file may throw
      return pass->next(job);
    } catch (const std::exception& error) {
      shared->post(job, [&](News& news) {
        news.error = error.what();
        news.*Pass::share = 1;
      });
      return Next::finish();
    }
  });
}

CaptureScan::CaptureScan(JobRunner& jobs, const std::string& path, capture::Reader::Growth growth)
    : shared_(std::make_shared<Shared>(path, growth)),
      indexing_(start<Indexing>(jobs)),
      diagnosing_(start<Diagnosing>(jobs)) {}

const capture::FrameIndex& CaptureScan::index() const { return shared_->index; }
CaptureScan::News CaptureScan::news() const { return shared_->news(); }
bool CaptureScan::follows() const { return shared_->follows(); }

}  // namespace sat::ui::captures
