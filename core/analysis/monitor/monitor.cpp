#include "core/analysis/monitor/monitor.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "core/analysis/monitor/motion_events.hpp"
#include "core/analysis/monitor/movement_events.hpp"

namespace sat::monitor {
namespace {

// These describe a state, not a moment. They hit as it begins, or resuming would never get past one.
bool lasts(BreakKind kind) {
  return kind == BreakKind::depth || kind == BreakKind::jitter || kind == BreakKind::leave_world;
}

std::pair<BodyId, BodyId> bodies_of(const BreakEvent& event) { return std::minmax(event.a, event.b); }

WatchSample sample_of(const WatchedPair& pair, const FrameView& view) {
  const World& world = view.world;
  WatchSample sample{.frame = view.frame};
  if (world.contains(pair.a)) sample.center_a = world.state(pair.a).center_of_mass;
  if (world.contains(pair.b)) sample.center_b = world.state(pair.b).center_of_mass;
  std::pair hardest{0.0, 0.0};  // impulse, then depth
  const auto is_b = [&](BodyId id) { return pair.b == BodyId{} || id == pair.b; };
  view.visit_contacts([&](const ContactView& contact) {
    const bool forward = contact.a == pair.a && is_b(contact.b);
    if ((!forward && (contact.b != pair.a || !is_b(contact.a))) || !is_touching(contact)) return;
    const std::pair push{normal_impulse_of(contact), std::max(-contact.separation, 0.0)};
    sample.impulse += push.first;
    sample.depth = std::max(sample.depth, push.second);
    if (sample.touching && push <= hardest) return;
    hardest = push;
    // Adding zero turns -0 into 0, so that a steady normal along -x does not waver between -pi and pi.
    const Vec2 normal = (forward ? contact.normal : -contact.normal) + 0.0;
    sample.touching = true;
    sample.normal_angle = std::atan2(normal.y, normal.x);
  });
  return sample;
}

template <class Sample>
std::optional<FrameRange> gap_in(const std::vector<Sample>& samples, FrameRange within) {
  auto next = std::ranges::lower_bound(samples, within.first, {}, &Sample::frame);
  std::uint64_t frame = within.first;
  for (; next != samples.end() && next->frame == frame; ++next) ++frame;
  if (frame > within.last) return std::nullopt;
  return FrameRange{frame, next == samples.end() ? within.last : std::min(next->frame - 1, within.last)};
}

template <class Sample>
void file_sample(std::vector<Sample>& samples, const Sample& sample) {
  const auto place = std::ranges::lower_bound(samples, sample.frame, {}, &Sample::frame);
  if (place != samples.end() && place->frame == sample.frame) {
    *place = sample;
    return;
  }
  samples.insert(place, sample);
  if (samples.size() <= Monitor::max_samples) return;
  if (sample.frame - samples.front().frame > samples.back().frame - sample.frame) {
    samples.erase(samples.begin());
  } else {
    samples.pop_back();
  }
}

void file_mark(std::vector<BreakHit>& marks, const BreakHit& hit) {
  const auto key = [](const BreakHit& mark) { return std::tuple(mark.frame, mark.kind, mark.a, mark.b); };
  const auto place = std::partition_point(marks.begin(), marks.end(),
                                          [&](const BreakHit& mark) { return key(mark) < key(hit); });
  if (place != marks.end() && key(*place) == key(hit)) return;
  marks.insert(place, hit);
  if (marks.size() > Monitor::max_marks) marks.erase(marks.begin());
}

}  // namespace

struct Monitor::Parts {
  struct Armed {
    Breakpoint breakpoint;
    std::vector<std::pair<BodyId, BodyId>> ongoing;  // sorted; for the kinds that last
  };

  std::vector<Armed> armed;
  std::vector<BodyId> contact_bodies;  // all that contact breakpoints name; none if one takes any body
  bool needs_contacts = false;
  bool needs_motion = false;
  bool needs_jitter = false;

  ContactHistory contacts;
  MotionHistory motion;
  std::optional<MovementHistory> movement;  // while a breakpoint needs it
  std::optional<QualityMeter> quality;      // while it is wanted
  std::optional<Aabb> start_bounds;
  std::optional<std::uint64_t> seen;  // the frame that the two histories end with
  bool interrupted = true;

  Report found;
  std::shared_ptr<const Report> published;  // null once it is out of date

