// Arranges the contacts so that threads and vector lanes can solve them without touching one body at once.
//
// Bodies with contacts are cut into *regions*: runs of storage order, and so compact in space. Each
// region's inner contacts are one task, with no hand-off between colours, and stay in one core's
// cache. The few contacts across regions form the *border*, solved after them on one thread. Within a
// group, contacts of one colour share no moving body, and are packed into batches. All this depends
// on the contacts alone, never on the number of threads.
#pragma once

#include "core/dynamics/solver_kernels.hpp"
#include "core/dynamics/state.hpp"

namespace sat {

// A *seat* is a place in the solver's arrays. Each group's first stands for all that cannot be moved.
using Seat = std::uint32_t;

struct alignas(64) ContactGroup {
  struct Link {
    Index contact;
    Seat a;
    Seat b;
    std::uint32_t color;
  };

  Seat still_seat = 0;
  Seat end_seat = 0;  // its bodies have the seats between these two
  Buffer<Link> links;
  Buffer<ContactBatch> batches;
};

class ConstraintGraph {
 public:
  // Seats the bodies, and gives each solid contact to a group.
  void partition(const WorldState& state, std::span<const Index> awake_bodies);
  // Colours one group and fills its batches. Different groups may be packed at once.
  void pack(const WorldState& state, std::size_t group);
  void store_impulses(WorldState& state, std::size_t group) const;

  std::size_t region_count() const { return region_count_; }
  // The regions, then the border.
  ContactGroup& group(std::size_t index) { return groups_[index]; }
  std::size_t seat_count() const { return seated_.size(); }
  Index body_in(Seat seat) const { return seated_[seat]; }
  bool is_seated(Index awake_body) const { return places_[awake_body].seat != 0; }

 private:
  struct Place {
    Seat seat : 25;  // while partitioning, first the body's count of contacts
    std::uint32_t region : 7;
  };

  void seat_bodies(std::span<const Index> awake_bodies, std::size_t contact_ends);

  std::vector<ContactGroup> groups_;
  std::size_t region_count_ = 0;
  Buffer<Place> places_;  // for each body; valid only for awake ones
  Buffer<Index> seated_;
  Buffer<ContactGroup::Link> solid_;    // with bodies in place of seats
  Buffer<std::uint32_t> inner_colors_;  // for each seat, a bit for each colour in use
  Buffer<std::uint32_t> border_colors_;
};

}  // namespace sat
