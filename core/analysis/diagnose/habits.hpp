// What a recording shows of how each body is treated: which act as one-way platforms or lifts, and which
// pairings the engine ever reports.
#pragma once

#include <array>
#include <unordered_map>

#include "core/analysis/diagnose/contact_review.hpp"

namespace sat::diagnose {

// Engines decide by these alone whether to test a pair at all.
struct Pairing {
  BodyType first = BodyType::fixed;  // the sensor's, or else the more fixed
  BodyType second = BodyType::fixed;
  bool sensor = false;

  // "a static body and a kinematic one".
  std::string name() const;
  auto operator<=>(const Pairing&) const = default;
};

Pairing pairing_of(const FrameGeometry& geometry, const Touch& touch);

class Habits {
 public:
  void observe(const FrameGeometry& geometry, std::span<const ContactReview> reviews);

  bool is_reported(Pairing pairing) const { return reported_[index_of(pairing)]; }
  bool reports_anything() const { return reported_.any(); }
  // Nothing that came from above went through it, and it stopped nothing else.
  bool acts_one_way(std::uint64_t serial) const;
  bool was_landed_on(std::uint64_t serial) const { return record_of(serial).landed_on; }
  // It keeps to a course of its own, and scenery never stops it.
  bool is_lift(std::uint64_t serial) const;

 private:
  struct Record {
    bool landed_on = false;
    bool solid_all_round = false;  // it stopped something from below or beside, or let it in from above
    bool met_scenery = false;
    bool carries = false;
    bool swerved = false;
    bool turned_back = false;
    Vec2 course{};
  };

  static std::size_t index_of(Pairing pairing);
  Record record_of(std::uint64_t serial) const;
  Record& record_for(const FrameGeometry& geometry, std::uint32_t slot);
  void note_platform(const FrameGeometry& geometry, const ContactReview& review);
  void note_courses(const FrameGeometry& geometry);

  std::bitset<18> reported_;
  std::unordered_map<std::uint64_t, Record> records_;  // by serial, for bodies that are not dynamic
  Record overflow_;
};

}  // namespace sat::diagnose
