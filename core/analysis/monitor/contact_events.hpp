// What changed among the contacts from one frame to the next.
#pragma once

#include <span>
#include <vector>

#include "core/analysis/monitor/breakpoint.hpp"
#include "core/analysis/monitor/frame_view.hpp"

namespace sat::monitor {

using EventSink = FunctionRef<void(const BreakEvent&)>;

double normal_impulse_of(const ContactView& contact);

// The solver halts a body just short of another, so a contact that it pushed on counts too.
bool is_touching(const ContactView& contact);

// Pairs that overlap by more than the limit. Sensors are meant to, and are left out.
void find_deep_contacts(const FrameView& view, double limit, EventSink sink);

class ContactHistory {
 public:
  void clear() { present_.clear(); }
  // Makes this the present frame, and the last one the previous. With `only`, which is sorted, it
  // keeps just the contacts of those bodies.
  void advance(const FrameView& view, std::span<const BodyId> only);

  void find_begun(EventSink sink) const;
  void find_ended(const World& world, EventSink sink) const;
  void find_flipped(double degrees, EventSink sink) const;

 private:
  struct Touch {
    BodyId a;  // the lesser id
    BodyId b;
    Vec2 normal{};
    Vec2 at{};
    double depth = 0;
    bool sensor = false;
  };
  using Run = std::span<const Touch>;  // all of one pair's

  static bool before(const Touch& x, const Touch& y) { return x.a != y.a ? x.a < y.a : x.b < y.b; }
  // Each pair of either frame. One of the runs may be empty.
  void visit_pairs(FunctionRef<void(Run previous, Run present)> visit) const;

  std::vector<Touch> previous_;  // sorted by pair
  std::vector<Touch> present_;
};

}  // namespace sat::monitor
