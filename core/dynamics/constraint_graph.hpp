// Shares the contacts out between threads, so that no two touch one body at once. There are two ways.
//
// Where all islands are small, a group is a *bundle* of whole islands. It needs nothing from any other, so
// it goes through all the sub-steps at once, in one core's cache.
//
// Otherwise bodies are cut into *regions*: runs of storage order, and so compact in space. Each region's
// inner contacts are a group. The few contacts across regions form the *border*, solved after them on one
// thread, in every pass.
//
// All this depends on the contacts alone, never on the number of threads.
#pragma once

#include "core/dynamics/contact_group.hpp"

namespace sat {

class ConstraintGraph {
 public:
  // Seats the bodies, and gives each solid contact to a group.
  void partition(const WorldState& state);
  // Once after partition(), for each group and the border. Different ones may be planned at once.
  void plan(ContactGroup& group);

  std::span<ContactGroup> groups() { return std::span(groups_).first(group_count_); }
  // Null for bundles.
  ContactGroup* border() { return bundled_ ? nullptr : &groups_[group_count_]; }
  std::size_t seat_count() const { return seated_.size(); }
  Index body_in(Seat seat) const { return seated_[seat]; }
  bool is_seated(Index body) const { return (has_contact_[body / 64] >> body % 64 & 1U) != 0; }
  // Whether some contacts bounce and some do not.
  bool has_mixed_restitution() const { return mixed_restitution_; }
  // The solid contacts that have one dynamic body.
  std::span<const Index> anchored_contacts() const { return anchored_; }

 private:
  struct Place {
    Seat seat;            // while partitioning, first the contacts of the island that it heads
    std::uint32_t group;  // and the body's parent in its island
  };

  struct Ends {
    Index a;  // a dynamic body, or no_index; both are that for a contact that is not solved
    Index b;
    std::uint32_t traits;

    bool operator==(const Ends&) const = default;
  };

  // Returns whether they differ from the last step's.
  bool list_ends(const WorldState& state);
  void list_bodies(std::size_t body_count);
  // Each gives every body a group. The first gives up at an island that is too large.
  bool form_bundles();
  void form_regions();
  void seat_bodies();
  void link_contacts();

  std::vector<ContactGroup> groups_;
  std::size_t group_count_ = 0;
  bool bundled_ = true;
  bool unchanged_ = false;  // so the last step's groups and plans still serve
  bool mixed_restitution_ = false;
  Buffer<Ends> ends_;                       // for each contact
  std::vector<std::uint64_t> has_contact_;  // a bit for each body
  Buffer<Index> touched_;                   // the bodies with that bit, in order
  Buffer<Place> places_;                    // for each body; valid only for those
  Buffer<Index> seated_;
  Buffer<Index> anchored_;
  Buffer<std::uint32_t> inner_colors_;  // for each seat
  Buffer<std::uint32_t> border_colors_;
};

}  // namespace sat
