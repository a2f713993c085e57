// Holds one frame's recorded contacts against the truth.
#pragma once

#include <bitset>
#include <vector>

#include "core/analysis/diagnose/frames/frame_geometry.hpp"
#include "core/evidence/observation.hpp"

namespace sat::diagnose {

// Why a contact that is wrong as recorded may be right all the same. See excuses.hpp.
enum class Excuse : std::uint8_t {
  one_way,
  lift,
  pushed_clear,
  entry_face,
  reused,
  other_poses,
  moved_first,
  skin
};
inline constexpr std::size_t excuse_count = 8;
using Excuses = std::bitset<excuse_count>;

inline Excuses only(Excuse excuse) { return Excuses().set(static_cast<std::size_t>(excuse)); }
inline bool has(Excuses excuses, Excuse excuse) { return excuses[static_cast<std::size_t>(excuse)]; }

// To within 2%, which covers a normal that was printed with two decimals.
inline bool is_unit(Vec2 v) { return std::abs(length(v) - 1) < 0.02; }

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
  bool reported = false;    // the engine listed it, so it is known which was its A
  bool decisive = false;    // no other shapes of the two bodies can have given the claim
  bool filtered = false;    // it is listed, though the layers forbid it
  bool biased = false;      // its normal passes only as that of a face that is a few percent worse
  std::size_t contact = 0;  // its place in the frame's list, if it is reported
  Excuses excuses;
  std::array<OtherHits, 2> other_hits;

  ContactReview reversed() const;
};

bool is_wrong(const ContactReview& review);

// One for each distinct contact that the engine listed, then one for each near pair that it did not, both in
// the order of their bodies. None for a frame that makes no claim.
std::vector<ContactReview> review_contacts(const FrameGeometry& geometry);

}  // namespace sat::diagnose