  void note_needs() {
    contact_bodies.clear();
    needs_contacts = needs_motion = needs_jitter = false;
    bool any_body = false;
    bool needs_movement = false;
    for (const auto& [breakpoint, ongoing] : armed) {
      needs_motion |= !concerns_a_contact(breakpoint.kind) && !concerns_movement(breakpoint.kind);
      needs_movement |= concerns_movement(breakpoint.kind);
      needs_jitter |= breakpoint.kind == BreakKind::jitter;
      if (!concerns_a_contact(breakpoint.kind) || breakpoint.kind == BreakKind::depth) continue;
      needs_contacts = true;
      any_body |= breakpoint.bodies.empty();
      contact_bodies.insert(contact_bodies.end(), breakpoint.bodies.begin(), breakpoint.bodies.end());
    }
    if (!needs_movement) movement.reset();
    if (needs_movement && !movement) movement.emplace();
    if (any_body) contact_bodies.clear();
    std::sort(contact_bodies.begin(), contact_bodies.end());
  }

  void find_events(BreakKind kind, double limit, const FrameView& view, EventSink sink) {
    const Settings& settings = view.world.settings();
    switch (kind) {
      case BreakKind::contact_begin: return contacts.find_begun(sink);
      case BreakKind::contact_end: return contacts.find_ended(view.world, sink);
      case BreakKind::depth: return find_deep_contacts(view, limit, sink);
      case BreakKind::normal_flip: return contacts.find_flipped(limit, sink);
      case BreakKind::tunnel: motion.find_tunneling(view, sink); return find_recorded_tunneling(view, sink);
      case BreakKind::stuck:
      case BreakKind::pop:
      case BreakKind::snag:
      case BreakKind::stops_short:
      case BreakKind::drift:
      case BreakKind::energy: return movement ? movement->find(kind, view, sink) : void();
      case BreakKind::jitter: return motion.find_jitter(sink);
      case BreakKind::speed_jump: return motion.find_speed_jumps(settings, limit, sink);
      case BreakKind::leave_world:
        return motion.find_strays(start_bounds.value_or(Aabb{}), settings, limit, sink);
    }
  }

  std::optional<BreakHit> check(Armed& one, const FrameView& view) {
    const Breakpoint& breakpoint = one.breakpoint;
    const BreakKind kind = breakpoint.kind;
    const double limit = breakpoint.limit.value_or(default_limit(kind, view.world.settings()).value_or(0));
    std::vector<std::pair<BodyId, BodyId>> ongoing;
    std::vector<std::pair<BodyId, BodyId>> fresh;
    std::optional<BreakEvent> greatest;
    find_events(kind, limit, view, [&](const BreakEvent& event) {
      if (!concerns(breakpoint, event)) return;
      if (lasts(kind)) ongoing.push_back(bodies_of(event));
      if (std::binary_search(one.ongoing.begin(), one.ongoing.end(), bodies_of(event))) return;
      fresh.push_back(bodies_of(event));
      if (!greatest || event.value > greatest->value) greatest = event;
    });
    std::sort(ongoing.begin(), ongoing.end());
    one.ongoing = std::move(ongoing);
    if (!greatest) return std::nullopt;
    std::sort(fresh.begin(), fresh.end());
    const auto others = static_cast<std::size_t>(std::unique(fresh.begin(), fresh.end()) - fresh.begin()) - 1;
    return BreakHit{view.frame,    kind,
                    greatest->a,   greatest->b,
                    greatest->at,  greatest->value,
                    others,        describe_event(kind, *greatest, limit, view.world),
                    greatest->path};
  }

  void sample(const FrameView& view, QualityMeter* meter) {
    for (Watch& watch : found.watches) file_sample(watch.samples, sample_of(watch.pair, view));
    if (meter != nullptr)
      if (const std::optional<QualitySample> measured = meter->observe(view))
        file_sample(found.quality, *measured);
    if (meter != nullptr || !found.watches.empty()) published.reset();
  }

  void sample(const FrameView& view) { sample(view, quality ? &*quality : nullptr); }

