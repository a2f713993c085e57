#include "core/analysis/monitor/quality.hpp"

#include <algorithm>
#include <cmath>

namespace sat::monitor {
namespace {

double energy_of(const BodyState& body, Vec2 gravity) {
  return body.mass * (dot(body.velocity, body.velocity) / 2 - dot(gravity, body.center_of_mass)) +
         body.inertia * body.angular_velocity * body.angular_velocity / 2;
}

double deepest_overlap_in(const FrameView& view) {
  const auto is_dynamic = [&](BodyId id) { return view.world.definition(id).type == BodyType::dynamic; };
  double deepest = 0;
  view.visit_contacts([&](const ContactView& contact) {
    if (-contact.separation > deepest && !contact.sensor && (is_dynamic(contact.a) || is_dynamic(contact.b)))
      deepest = -contact.separation;
  });
  return deepest;
}

}  // namespace

double QualityMeter::Track::advance(const BodyState& body) {
  const Vec2 moved = body.center_of_mass - center;
  const double turned = std::remainder(body.angle - angle, 2 * pi);
  double back = dot(moved, move) < 0 ? std::min(length(moved), length(move)) : 0;
  if (turned * turn < 0 && body.mass > 0)
    back += std::min(std::abs(turned), std::abs(turn)) * std::sqrt(body.inertia / body.mass);
  move = moved;
  turn = turned;
  return back;
}

std::optional<QualitySample> QualityMeter::observe(const FrameView& view) {
  const bool stepped = seen_ && *seen_ + 1 == view.frame;
  if (!stepped && seen_ != view.frame) {
    tracks_.clear();
    since_ = view.frame;
    jitter_ = 0;
  }
  seen_ = view.frame;

  const World& world = view.world;
  double energy = 0;
  double gone_back = 0;
  std::size_t dynamic = 0;
  for (const BodyId id : world.bodies()) {
    const BodyState body = world.state(id);
    if (body.type != BodyType::dynamic) continue;
    ++dynamic;
    energy += energy_of(body, world.settings().gravity);
    if (id.index >= tracks_.size()) tracks_.resize(id.index + 1);
    Track& track = tracks_[id.index];
    if (track.generation != id.generation) {
      track = {id.generation};
    } else if (stepped) {
      gone_back += track.advance(body);
    }
    track.center = body.center_of_mass;
    track.angle = body.angle;
  }
  if (stepped) jitter_ = gone_back / static_cast<double>(std::max<std::size_t>(dynamic, 1));
  if (since_ > 0 && view.frame < since_ + lead_in) return std::nullopt;
  return QualitySample{view.frame, deepest_overlap_in(view), energy, jitter_, world.awake_count()};
}

}  // namespace sat::monitor
