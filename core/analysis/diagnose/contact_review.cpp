#include "core/analysis/diagnose/contact_review.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "core/analysis/diagnose/seams.hpp"
#include "core/analysis/naming/innocence.hpp"
#include "core/geometry/shape_parts.hpp"

namespace sat::diagnose {
namespace {

using naming::face_bias;

// The cosine of about a degree.
constexpr double same_direction = 0.9998;

// Whether a recorded normal is a unit vector and as good as the true one, give or take a tie and a bias.
bool is_fair_normal(const PosedConvex& a, const PosedConvex& b, const Separation& truth, Vec2 normal,
                    double tolerance, double bias) {
  if (!is_unit(normal)) return false;
  const Vec2 unit = normal / length(normal);
  if (dot(unit, truth.normal) > same_direction) return true;
  return overlap_along(a, b, unit) <= std::max(-truth.gap, 0.0) * (1 + bias) + 3 * tolerance;
}

// How deep `other` is under the wall's face, counting only what lies between the face's ends. An
// engine that clips its contact points to the face reports this, where it is less than the depth.
double clipped_depth(const PosedConvex& wall, const PosedConvex& other, Vec2 normal) {
  const Segment face = wall.face(normal);
  const double width = length(face.b - face.a);
  if (width == 0) return HUGE_VAL;
  const Vec2 along = (face.b - face.a) / width;
  const auto vertex = [&](std::size_t i) {
    const Vec2 offset = other.pose.apply(other.shape.vertices[i % other.shape.vertices.size()]) - face.a;
    return Vec2{dot(offset, along), other.shape.radius - dot(offset, normal)};
  };
  double deepest = -HUGE_VAL;
  for (std::size_t i = 0; i < other.shape.vertices.size(); ++i) {
    const Vec2 p = vertex(i);
    const Vec2 q = vertex(i + 1);
    if (p.x >= 0 && p.x <= width) deepest = std::max(deepest, p.y);
    for (const double side : {0.0, width})
      if ((p.x < side) != (q.x < side))
        deepest = std::max(deepest, p.y + (q.y - p.y) * (side - p.x) / (q.x - p.x));
  }
  return std::abs(deepest) == HUGE_VAL ? HUGE_VAL : deepest;
}

bool is_fair_depth(const PosedConvex& a, const PosedConvex& b, const Touch& touch, const Claim& claim,
                   double tolerance) {
  const double depth = -touch.truth.gap;
  if (!claim.depth || std::abs(*claim.depth - std::max(depth, 0.0)) <= tolerance) return true;
  const Vec2 normal = claim.normal ? unit_or(*claim.normal, Vec2{}) : touch.truth.normal;
  const double most = std::max(depth, claim.normal ? overlap_along(a, b, normal) : depth * (1 + face_bias));
  const double least = std::min({depth, clipped_depth(a, b, normal), clipped_depth(b, a, -normal)});
  return *claim.depth >= least - tolerance && *claim.depth <= most + tolerance;
}

Mistake mistake_in(const FrameGeometry& geometry, const Touch& touch, const Claim& claim) {
  const double tolerance = geometry.tolerance_of(touch);
  const PosedConvex a = geometry.posed(touch.a);
  const PosedConvex b = geometry.posed(touch.b);
  if (claim.depth && *claim.depth < 0 && touch.truth.gap > -tolerance) {
    // A speculative contact says no more than that there is a gap, at least along its normal.
    const bool understated = claim.normal && is_unit(*claim.normal) &&
                             *claim.depth > (1 - face_bias) * overlap_along(a, b, *claim.normal) + tolerance;
    return understated ? Mistake::wrong_depth : Mistake::none;
  }
  if (touch.truth.gap > tolerance) return Mistake::phantom;
  if (geometry.part_of(touch.a).concave || geometry.part_of(touch.b).concave) return Mistake::none;
  // A one-way shape pushes toward its solid side, however short another way out may be.
  if (geometry.one_way_of(touch.a) || geometry.one_way_of(touch.b)) return Mistake::none;
  if (geometry.is_sensor(touch.a) || geometry.is_sensor(touch.b)) {
    // Nothing responds to a sensor, so engines leave its numbers at zero.
    if (claim.normal.value_or(Vec2{}) == Vec2{} && claim.depth.value_or(0) == 0) return Mistake::none;
  }
  if (claim.normal && !is_fair_normal(a, b, touch.truth, *claim.normal, tolerance, face_bias))
    return Mistake::wrong_normal;
  return is_fair_depth(a, b, touch, claim, tolerance) ? Mistake::none : Mistake::wrong_depth;
}

int badness_of(Mistake mistake) {
  return mistake == Mistake::none           ? 0
         : mistake == Mistake::wrong_depth  ? 1
         : mistake == Mistake::wrong_normal ? 2
                                            : 3;
}

bool is_one_shape_pair(const FrameGeometry& geometry, std::span<const Touch> touches) {
  return std::all_of(touches.begin(), touches.end(), [&](const Touch& touch) {
    return geometry.shape_of(touch.a) == geometry.shape_of(touches[0].a) &&
           geometry.shape_of(touch.b) == geometry.shape_of(touches[0].b);
  });
}

// In a frame. Where the recording does not show the step, it is taken to run at 60 Hz.
Vec2 velocity_of(const FrameGeometry& geometry, std::uint32_t slot) {
  return geometry.body(slot).step.value_or(geometry.frame().bodies[slot].velocity.value_or(Vec2{}) / 60.0);
}

// For a contact that is right for its two pieces alone.
void look_for_ghost(const FrameGeometry& geometry, ContactReview& review) {
  const bool turned = geometry.type_of(review.touch.a.slot) > geometry.type_of(review.touch.b.slot);
  const Touch touch = turned ? review.touch.reversed() : review.touch;
  const Vec2 normal = review.claim.normal ? *review.claim.normal * (turned ? -1.0 : 1.0) : touch.truth.normal;
  const BodyDef& scenery = *geometry.body(touch.a.slot).solid->definition;
  const bool concave_polygon = geometry.part_of(touch.a).concave &&
                               filled_outline(scenery.shapes[geometry.shape_of(touch.a)].shape) != nullptr;
  if (!is_unit(normal) || !is_ghost_normal(geometry, touch, normal)) return;
  const double closing =
      dot(velocity_of(geometry, touch.a.slot) - velocity_of(geometry, touch.b.slot), normal);
  const double tolerance = geometry.tolerance_of(touch) - geometry.traits().margin;
  const bool pushes = -touch.truth.gap > tolerance || (touch.truth.gap < 0 && closing > tolerance);
  const bool certain =
      review.claim.normal && review.claim.depth.value_or(0) >= 0 && pushes && !concave_polygon &&
      geometry.type_of(touch.b.slot) == BodyType::dynamic;  // a kinematic body may ignore its contacts
  review.seam = certain ? ContactReview::Seam::ghost : ContactReview::Seam::suspected;
  review.touch = touch;
  if (review.claim.normal) review.claim.normal = normal;
}

std::optional<ContactReview> review_claim(const FrameGeometry& geometry, const RecordedContact& contact) {
  if (const auto& a = geometry.body(contact.bodies.a).solid; !a || a->self_intersecting) return std::nullopt;
  if (const auto& b = geometry.body(contact.bodies.b).solid; !b || b->self_intersecting) return std::nullopt;
  const std::vector<Touch> touches = geometry.touches_of(contact);
  if (touches.empty()) return std::nullopt;
  const Claim claim{true, contact.normal, contact.depth};

  // The claim is held against whichever pieces it suits best.
  std::optional<ContactReview> best;
  const auto rank = [&](const ContactReview& review) {
    const double agreement = claim.normal ? dot(*claim.normal, review.touch.truth.normal) : 0;
    const bool meets = review.touch.truth.gap <= geometry.tolerance_of(review.touch);
    return std::tuple(badness_of(review.mistake), !meets, !(agreement > same_direction),
                      review.touch.truth.gap);
  };
  for (const Touch& touch : touches) {
    const ContactReview review{touch, claim, mistake_in(geometry, touch, claim)};
    if (!best || rank(review) < rank(*best)) best = review;
  }
  best->reported = true;
  best->decisive = is_one_shape_pair(geometry, touches);
  best->contact = static_cast<std::size_t>(&contact - geometry.frame().contacts.data());
  best->filtered = std::ranges::none_of(touches, [&](const Touch& touch) {
    return filters_meet(geometry.filter_of(touch.a), geometry.filter_of(touch.b), geometry.traits().filter);
  });
  if (best->mistake == Mistake::none) {
    const Touch& touch = best->touch;
    best->biased = claim.normal && touch.truth.gap < 0 && is_unit(*claim.normal) &&
                   !geometry.part_of(touch.a).concave && !geometry.part_of(touch.b).concave &&
                   !is_fair_normal(geometry.posed(touch.a), geometry.posed(touch.b), touch.truth,
                                   *claim.normal, geometry.tolerance_of(touch), 0);
    look_for_ghost(geometry, *best);
    return best;
  }
  const auto bent = [&](const Touch& touch) {
    const double reach = geometry.tolerance_of(touch) + 4 * geometry.traits().margin;
    return touch.truth.gap <= reach && is_at_seam(geometry, touch);
  };
  if ((!claim.normal || is_unit(*claim.normal)) && std::any_of(touches.begin(), touches.end(), bent)) {
    best->mistake = Mistake::none;
    best->seam = ContactReview::Seam::excused;
  }
  return best;
}

std::optional<ContactReview> review_silence(const FrameGeometry& geometry, std::span<const Touch> touches) {
  std::optional<ContactReview> worst;
  const auto rank = [](const ContactReview& r) {
    return std::pair(r.mistake == Mistake::none, r.touch.truth.gap);
  };
  for (const Touch& touch : touches) {
    ContactReview review{touch};
    // Whether a one-way platform should have stopped it depends on the way it came. That is judged as
    // movement.
    const bool is_one_way = geometry.one_way_of(touch.a) || geometry.one_way_of(touch.b);
    if (touch.truth.gap < -geometry.tolerance_of(touch) && !is_one_way) {
      if (is_at_seam(geometry, touch)) {
        review.seam = ContactReview::Seam::excused;
      } else {
        review.mistake = Mistake::missed;
      }
    }
    if (!worst || rank(review) < rank(*worst)) worst = review;
  }
  if (worst) worst->decisive = true;
  return worst;
}

// An engine may list a contact once for each of its points, or from each side. The deepest speaks for all.
bool is_echo_of(const RecordedContact& echo, const RecordedContact& contact) {
  const bool turned = echo.bodies != contact.bodies;
  if (echo.shape_a != (turned ? contact.shape_b : contact.shape_a)) return false;
  if (echo.shape_b != (turned ? contact.shape_a : contact.shape_b)) return false;
  if (!echo.normal || !contact.normal) return true;
  return dot(*echo.normal, *contact.normal) * (turned ? -1 : 1) >
         same_direction * dot(*echo.normal, *echo.normal);
}

void add_other_hits(const FrameGeometry& geometry, std::span<const SlotPair> reported,
                    std::span<ContactReview> reviews) {
  // For each body, the first and the last of those with which it has a listed contact.
  struct Partners {
    std::uint64_t first = UINT64_MAX;
    std::uint64_t last = 0;
    std::uint64_t first_with_sensors = UINT64_MAX;
    std::uint64_t first_after_itself = UINT64_MAX;
  };
  std::vector<Partners> partners(geometry.frame().bodies.size());
  for (const SlotPair pair : reported) {
    for (const auto& [slot, other] : {pair, SlotPair{pair.b, pair.a}}) {
      const FrameGeometry::Body& body = geometry.body(other);
      Partners& own = partners[slot];
      own.first_with_sensors = std::min(own.first_with_sensors, body.serial);
      if (!body.solid || body.solid->definition->sensor) continue;
      own.first = std::min(own.first, body.serial);
      own.last = std::max(own.last, body.serial);
      if (body.serial > geometry.body(slot).serial)
        own.first_after_itself = std::min(own.first_after_itself, body.serial);
    }
  }
  const auto besides = [&](PieceRef piece, PieceRef other) {
    const std::uint64_t serial = geometry.body(other.slot).serial;
    const Partners& own = partners[piece.slot];
    const bool is_solid = !geometry.is_sensor(other);
    return OtherHits{is_solid && own.first < serial, is_solid && own.last > serial,
                     own.first_with_sensors < serial, is_solid && own.first_after_itself < serial};
  };
  for (ContactReview& review : reviews)
    review.other_hits = {besides(review.touch.a, review.touch.b), besides(review.touch.b, review.touch.a)};
}

}  // namespace

ContactReview ContactReview::reversed() const {
  ContactReview review = *this;
  review.touch = touch.reversed();
  std::swap(review.other_hits[0], review.other_hits[1]);
  if (claim.normal) review.claim.normal = -*claim.normal;
  return review;
}

bool is_wrong(const ContactReview& review) {
  return review.mistake != Mistake::none || review.seam == ContactReview::Seam::ghost || review.filtered;
}

std::vector<ContactReview> review_contacts(const FrameGeometry& geometry) {
  const RecordedFrame& frame = geometry.frame();
  if (!frame.claims_contacts) return {};
  std::vector<const RecordedContact*> claims;
  claims.reserve(frame.contacts.size());
  for (const RecordedContact& contact : frame.contacts) claims.push_back(&contact);
  const auto order = [](const RecordedContact* contact) {
    const double depth = contact->depth.value_or(0);
    return std::pair(contact->bodies.sorted(), std::isnan(depth) ? 0 : -depth);
  };
  std::stable_sort(claims.begin(), claims.end(),
                   [&](const auto* x, const auto* y) { return order(x) < order(y); });

  std::vector<ContactReview> reviews;
  std::vector<SlotPair> reported;
  std::vector<const RecordedContact*> distinct;  // of the present pair
  for (const RecordedContact* claim : claims) {
    if (reported.empty() || reported.back() != claim->bodies.sorted()) {
      reported.push_back(claim->bodies.sorted());
      distinct.clear();
    }
    if (std::any_of(distinct.begin(), distinct.end(),
                    [&](const auto* kept) { return is_echo_of(*claim, *kept); }))
      continue;
    distinct.push_back(claim);
    if (const auto review = review_claim(geometry, *claim)) reviews.push_back(*review);
  }

  for (std::span<const Touch> rest = geometry.touches(); !rest.empty();) {
    std::size_t count = 1;
    while (count < rest.size() && rest[count].bodies() == rest[0].bodies()) ++count;
    if (!std::binary_search(reported.begin(), reported.end(), rest[0].bodies()))
      if (const auto review = review_silence(geometry, rest.first(count))) reviews.push_back(*review);
    rest = rest.subspan(count);
  }
  if (!reviews.empty()) add_other_hits(geometry, reported, reviews);
  return reviews;
}

}  // namespace sat::diagnose
