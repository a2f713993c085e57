// What is wrong on its face, with no model needed: a contact that the layers forbid, a contact point that is
// nowhere near, and a collider that does not fit its sprite.
#pragma once

#include <map>

#include "core/analysis/diagnose/contact_review.hpp"
#include "core/evidence/body_sample.hpp"

namespace sat::diagnose {

struct Oddity {
  std::string kind;
  FramePlace place;
  BodySample a;
  BodySample b;
  Vec2 at{};
  std::string what;  // completes "In frame 3, ..."
  std::string pattern;
  std::uint64_t count = 0;
};

// How a body's collider differs from its sprite, as a clause. Empty if it fits, or there is no sprite.
std::string sprite_misfit(const RecordedBody& body, bool y_down);

// How far outside a body's bounds a contact's point may fairly lie.
double point_slack(const FrameGeometry& geometry, const Touch& touch);

class OddityFinder {
 public:
  void observe(const FrameGeometry& geometry, FramePlace place, std::span<const ContactReview> reviews);
  std::vector<Oddity> oddities() const;

 private:
  struct Points {
    std::optional<Oddity> first;
    std::uint64_t judged = 0;
    std::array<std::uint64_t, 7> guesses{};  // how many each of the usual slips would account for
  };

  void check_layers(const FrameGeometry& geometry, FramePlace place, const ContactReview& review);
  void check_points(const FrameGeometry& geometry, FramePlace place, const ContactReview& review);
  void check_sprites(const FrameGeometry& geometry, FramePlace place);

  std::optional<Oddity> filtered_;
  std::uint64_t filtered_one_sidedly_ = 0;
  Points off_both_;
  Points off_one_;
  std::optional<Oddity> sprite_;
  struct Checked {
    std::shared_ptr<const BodyDef> definition;
    Aabb sprite;
    std::uint64_t misfit_serial = 0;
  };
  std::vector<Checked> sprites_checked_;  // by slot
};

}  // namespace sat::diagnose
