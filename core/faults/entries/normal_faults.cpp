// Mistakes in which way the normal points.
#include "core/faults/entries/entry.hpp"
#include "core/faults/entries/ring_measures.hpp"

namespace sat::faults {
namespace {

Variant signed_by(Vec2 RingMeasures::* center) {
  return {[=](PairOverrides& test) {
    test.sign.replace([=](AxisAnswer& answer, const auto& winner) {
      const double ahead =
          dot(measure_ring(winner.pair.b.vertices).*center - measure_ring(winner.pair.a.vertices).*center,
              winner.unit);
      answer.normal = ahead < 0 ? -winner.unit : winner.unit;
      answer.sign_is_moot = std::abs(ahead) <= winner.tie;
    });
  }};
}

Entry center_direction() {
  return {.name = "center-direction",
          .variants = {signed_by(&RingMeasures::centroid), signed_by(&RingMeasures::mean),
                       signed_by(&RingMeasures::box_center)}};
}

// The sign that an axis happens to have depends on three choices that are otherwise harmless: which
// perpendicular is taken, whether outlines are first made counter-clockwise, and which way a circle's axis
// runs.
Variant keeping_the_sign(bool left_normals, bool rewinds, bool from_vertex_to_center) {
  return {[=](PairOverrides& test) {
    test.sign.replace([](AxisAnswer& answer, const auto& winner) { answer = {winner.unit, answer.depth}; });
    test.left_normals = left_normals;
    if (rewinds)
      test.edge_axis.append([](auto& axis, const auto& pair) {
        if (measure_ring(pair.owner(axis).vertices).area < 0) axis.direction = -axis.direction;
      });
    if (from_vertex_to_center)
      test.other_axis.append([](auto& axis, const auto&) {
        if (axis.kind == AxisKind::nearest_vertex) axis.direction = -axis.direction;
      });
  }};
}

Fit is_reversed(const ContactSample& contact) {
  return exactly_if(contact.mistake == Mistake::wrong_normal &&
                    is_fair_normal(contact.a.posed(), contact.b.posed(), contact.truth,
                                   -*contact.claim.normal, contact.tolerance));
}

Entry unoriented_normal() {
  Entry entry{.name = "unoriented-normal"};
  for (const bool from_vertex : {false, true})
    for (const bool rewinds : {false, true})
      for (const bool left : {false, true})
        entry.variants.push_back(keeping_the_sign(left, rewinds, from_vertex));
  entry.diagnose.signatures = [](auto, const auto&) {
    // Every mistake of sign fits this, so any replay that says which normals are reversed must beat it.
    return std::vector<Signature>{{0.85, is_reversed}};
  };
  return entry;
}

void flip_normal(PairOverrides& test) {
  test.answer.append([](AxisAnswer& answer, const auto&) { answer.normal = -answer.normal; });
}

Entry flipped_normal() {
  return {.name = "flipped-normal",
          .variants = {{flip_normal}},
          .check = {.reverses_normals = true, .advice = "If that is its convention, pass --normal b_to_a."},
          .diagnose = {.advice =
                           R"(If B to A is the engine's convention, put "normal": "b_to_a" in the header.)"}};
}

}  // namespace

std::vector<Entry> normal_faults() { return {center_direction(), unoriented_normal(), flipped_normal()}; }

}  // namespace sat::faults
