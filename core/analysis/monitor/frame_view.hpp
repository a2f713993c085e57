// What breakpoints and watches read: one frame of our own world, or of another engine's recording.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "core/analysis/diagnose/movement/retrace.hpp"
#include "core/dynamics/world.hpp"

namespace sat::monitor {

struct FrameView {
  const World& world;  // with its contacts detected
  std::uint64_t frame = 0;

  // A recording's velocities may be absent, so speeds are then taken from the poses.
  bool recorded = false;
  std::optional<std::span<const ContactView>> claimed;  // replaces the world's own contacts
  std::span<const BodyId> teleported;
  std::span<const diagnose::movement::Episode> episodes;  // that the diagnosis of a recording has found

  void visit_contacts(FunctionRef<void(const ContactView&)> visit) const {
    if (!claimed) return world.visit_contacts(visit);
    for (const ContactView& contact : *claimed) visit(contact);
  }
};

}  // namespace sat::monitor
