// Holds one frame's recorded contacts against the truth.
#pragma once

#include <vector>

#include "core/analysis/diagnose/frame_geometry.hpp"
#include "core/evidence/contact_sample.hpp"

namespace sat::diagnose {

struct ContactReview {
  enum class Seam : std::uint8_t {
    none,
    excused,    // the true contact is buried, and the engine dropped or bent it
    suspected,  // a buried edge may have pushed: only the motion that follows can tell
    ghost,      // a buried edge gave the normal
  };

  Touch touch;  // from A to B as the engine had them; at a suspected or ghost seam, from the scenery
  Claim claim;
  Mistake mistake = Mistake::none;
  Seam seam = Seam::none;
  bool reported = false;  // the engine listed it, so it is known which was its A
  bool decisive = false;  // no other shapes of the two bodies can have given the claim

  ContactReview reversed() const;
};

bool is_wrong(const ContactReview& review);

// One for each distinct contact that the engine listed, and one for each near pair that it did not.
// None for a frame that makes no claim.
std::vector<ContactReview> review_contacts(const FrameGeometry& geometry);

}  // namespace sat::diagnose