  // Returns how many.
  std::size_t drop_samples_outside(FrameRange range) {
    const auto outside = [&](const auto& noted) {
      return noted.frame < range.first || noted.frame > range.last;
    };
    std::size_t dropped = std::erase_if(found.quality, outside);
    for (Watch& watch : found.watches) dropped += std::erase_if(watch.samples, outside);
    return dropped;
  }
};

Monitor::Monitor() : parts_(std::make_unique<Parts>()) {}
Monitor::Monitor(Monitor&& other) noexcept = default;
Monitor& Monitor::operator=(Monitor&& other) noexcept = default;
Monitor::~Monitor() = default;

void Monitor::set_plan(Plan plan) {
  Parts& p = *parts_;
  std::vector<Parts::Armed> armed;
  for (Breakpoint& breakpoint : plan.breakpoints) {
    std::sort(breakpoint.bodies.begin(), breakpoint.bodies.end());
    const auto same = std::find_if(p.armed.begin(), p.armed.end(),
                                   [&](const Parts::Armed& old) { return old.breakpoint == breakpoint; });
    armed.push_back(same != p.armed.end() ? *same : Parts::Armed{std::move(breakpoint), {}});
  }
  p.armed = std::move(armed);
  p.note_needs();

  std::vector<Watch> watches;
  for (const WatchedPair& pair : plan.watches) {
    const auto same = std::find_if(p.found.watches.begin(), p.found.watches.end(),
                                   [&](const Watch& old) { return old.pair == pair; });
    watches.push_back(same != p.found.watches.end() ? *same : Watch{pair, {}});
  }
  p.found.watches = std::move(watches);
  p.published.reset();
  p.interrupted = true;
}

void Monitor::measure_quality(bool wanted) {
  if (wanted == parts_->quality.has_value()) return;
  parts_->quality = wanted ? std::optional(QualityMeter{}) : std::nullopt;
  interrupt();
}

void Monitor::take_quality_from(const Report& of_the_same_run) {
  parts_->found.quality = of_the_same_run.quality;
  parts_->published.reset();
}

FrameRange Monitor::frames_kept(FrameRange all, std::uint64_t present) {
  const std::uint64_t last =
      std::min(all.last, std::max(present + max_samples / 2, all.first + max_samples - 1));
  return {std::max(all.first, last - std::min<std::uint64_t>(last, max_samples - 1)), last};
}

std::optional<FrameRange> Monitor::first_gap(FrameRange within) const {
  std::optional<FrameRange> first = parts_->quality ? gap_in(parts_->found.quality, within) : std::nullopt;
  for (const Watch& watch : parts_->found.watches)
    if (const auto gap = gap_in(watch.samples, within); gap && (!first || gap->first < first->first))
      first = gap;
  return first;
}

void Monitor::keep_samples_within(FrameRange range) {
  if (parts_->drop_samples_outside(range) > 0) parts_->published.reset();
}

void Monitor::sample(const FrameView& view, QualityMeter& meter) {
  parts_->sample(view, parts_->quality ? &meter : nullptr);
}

void Monitor::interrupt() { parts_->interrupted = true; }

void Monitor::before_step(const FrameView& view) {
  Parts& p = *parts_;
  if (!p.start_bounds) p.start_bounds = view.world.bounds();
  const bool follows = p.seen == view.frame;
  if (follows && !p.interrupted) return;
  if (!follows)
    for (Parts::Armed& one : p.armed) one.ongoing.clear();
  if (!follows || !p.needs_contacts) p.contacts.clear();
  if (p.needs_contacts) p.contacts.advance(view, p.contact_bodies);
  if (p.needs_motion) p.motion.restart(view, follows);
  if (p.movement) p.movement->restart(view, follows);
  p.sample(view);
  p.seen = view.frame;
  p.interrupted = false;
}

std::vector<BreakHit> Monitor::after_step(const FrameView& view) {
  Parts& p = *parts_;
  if (p.interrupted) {  // nothing to compare it with
    before_step(view);
    return {};
  }
  if (p.needs_contacts) p.contacts.advance(view, p.contact_bodies);
  if (p.needs_motion) p.motion.advance(view, p.needs_jitter);
  if (p.movement) p.movement->advance(view);
  p.sample(view);
  p.seen = view.frame;

  std::vector<BreakHit> hits;
  for (Parts::Armed& one : p.armed)
    if (std::optional<BreakHit> hit = p.check(one, view)) hits.push_back(std::move(*hit));
  if (hits.empty()) return hits;
  for (const BreakHit& hit : hits) file_mark(p.found.marks, hit);
  p.found.last_hit = hits.front();
  ++p.found.stops;
  p.published.reset();
  return hits;
}

void Monitor::forget_after(std::uint64_t frame) {
  Report& found = parts_->found;
  const auto later = [&](const auto& noted) { return noted.frame > frame; };
  std::size_t dropped = std::erase_if(found.marks, later) + parts_->drop_samples_outside({0, frame});
  if (parts_->seen > frame) {
    parts_->seen.reset();
    if (parts_->quality) parts_->quality.emplace();
  }
  if (found.last_hit && later(*found.last_hit)) {
    found.last_hit.reset();
    ++dropped;
  }
  if (dropped > 0) parts_->published.reset();
}

void Monitor::clear_marks() {
  parts_->found.marks.clear();
  parts_->found.last_hit.reset();
  parts_->published.reset();
}

std::shared_ptr<const Report> Monitor::report() {
  if (!parts_->published) parts_->published = std::make_shared<const Report>(parts_->found);
  return parts_->published;
}

}  // namespace sat::monitor
