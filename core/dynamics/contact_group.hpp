// Contacts that one thread solves, sorted by colour: those of one colour share no moving body, and so can be
// the lanes of a batch.
#pragma once

#include "core/dynamics/solver_kernels.hpp"
#include "core/dynamics/state.hpp"

namespace sat {

// What batching needs to know of a contact, as bits.
namespace contact_traits {
inline constexpr std::uint8_t lone_point = 1;
inline constexpr std::uint8_t bouncy = 2;
inline constexpr std::uint8_t driven = 4;
}  // namespace contact_traits

struct alignas(64) ContactGroup {
  struct Link {
    Index contact;
    Seat a;
    Seat b;
    std::uint8_t traits;
    std::uint8_t color;
  };

  // Fills `plans` from `links`. `colors_in_use` is scratch, with a place for each seat.
  void plan_batches(std::span<std::uint32_t> colors_in_use);
  // Readies `batches` for the prepare pass.
  void start_batches(std::span<const Contact> contacts, std::span<const Twist> velocities);
  void store_impulses(std::span<Contact> contacts) const;

  Seat still_seat = 0;
  Seat end_seat = 0;  // its bodies have the seats between these two
  bool bouncy = false;
  Buffer<Link> links;
  Buffer<BatchPlan> plans;
  Buffer<ContactBatch> batches;
};

}  // namespace sat
