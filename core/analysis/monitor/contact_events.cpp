#include "core/analysis/monitor/contact_events.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace sat::monitor {
namespace {

// A recording need not give points.
Vec2 place_of_contact(const ContactView& contact, const World& world) {
  if (contact.point_count == 2) return (contact.points[0].position + contact.points[1].position) * 0.5;
  if (contact.point_count == 1) return contact.points[0].position;
  const Aabb a = world.state(contact.a).bounds;
  const Aabb b = world.state(contact.b).bounds;
  if (a.empty() || b.empty()) return world.state(contact.a).pose.position;
  return (a.longest_side() < b.longest_side() ? a : b).center();
}

bool is_direction(Vec2 normal) { return dot(normal, normal) > 0; }

double degrees_between(Vec2 from, Vec2 to) {
  return std::abs(std::atan2(cross(from, to), dot(from, to))) * 180 / pi;
}

}  // namespace

double normal_impulse_of(const ContactView& contact) {
  double impulse = 0;
  for (std::uint32_t i = 0; i < contact.point_count; ++i) impulse += contact.points[i].normal_impulse;
  return impulse;
}

bool is_touching(const ContactView& contact) { return contact.colliding || normal_impulse_of(contact) > 0; }

void find_deep_contacts(const FrameView& view, double limit, EventSink sink) {
  view.visit_contacts([&](const ContactView& contact) {
    if (!contact.colliding || contact.sensor || -contact.separation <= limit) return;
    sink({std::min(contact.a, contact.b), std::max(contact.a, contact.b),
          place_of_contact(contact, view.world), -contact.separation});
  });
}

void ContactHistory::advance(const FrameView& view, std::span<const BodyId> only) {
  std::swap(previous_, present_);
  present_.clear();
  const Settings& settings = view.world.settings();
  const auto wanted = [&](BodyId id) { return std::binary_search(only.begin(), only.end(), id); };
  // A resting body wavers about a gap of zero. It has not let go until the gap passes the slop.
  const double leeway = view.recorded || settings.detect_only ? 0 : settings.slop();
  view.visit_contacts([&](const ContactView& contact) {
    if (!only.empty() && !wanted(contact.a) && !wanted(contact.b)) return;
    const bool turned = contact.b < contact.a;
    Touch touch{turned ? contact.b : contact.a,
                turned ? contact.a : contact.b,
                turned ? -contact.normal : contact.normal,
                {},
                -contact.separation,
                contact.sensor};
    if (!is_touching(contact) && (contact.sensor || contact.separation > leeway ||
                                  !std::binary_search(previous_.begin(), previous_.end(), touch, before)))
      return;
    touch.at = place_of_contact(contact, view.world);
    present_.push_back(touch);
  });
  const auto order = [](const Touch& x, const Touch& y) { return before(x, y); };
  if (!std::is_sorted(present_.begin(), present_.end(), order))
    std::sort(present_.begin(), present_.end(), order);
}

void ContactHistory::visit_pairs(FunctionRef<void(Run, Run)> visit) const {
  Run old = previous_;
  Run now = present_;
  const auto take = [](Run& from, const Touch& pair) {
    std::size_t count = 0;
    while (count < from.size() && !before(pair, from[count])) ++count;
    const Run run = from.first(count);
    from = from.subspan(count);
    return run;
  };
  while (!old.empty() || !now.empty()) {
    const Touch& pair = now.empty() || (!old.empty() && before(old[0], now[0])) ? old[0] : now[0];
    const Run was = take(old, pair);
    visit(was, take(now, pair));
  }
}

void ContactHistory::find_begun(EventSink sink) const {
  visit_pairs([&](Run was, Run is) {
    if (was.empty()) sink({is[0].a, is[0].b, is[0].at, std::max(is[0].depth, 0.0)});
  });
}

void ContactHistory::find_ended(const World& world, EventSink sink) const {
  visit_pairs([&](Run was, Run is) {
    if (is.empty() && world.contains(was[0].a) && world.contains(was[0].b))
      sink({was[0].a, was[0].b, was[0].at, std::max(was[0].depth, 0.0)});
  });
}

// A pair of concave bodies has several normals. It has flipped only if none resembles any before.
void ContactHistory::find_flipped(double degrees, EventSink sink) const {
  visit_pairs([&](Run was, Run is) {
    const auto solid = [](const Touch& touch) { return !touch.sensor; };
    const auto aimed = [](const Touch& touch) { return !touch.sensor && is_direction(touch.normal); };
    if (std::none_of(was.begin(), was.end(), aimed) || std::none_of(is.begin(), is.end(), solid)) return;
    double least = std::numeric_limits<double>::infinity();
    for (const Touch& now : is)
      for (const Touch& old : was) {
        if (!aimed(now) || !aimed(old)) continue;
        least = std::min(least, degrees_between(old.normal, now.normal));
        if (least <= degrees) return;
      }
    sink({is[0].a, is[0].b, is[0].at, least});
  });
}

}  // namespace sat::monitor
