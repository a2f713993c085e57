#include "core/dynamics/constraint_graph.hpp"

#include <atomic>
#include <bit>
#include <utility>

#include "core/support/parallel.hpp"

namespace sat {
namespace {

// A contact's lanes take about 120 bytes, so these fit the second-level cache of any core.
constexpr std::size_t contacts_per_bundle = 768;
constexpr std::size_t largest_bundled_island = 1024;
// Smaller regions put more in the border, and the first split is worth that sooner than the next.
constexpr std::size_t contacts_worth_two_threads = 1536;
constexpr std::size_t contacts_per_region = 2048;
constexpr std::size_t most_regions = 64;

std::uint32_t traits_of(const Contact& contact) {
  return (contact.count == 1 ? contact_traits::lone_point : 0U) |
         (contact.restitution > 0 ? contact_traits::bouncy : 0U) |
         (contact.driven ? contact_traits::driven : 0U);
}

}  // namespace

void ConstraintGraph::partition(const WorldState& state) {
  unchanged_ = !list_ends(state) && places_.size() == state.statuses.size() && !groups_.empty();
  if (unchanged_) return;
  list_bodies(state.statuses.size());
  bundled_ = form_bundles();
  if (!bundled_) form_regions();
  if (groups_.size() <= group_count_) groups_.resize(group_count_ + 1);
  seat_bodies();
  link_contacts();
  resize_for_overwrite(inner_colors_, seated_.size());
  resize_for_overwrite(border_colors_, seated_.size());
}

void ConstraintGraph::plan(ContactGroup& group) {
  if (!unchanged_) group.plan_batches(&group == border() ? border_colors_ : inner_colors_);
}

// The passes that cannot be shared between threads read this short list, not the contacts.
bool ConstraintGraph::list_ends(const WorldState& state) {
  // With no slop, a contact that has been pushed out in full is lost for the next step.
  const bool soft = state.settings.overrides->soft_contacts;
  const double solved_below = -state.settings.slop() / 50;
  const std::size_t count = state.settings.detect_only ? 0 : state.contacts.size();
  std::atomic<bool> changed = count != ends_.size();
  resize_for_overwrite(ends_, count);
  parallel_chunks(state.settings.threads, count, 1024, [&](Chunk chunk) {
    bool differs = changed;
    for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
      const Contact& contact = state.contacts[i];
      const bool solved = !contact.sensor && (soft || contact.separation() < solved_below);
      const Ends ends{solved && contact.a_is_dynamic ? contact.body_a : no_index,
                      solved && contact.b_is_dynamic ? contact.body_b : no_index, traits_of(contact)};
      differs = differs || ends != ends_[i];
      if (differs) ends_[i] = ends;
    }
    if (differs) changed = true;
  });
  return changed;
}

void ConstraintGraph::list_bodies(std::size_t body_count) {
  has_contact_.assign(body_count / 64 + 1, 0);
  std::size_t bouncy = 0;
  for (const Ends& ends : ends_) {
    for (const Index body : {ends.a, ends.b})
      if (body != no_index) has_contact_[body / 64] |= std::uint64_t{1} << body % 64;
    bouncy += std::size_t{(ends.traits & contact_traits::bouncy) != 0};
  }
  mixed_restitution_ = bouncy > 0 && bouncy < ends_.size();

  resize_for_overwrite(places_, body_count);
  resize_for_overwrite(touched_, std::min(body_count, 2 * ends_.size()));
  std::size_t count = 0;
  for (Index word = 0; word < has_contact_.size(); ++word)
    for (std::uint64_t bits = has_contact_[word]; bits != 0; bits &= bits - 1) {
      const Index body = word * 64 + static_cast<Index>(std::countr_zero(bits));
      places_[body] = {0, body};
      touched_[count++] = body;
    }
  touched_.resize(count);
}

// Union-find, in which an island's head is its first body.
bool ConstraintGraph::form_bundles() {
  if (ends_.size() < contacts_worth_two_threads) {
    for (const Index body : touched_) places_[body].group = 0;
    group_count_ = 1;
    return true;
  }
  const auto head_of = [&](Index body) {
    for (; places_[body].group != body; body = places_[body].group)
      places_[body].group = places_[places_[body].group].group;
    return body;
  };
  for (const Ends& ends : ends_) {
    if (ends.a == ends.b) continue;
    const Index one = head_of(std::min(ends.a, ends.b));
    const Index other = std::max(ends.a, ends.b) == no_index ? one : head_of(std::max(ends.a, ends.b));
    Place& head = places_[std::min(one, other)];
    Place& joined = places_[std::max(one, other)];
    head.seat += 1 + (one == other ? 0 : joined.seat);
    joined.group = head.group;
    if (head.seat > largest_bundled_island) return false;
  }

  std::uint32_t bundle = 0;
  std::size_t held = 0;
  for (const Index body : touched_) {
    Place& place = places_[body];
    const bool is_head = place.group == body;
    if (held >= contacts_per_bundle && is_head) {
      ++bundle;
      held = 0;
    }
    held += is_head ? place.seat : 0;
    // A parent comes before its child, and so has its bundle by now.
    place.group = is_head ? bundle : places_[place.group].group;
  }
  group_count_ = bundle + 1;
  return true;
}

// Contacts are in the order of their later bodies, so equal runs of them give equal regions.
void ConstraintGraph::form_regions() {
  group_count_ = std::bit_floor(std::clamp<std::size_t>(ends_.size() / contacts_per_region, 2, most_regions));
  auto body = touched_.begin();
  for (std::uint32_t region = 0; region < group_count_; ++region) {
    const auto later = std::span(ends_).subspan(ends_.size() * (region + 1) / group_count_);
    const auto next = std::ranges::find_if(later, [](const Ends& ends) { return ends.a != no_index; });
    for (; body != touched_.end() && (next == later.end() || *body < next->a); ++body)
      places_[*body].group = region;
  }
}

void ConstraintGraph::seat_bodies() {
  // The gap before each group keeps two threads off one cache line, also in the arrays of colours.
  constexpr Seat gap = 16;
  const std::span<ContactGroup> groups = std::span(groups_).first(group_count_ + 1);
  for (ContactGroup& group : groups) group.end_seat = 0;
  for (const Index body : touched_) ++groups_[places_[body].group].end_seat;
  Seat next = 0;
  for (ContactGroup& group : groups) {
    group.still_seat = next + gap;
    next = group.still_seat + 1 + std::exchange(group.end_seat, group.still_seat + 1);
    group.links.clear();
  }
  resize_for_overwrite(seated_, next);
  for (const Index body : touched_) {
    Place& place = places_[body];
    place.seat = groups_[place.group].end_seat++;
    seated_[place.seat] = body;
  }
}

void ConstraintGraph::link_contacts() {
  anchored_.clear();
  for (Index contact = 0; contact < ends_.size(); ++contact) {
    const Ends ends = ends_[contact];
    const auto traits = static_cast<std::uint8_t>(ends.traits);
    if (ends.a != no_index && ends.b != no_index) {
      const Place a = places_[ends.a];
      const Place b = places_[ends.b];
      groups_[a.group == b.group ? a.group : group_count_].links.push_back(
          {contact, a.seat, b.seat, traits, 0});
    } else if (ends.a != ends.b) {
      const Place place = places_[std::min(ends.a, ends.b)];
      ContactGroup& group = groups_[place.group];
      group.links.push_back({contact, ends.a == no_index ? group.still_seat : place.seat,
                             ends.b == no_index ? group.still_seat : place.seat, traits, 0});
      anchored_.push_back(contact);
    }
  }
}

}  // namespace sat
