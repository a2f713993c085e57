// Innocent readings of a contact that is wrong as recorded. One frame can only say that a reading would
// fit. Whether it holds is decided over the whole recording, in acquittal.hpp.
#pragma once

#include <bitset>
#include <span>
#include <vector>

#include "core/analysis/diagnose/contact_review.hpp"

namespace sat::diagnose {

// Completes "That is no mistake: ...".
std::string_view excuse_in_words(Excuse excuse);

class ExcuseFinder {
 public:
  // Give it each frame in turn. Some excuses need the frame before.
  void mark(const FrameGeometry& geometry, std::span<ContactReview> reviews);

 private:
  // What is kept of a review for one frame.
  struct Memory {
    SlotPair bodies;  // sorted
    bool reported = false;
    bool sound = false;  // right, or reused from a contact that was
    bool passing = false;
    std::optional<Vec2> normal;
  };

  const Memory* memory_of(const FrameGeometry& geometry, const ContactReview& review) const;
  Excuses excuses_for(const FrameGeometry& geometry, const ContactReview& review,
                      std::span<const ContactReview> reviews) const;
  bool passes_one_way(const FrameGeometry& geometry, const ContactReview& review) const;
  bool is_pushed_clear(const FrameGeometry& geometry, const ContactReview& review,
                       std::span<const ContactReview> reviews) const;
  double pushes_on(const FrameGeometry& geometry, const ContactReview& review,
                   std::span<const ContactReview> reviews) const;
  std::span<const std::pair<std::uint32_t, std::uint32_t>> listed_for(std::uint32_t slot) const;

  std::vector<Memory> before_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> listed_;  // slots, and their reported reviews
};

// The pair as a platform and what meets it, in that order, if one of the two can be a platform.
std::optional<Touch> as_platform_and_mover(const FrameGeometry& geometry, const Touch& touch);

}  // namespace sat::diagnose
