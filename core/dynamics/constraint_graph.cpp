#include "core/dynamics/constraint_graph.hpp"

#include <bit>
#include <utility>

#include "core/support/parallel.hpp"

namespace sat {
namespace {

constexpr std::size_t contacts_per_region = 2048;  // at least: smaller regions put more in the border
constexpr std::size_t most_regions = 64;
// Colours below this are reused wherever they are free. A body that touches more goes on upward.
constexpr std::uint32_t reused_colors = 32;

// Bodies rest a little inside each other, so that a contact at rest stays a contact.
double resting_overlap(const WorldState& state, const Contact& contact) {
  if (!state.settings.overrides->soft_contacts) return 0;
  return (contact.paper_thin ? -0.5 : 0.1) * state.settings.slop();
}

void start_batch(ContactBatch& batch, Index first_contact, Seat still_seat) {
  batch.body_a.fill(still_seat);
  batch.body_b.fill(still_seat);
  batch.contact.fill(first_contact);
  batch.point_count.fill(0);
  batch.resting_overlap.fill(0);
  batch.count = 0;
  batch.bouncy = batch.driven = false;
}

void drive_lane(const WorldState& state, const Contact& contact, ContactBatch& batch, std::uint32_t lane) {
  if (!std::exchange(batch.driven, true))
    for (auto* speeds : {&batch.driven_slide, &batch.points[0].driven_speed, &batch.points[1].driven_speed})
      speeds->fill(0);
  const bool a_drives = !contact.a_is_dynamic;
  const Twist& driver = state.velocities[a_drives ? contact.body_a : contact.body_b];
  for (std::size_t i = 0; i < 2; ++i) {
    const Vec2 arm(a_drives ? contact.points[i].anchor_a : contact.points[i].anchor_b);
    const Vec2f velocity((driver.linear + left_perp(arm) * driver.angular) * (a_drives ? -1.0 : 1.0));
    batch.points[i].driven_speed[lane] = dot(velocity, contact.normal);
    batch.driven_slide[lane] = dot(velocity, right_perp(contact.normal));
  }
}

void fill_lane(const WorldState& state, const ContactGroup::Link& link, ContactBatch& batch) {
  const std::uint32_t lane = batch.count++;
  const Contact& contact = state.contacts[link.contact];
  batch.contact[lane] = link.contact;
  batch.body_a[lane] = link.a;
  batch.body_b[lane] = link.b;
  batch.point_count[lane] = contact.count;
  batch.resting_overlap[lane] = static_cast<float>(resting_overlap(state, contact));
  batch.bouncy = batch.bouncy || contact.restitution > 0;
  if (contact.driven) drive_lane(state, contact, batch, lane);
}

}  // namespace

void ConstraintGraph::partition(const WorldState& state) {
  const std::size_t contact_ends = count_contacts(state);
  region_count_ =
      std::bit_floor(std::clamp<std::size_t>(contact_ends / (2 * contacts_per_region), 1, most_regions));
  if (groups_.size() <= region_count_) groups_.resize(region_count_ + 1);
  seat_bodies(contact_ends);
  link_contacts();
  resize_for_overwrite(inner_colors_, seated_.size());
  resize_for_overwrite(border_colors_, seated_.size());
}

std::size_t ConstraintGraph::count_contacts(const WorldState& state) {
  // With no slop, a contact that has been pushed out in full is lost for the next step.
  const double solved_below = state.settings.overrides->soft_contacts
                                  ? std::numeric_limits<double>::infinity()
                                  : -state.settings.slop() / 50;
  // The passes that cannot be shared between threads read this short list, not the contacts.
  resize_for_overwrite(ends_, state.settings.detect_only ? 0 : state.contacts.size());
  parallel_chunks(state.settings.threads, ends_.size(), 1024, [&](Chunk chunk) {
    for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
      const Contact& contact = state.contacts[i];
      const bool solved = !contact.sensor && contact.separation() < solved_below;
      ends_[i] = {solved && contact.a_is_dynamic ? contact.body_a : no_index,
                  solved && contact.b_is_dynamic ? contact.body_b : no_index};
    }
  });

  resize_for_overwrite(places_, state.statuses.size());
  has_contact_.assign(state.statuses.size() / 64 + 1, 0);
  std::size_t contact_ends = 0;
  for (const Ends& ends : ends_)
    for (const Index body : {ends.a, ends.b}) {
      if (body == no_index) continue;
      places_[body] = {places_[body].seat * Seat{is_seated(body)} + 1, 0};
      has_contact_[body / 64] |= std::uint64_t{1} << body % 64;
      ++contact_ends;
    }
  return contact_ends;
}

