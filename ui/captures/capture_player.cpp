#include "ui/captures/capture_player.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/analysis/diagnose/recorded_world.hpp"
#include "core/support/stopwatch.hpp"

namespace sat::ui::captures {
namespace {

// A seek reads this much between looks at the time: a millisecond or two of parsing.
constexpr std::uint64_t slice_bytes = 256U << 10U;
// Whatever dt a capture claims, its frames neither flash by uncounted nor seem to hang.
constexpr double least_dt = 1e-4;
constexpr double most_dt = 1;

capture::Reader::Growth growth_for(bool follow) {
  return follow ? capture::Reader::Growth::growing : capture::Reader::Growth::finished;
}

Scene read_first_scene(capture::Reader& reader) {
  if (!reader.next()) throw InputError(reader.name(), "", "the capture has no frames");
  return capture::scene_of(reader);
}

}  // namespace

CapturePlayer::CapturePlayer(JobRunner& jobs, const std::string& path, bool follow)
    : jobs_(jobs),
      path_(path),
      reader_(LineSource(path), warnings_),
      first_scene_(read_first_scene(reader_)),
      shown_(reader_.frame()),
      world_(diagnose::world_of(shown_, first_scene_.settings)),
      review_(reader_.header().traits) {
  review_.jump_to(shown_, 0, {});
  set_following(follow);
}

void CapturePlayer::set_following(bool follow) {
  scan_ = std::make_unique<CaptureScan>(jobs_, path_, growth_for(follow));
  play(follow ? 1 : 0);
  at_tail_ = follow;
}

std::uint64_t CapturePlayer::last_frame() const {
  return std::max(scan_->index().frame_count(), shown_index_ + 1) - 1;
}

// These would show what our own engine makes of the frame, as if the recorded one had.
render::Layers CapturePlayer::hidden_layers() const {
  return {render::Layer::cells,  render::Layer::candidates, render::Layer::speculative,
          render::Layer::sweeps, render::Layer::aabbs,      render::Layer::mtv};
}

TimelineStatus CapturePlayer::status() const {
  return {.frame = shown_index_, .last_frame = last_frame(), .seeking = jumps_ ? goal_ : std::nullopt};
}

std::string CapturePlayer::frame_name(std::uint64_t frame) const {
  return std::to_string(frame == shown_index_ ? shown_.number : scan_->index().number_of(frame));
}

std::vector<FrameFlag> CapturePlayer::flags() const {
  std::vector<FrameFlag> flags;
  if (const auto diagnosis = scan_->news().diagnosis)
    for (const diagnose::CaptureFinding& finding : diagnosis->findings)
      flags.push_back({finding.frame_index, finding.kind});
  return flags;
}

void CapturePlayer::play(int direction) {
  if (!jumps_) goal_.reset();
  if (direction > 0 && !goal_ && shown_index_ > 0 && shown_index_ == last_frame() && !scan_->follows())
    seek(0);
  direction_ = direction;
  at_tail_ = false;
  clock_.restart();
}

void CapturePlayer::seek(std::uint64_t frame) {
  play(0);
  goal_ = frame;
  jumps_ = true;
}

void CapturePlayer::step() {
  const std::uint64_t from = goal_ && direction_ == 0 ? *goal_ : shown_index_;
  play(0);
  jumps_ = jumps_ && goal_;
  goal_ = std::min(from + 1, last_frame());
}

void CapturePlayer::step_back() {
  const std::uint64_t from = status().seeking.value_or(shown_index_);
  seek(from > 0 ? from - 1 : 0);
}

void CapturePlayer::set_plan(monitor::Plan plan) {
  monitors_ = !plan.breakpoints.empty() || !plan.watches.empty();
  monitor_.set_plan(std::move(plan));
}

void CapturePlayer::fill_in_watches() {
  // Taken, so that it is gone if the file has changed under us.
  std::unique_ptr<Past> past = std::move(past_);
  const std::uint64_t indexed = scan_->index().frame_count();
  if (indexed == 0) return;
  const monitor::FrameRange wanted = monitor::Monitor::frames_kept({0, indexed - 1}, shown_index_);
  monitor::QualityMeter unused;
  for (const Stopwatch clock; clock.elapsed_ms() < slice_ms / 2;) {
    const std::optional<monitor::FrameRange> gap = monitor_.first_gap(wanted);
    if (!gap) return;
    if (!past) past = std::make_unique<Past>(path_, warnings_);
    monitor_.keep_samples_within(wanted);
    if (!scan_->index().seek(past->reader, gap->first, slice_bytes)) continue;
    const RecordedFrame& frame = past->reader.frame();
    if (past->world) {
      diagnose::show_frame(*past->world, past->frame, frame);
    } else {
      past->world = diagnose::world_of(frame, first_scene_.settings);
    }
    past->frame = frame;
    const std::vector<ContactView> claimed = diagnose::claimed_contacts(frame);
    monitor::FrameView view{*past->world, gap->first, true};
    if (frame.claims_contacts) view.claimed = claimed;
    monitor_.sample(view, unused);
  }
  past_ = std::move(past);
}

bool CapturePlayer::is_busy() const { return goal_ || (direction_ != 0 && !at_tail_) || past_; }

// Sets the goal that playing has come to.
void CapturePlayer::aim(double seconds, double time_scale) {
  if (direction_ == 0 || (goal_ && jumps_)) return;
  const std::uint64_t last = last_frame();
  const bool at_end = direction_ > 0 ? shown_index_ == last : shown_index_ == 0;
  if (at_end && direction_ > 0 && scan_->follows()) at_tail_ = true;
  if (at_tail_) {
    goal_ = last;
    jumps_ = !monitors_;
    return;
  }
  if (at_end && (direction_ < 0 || scan_->news().indexed == 1)) return play(0);
  const double dt = std::clamp(shown_.dt.value_or(first_scene_.settings.dt), least_dt, most_dt);
  const std::uint64_t frames = clock_.tick(seconds, dt / time_scale);
  if (frames == 0) return;
  goal_ =
      direction_ > 0 ? std::min(shown_index_ + frames, last) : shown_index_ - std::min(frames, shown_index_);
  jumps_ = direction_ < 0;
}

bool CapturePlayer::advance(double seconds, double time_scale) {
  if (scan_->news().replaced) {  // the index is of a file that has gone
    past_.reset();
    return false;
  }
  aim(seconds, time_scale);
  if (goal_ && *goal_ > last_frame()) {
    if (scan_->news().indexed < 1) return false;
    goal_ = std::min(*goal_, last_frame());
  }
  bool changed = false;
  for (const Stopwatch clock; goal_ && *goal_ != shown_index_ && clock.elapsed_ms() < slice_ms;) {
    try {
      changed = move_toward_goal() || changed;
    } catch (const InputError&) {
      goal_.reset();  // the file has changed under us
      play(0);
      throw;
    }
  }
  if (goal_ == shown_index_) goal_.reset();
  if (!goal_) fill_in_watches();
  return changed;
}

// Returns whether it has all of them.
bool CapturePlayer::read_lead_in(std::uint64_t target) {
  if (std::exchange(lead_in_target_, target) != target) lead_in_.clear();
  const std::uint64_t first = target - std::min(target, FrameReview::lead_in_frames);
  while (first + lead_in_.size() < target) {
    if (!scan_->index().seek(reader_, first + lead_in_.size(), slice_bytes)) return false;
    lead_in_.push_back(reader_.frame());
  }
  return true;
}

bool CapturePlayer::move_toward_goal() {
  const std::uint64_t target = jumps_ ? *goal_ : shown_index_ + 1;
  const bool stepped = target == shown_index_ + 1;
  if (!stepped && !read_lead_in(target)) return false;
  if (!scan_->index().seek(reader_, target, slice_bytes)) return false;
  if (stepped) watch(false);
  diagnose::show_frame(world_, shown_, reader_.frame());
  shown_ = reader_.frame();
  shown_index_ = target;
  if (stepped) {
    review_.step_to(shown_);
    watch(true);
  } else {
    review_.jump_to(shown_, target, lead_in_);
    monitor_.interrupt();
  }
  lead_in_.clear();
  return true;
}

// Breakpoints and watches see the engine's contacts, where it gives them.
void CapturePlayer::watch(bool stepped) {
  if (!monitors_) return monitor_.interrupt();
  const std::vector<ContactView> claimed = diagnose::claimed_contacts(shown_);
  std::vector<BodyId> teleported;
  for (std::uint32_t slot = 0; slot < shown_.bodies.size(); ++slot) {
    const diagnose::FrameGeometry::Body& body = review_.geometry().body(slot);
    if (body.solid && !body.step) teleported.push_back(diagnose::recorded_body_id(slot));
  }
  monitor::FrameView view{world_, shown_index_, true, std::nullopt, teleported};
  if (shown_.claims_contacts) view.claimed = claimed;
  const auto diagnosis = scan_->news().diagnosis;
  if (diagnosis) view.episodes = diagnosis->episodes;
  if (!stepped) return monitor_.before_step(view);
  if (monitor_.after_step(view).empty()) return;
  goal_.reset();
  play(0);
}

}  // namespace sat::ui::captures
