#include "core/dynamics/constraint_graph.hpp"

#include <bit>
#include <utility>

namespace sat {
namespace {

constexpr std::size_t contacts_per_region = 2048;  // at least; their batches fit a core's second cache
constexpr std::size_t most_regions = 64;
// Contacts that find no colour, of a body that touches very many, get a batch each.
constexpr std::uint32_t color_count = 32;

bool is_overcorrecting(const WorldState& state) { return state.settings.fault == Fault::overcorrection; }

// Bodies rest a little inside each other, so that a contact at rest stays a contact.
double resting_overlap(const WorldState& state, const Contact& contact) {
  if (is_overcorrecting(state)) return 0;
  return (contact.paper_thin ? -1 : 0.1) * state.settings.slop();
}

void fill_lane(const WorldState& state, const ContactGroup::Link& link, ContactBatch& batch) {
  const std::uint32_t lane = batch.count++;
  const Contact& contact = state.contacts[link.contact];
  const BodyShape& a = state.geometry->bodies[contact.body_a];
  const BodyShape& b = state.geometry->bodies[contact.body_b];
  const Vec2f tangent = right_perp(contact.normal);
  batch.contact[lane] = link.contact;
  batch.body_a[lane] = link.a;
  batch.body_b[lane] = link.b;
  batch.normal_x[lane] = contact.normal.x;
  batch.normal_y[lane] = contact.normal.y;
  batch.inverse_mass_a[lane] = a.inverse_mass;
  batch.inverse_mass_b[lane] = b.inverse_mass;
  batch.inverse_inertia_a[lane] = a.inverse_inertia;
  batch.inverse_inertia_b[lane] = b.inverse_inertia;
  batch.friction[lane] = contact.friction;
  batch.restitution[lane] = contact.restitution;
  batch.bouncy = batch.bouncy || contact.restitution > 0;

  const auto overlap = static_cast<float>(resting_overlap(state, contact));
  for (std::size_t i = 0; i < 2; ++i) {
    const ContactPoint& from = contact.points[i];
    ContactBatch::Point& to = batch.points[i];
    to.normal_lever_a[lane] = cross(from.anchor_a, contact.normal);
    to.normal_lever_b[lane] = cross(from.anchor_b, contact.normal);
    to.tangent_lever_a[lane] = cross(from.anchor_a, tangent);
    to.tangent_lever_b[lane] = cross(from.anchor_b, tangent);
    to.normal_mass[lane] = static_cast<float>(i < contact.count);
    to.first_separation[lane] = from.separation + overlap;
    to.normal_impulse[lane] = from.normal_impulse;
    to.tangent_impulse[lane] = from.tangent_impulse;
  }

  const bool a_drives = a.type == BodyType::kinematic;
  if (!a_drives && b.type != BodyType::kinematic) return;
  const Twist& driver = state.velocities[a_drives ? contact.body_a : contact.body_b];
  for (std::size_t i = 0; i < 2; ++i) {
    const Vec2 arm(a_drives ? contact.points[i].anchor_a : contact.points[i].anchor_b);
    const Vec2f velocity((driver.linear + left_perp(arm) * driver.angular) * (a_drives ? -1.0 : 1.0));
    batch.points[i].driven_speed[lane] = dot(velocity, contact.normal);
    batch.driven_slide[lane] = dot(velocity, tangent);
  }
}

}  // namespace

void ConstraintGraph::partition(const WorldState& state, std::span<const Index> awake_bodies) {
  resize_for_overwrite(places_, state.statuses.size());
  for (const Index body : awake_bodies) places_[body] = {};

  const auto pushed = [&](Index body) {
    return state.geometry->bodies[body].type == BodyType::dynamic ? body : no_index;
  };
  resize_for_overwrite(solid_, state.contacts.size());
  std::size_t solid_count = 0;
  std::size_t contact_ends = 0;
  for (Index i = 0; i < state.contacts.size() && !state.settings.detect_only; ++i) {
    const Contact& contact = state.contacts[i];
    const Index a = pushed(contact.body_a);
    const Index b = pushed(contact.body_b);
    if (contact.sensor || a == b || (is_overcorrecting(state) && contact.separation() > 0)) continue;
    solid_[solid_count++] = {i, a, b, 0};
    for (const Index body : {a, b}) {
      if (body == no_index) continue;
      ++places_[body].seat;
      ++contact_ends;
    }
  }
  solid_.resize(solid_count);

  region_count_ = std::bit_floor(std::clamp<std::size_t>(solid_count / contacts_per_region, 1, most_regions));
  if (groups_.size() <= region_count_) groups_.resize(region_count_ + 1);
  seat_bodies(awake_bodies, contact_ends);

  for (const ContactGroup::Link& link : solid_) {
    const Place a = places_[link.a == no_index ? link.b : link.a];
    const Place b = places_[link.b == no_index ? link.a : link.b];
    ContactGroup& group = groups_[a.region == b.region ? a.region : region_count_];
    group.links.push_back({link.contact, link.a == no_index ? group.still_seat : a.seat,
                           link.b == no_index ? group.still_seat : b.seat, 0});
  }
  resize_for_overwrite(inner_colors_, seated_.size());
  resize_for_overwrite(border_colors_, seated_.size());
}

void ConstraintGraph::seat_bodies(std::span<const Index> awake_bodies, std::size_t contact_ends) {
  // The gap before each group keeps two threads off one cache line.
  constexpr Seat gap = 4;
  resize_for_overwrite(seated_,
                       std::min(awake_bodies.size(), contact_ends) + (gap + 1) * (region_count_ + 1) + 1);
  Seat next = 0;
  std::size_t ends_seated = 0;
  auto body = awake_bodies.begin();
  for (std::uint32_t region = 0; region <= region_count_; ++region) {
    ContactGroup& group = groups_[region];
    group.links.clear();
    group.still_seat = next + gap;
    next = group.still_seat + 1;
    const std::size_t share = std::min(contact_ends, contact_ends * (region + 1) / region_count_);
    for (; ends_seated < share; ++body) {
      const std::uint32_t contacts = places_[*body].seat;
      places_[*body] = {contacts > 0 ? next : 0, region};
      seated_[next] = *body;
      next += contacts > 0 ? 1 : 0;
      ends_seated += contacts;
    }
    group.end_seat = next;
  }
  seated_.resize(next);
}

void ConstraintGraph::pack(const WorldState& state, std::size_t index) {
  ContactGroup& group = groups_[index];
  Buffer<std::uint32_t>& used = index < region_count_ ? inner_colors_ : border_colors_;
  for (const ContactGroup::Link& link : group.links) used[link.a] = used[link.b] = 0;

  std::array<std::size_t, color_count + 1> next_place{};
  for (ContactGroup::Link& link : group.links) {
    link.color = static_cast<std::uint32_t>(std::countr_one(used[link.a] | used[link.b]));
    const auto bit = static_cast<std::uint32_t>(std::uint64_t{1} << link.color);
    used[link.a] |= bit;
    used[link.b] |= bit;
    used[group.still_seat] = 0;
    ++next_place[link.color];
  }

  constexpr std::size_t width = ContactBatch::width;
  std::size_t batch_count = 0;
  for (std::uint32_t color = 0; color <= color_count; ++color) {
    const std::size_t contacts = std::exchange(next_place[color], batch_count * width);
    batch_count += color < color_count ? (contacts + width - 1) / width : contacts;
  }
  resize_for_overwrite(group.batches, batch_count);
  for (const ContactGroup::Link& link : group.links) {
    const std::size_t place = next_place[link.color];
    next_place[link.color] += link.color < color_count ? 1 : width;
    ContactBatch& batch = group.batches[place / width];
    if (place % width == 0) {
      batch = {};
      batch.body_a.fill(group.still_seat);
      batch.body_b.fill(group.still_seat);
    }
    fill_lane(state, link, batch);
  }
}

void ConstraintGraph::store_impulses(WorldState& state, std::size_t group) const {
  const float kept = is_overcorrecting(state) ? 0 : 1;
  for (const ContactBatch& batch : groups_[group].batches)
    for (std::uint32_t lane = 0; lane < batch.count; ++lane)
      for (std::size_t i = 0; i < 2; ++i) {
        ContactPoint& point = state.contacts[batch.contact[lane]].points[i];
        point.normal_impulse = kept * batch.points[i].normal_impulse[lane];
        point.tangent_impulse = kept * batch.points[i].tangent_impulse[lane];
        point.total_impulse = batch.points[i].total_impulse[lane];
      }
}

}  // namespace sat