void ConstraintGraph::seat_bodies(std::size_t contact_ends) {
  // The gap before each group keeps two threads off one cache line.
  constexpr Seat gap = 4;
  resize_for_overwrite(seated_, std::min(places_.size(), contact_ends) + (gap + 1) * (region_count_ + 1));
  Seat next = 0;
  std::size_t ends_seated = 0;
  std::size_t word = 0;
  std::uint64_t bits = has_contact_[0];
  for (std::uint32_t region = 0; region <= region_count_; ++region) {
    ContactGroup& group = groups_[region];
    group.still_seat = next + gap;
    next = group.still_seat + 1;
    const std::size_t before = ends_seated;
    for (const std::size_t share = std::min(contact_ends, contact_ends * (region + 1) / region_count_);
         ends_seated < share; bits &= bits - 1) {
      while (bits == 0) bits = has_contact_[++word];
      const auto body = static_cast<Index>(word * 64) + static_cast<Index>(std::countr_zero(bits));
      ends_seated += places_[body].seat;
      places_[body] = {next, region};
      seated_[next++] = body;
    }
    group.end_seat = next;
    resize_for_overwrite(group.links, region < region_count_ ? ends_seated - before : contact_ends / 8);
    group.links.clear();
  }
  seated_.resize(next);
}

void ConstraintGraph::link_contacts() {
  resize_for_overwrite(anchored_, ends_.size());
  anchored_.clear();
  for (Index contact = 0; contact < ends_.size(); ++contact) {
    const Ends ends = ends_[contact];
    if (ends.a != no_index && ends.b != no_index) {
      const Place a = places_[ends.a];
      const Place b = places_[ends.b];
      groups_[a.region == b.region ? a.region : region_count_].links.push_back({contact, a.seat, b.seat, 0});
    } else if (ends.a != ends.b) {
      const Place place = places_[std::min(ends.a, ends.b)];
      ContactGroup& group = groups_[place.region];
      group.links.push_back({contact, ends.a == no_index ? group.still_seat : place.seat,
                             ends.b == no_index ? group.still_seat : place.seat, 0});
      anchored_.push_back(contact);
    }
  }
}

void ConstraintGraph::pack(const WorldState& state, std::size_t index) {
  ContactGroup& group = groups_[index];
  Buffer<ColorsInUse>& used = index < region_count_ ? inner_colors_ : border_colors_;
  for (const ContactGroup::Link& link : group.links) used[link.a] = used[link.b] = {};

  std::vector<std::size_t>& next_place = group.color_places;
  next_place.assign(reused_colors, 0);
  for (ContactGroup::Link& link : group.links) {
    ColorsInUse& a = used[link.a];
    ColorsInUse& b = used[link.b];
    link.color = static_cast<std::uint32_t>(std::countr_one(a.bits | b.bits));
    if (link.color < reused_colors) [[likely]] {
      a.bits |= 1U << link.color;
      b.bits |= 1U << link.color;
    } else {
      link.color += std::max(a.beyond, b.beyond);
      a.beyond = b.beyond = link.color - reused_colors + 1;
      if (link.color == next_place.size()) next_place.push_back(0);
    }
    used[group.still_seat] = {};
    ++next_place[link.color];
  }

  constexpr std::size_t width = ContactBatch::width;
  std::size_t batch_count = 0;
  for (std::size_t& place : next_place)
    batch_count += chunk_count(std::exchange(place, batch_count * width), width);
  resize_for_overwrite(group.batches, batch_count);
  for (const ContactGroup::Link& link : group.links) {
    const std::size_t place = next_place[link.color]++;
    ContactBatch& batch = group.batches[place / width];
    if (place % width == 0) start_batch(batch, link.contact, group.still_seat);
    fill_lane(state, link, batch);
  }
}

void ConstraintGraph::store_impulses(WorldState& state, std::size_t group) const {
  for (const ContactBatch& batch : groups_[group].batches)
    for (std::uint32_t lane = 0; lane < batch.count; ++lane)
      for (std::size_t i = 0; i < 2; ++i) {
        ContactPoint& point = state.contacts[batch.contact[lane]].points[i];
        point.normal_impulse = batch.points[i].normal_impulse[lane];
        point.tangent_impulse = batch.points[i].tangent_impulse[lane];
        point.total_impulse = batch.points[i].total_impulse[lane];
      }
}

}  // namespace sat
