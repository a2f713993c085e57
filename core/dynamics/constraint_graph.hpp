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
  std::vector<std::size_t> color_places;  // scratch for packing
};

class ConstraintGraph {
 public:
  // Seats the bodies, and gives each solid contact to a group.
  void partition(const WorldState& state);
  // Colours one group and fills its batches. Different groups may be packed at once.
  void pack(const WorldState& state, std::size_t index);
  void store_impulses(WorldState& state, std::size_t group) const;

  std::size_t region_count() const { return region_count_; }
  // The regions, then the border.
  ContactGroup& group(std::size_t index) { return groups_[index]; }
  std::size_t seat_count() const { return seated_.size(); }
  Index body_in(Seat seat) const { return seated_[seat]; }
  bool is_seated(Index body) const { return (has_contact_[body / 64] >> body % 64 & 1U) != 0; }
  // The solid contacts that have one dynamic body.
  std::span<const Index> anchored_contacts() const { return anchored_; }

 private:
  struct Place {
    Seat seat : 25;  // while partitioning, first the body's count of contacts
    std::uint32_t region : 7;
  };

  struct Ends {
    Index a;  // a dynamic body, or no_index; both are that for a contact that is not solved
    Index b;
  };

  struct ColorsInUse {
    std::uint32_t bits;    // one for each of the first 32
    std::uint32_t beyond;  // how many of the further ones are closed to it
  };

  // Returns the sum of the bodies' counts of contacts.
  std::size_t count_contacts(const WorldState& state);
  void seat_bodies(std::size_t contact_ends);
  void link_contacts();

  std::vector<ContactGroup> groups_;
  std::size_t region_count_ = 0;
  std::vector<std::uint64_t> has_contact_;  // a bit for each body
  Buffer<Place> places_;                    // for each body; valid only for those with that bit
  Buffer<Index> seated_;
  Buffer<Ends> ends_;  // for each contact
  Buffer<Index> anchored_;
  Buffer<ColorsInUse> inner_colors_;  // for each seat
  Buffer<ColorsInUse> border_colors_;
};

}  // namespace sat
