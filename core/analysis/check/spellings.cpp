#include "core/analysis/check/spellings.hpp"

namespace sat {
namespace {

using Spellings = std::vector<Spelling>;

void add_axis_spellings(Spellings& list) {
  for (const Side side : {Side::b, Side::a})
    list.push_back({Fault::one_polygon_axes, [=](Habits& h) { h.ignored_edges = side; }});
  list.push_back({Fault::edge_as_axis, [](Habits& h) { h.edge_as_axis = true; }});
  list.push_back({Fault::missing_closing_edge, [](Habits& h) { h.skips_closing_edge = true; }});
  list.push_back({Fault::missing_circle_axis, [](Habits& h) { h.skips_circle_axis = true; }});
  list.push_back({Fault::missing_segment_axis, [](Habits& h) { h.skips_segment_axis = true; }});
  for (const auto way : {Habits::ZeroAxis::separates, Habits::ZeroAxis::wins})
    list.push_back({Fault::zero_length_edge, [=](Habits& h) { h.zero_axis = way; }});
  for (unsigned bits = 0; bits < 8; ++bits)
    list.push_back({Fault::unnormalized_axis, [=](Habits& h) {
                      h.long_axes = true;
                      h.scales_radii = (bits & 1U) == 0;
                      h.long_normal = (bits & 2U) != 0;
                      h.rescales_depth = (bits & 4U) != 0;
                    }});
  list.push_back({Fault::unnormalized_axis, [](Habits& h) { h.long_normal = true; }});
}

void add_sign_spellings(Spellings& list) {
  using enum Habits::Sign;
  list.push_back({Fault::flipped_normal, [](Habits& h) { h.flips_normal = true; }});
  for (const auto sign : {by_centroids, by_vertex_means, by_boxes})
    list.push_back({Fault::center_direction, [=](Habits& h) { h.sign = sign; }});
  for (unsigned bits = 0; bits < 8; ++bits)
    list.push_back({Fault::unoriented_normal, [=](Habits& h) {
                      h.sign = as_axis;
                      h.left_normals = (bits & 1U) != 0;
                      h.rewinds = (bits & 2U) != 0;
                      h.axis_from_vertex = (bits & 4U) != 0;
                    }});
  for (const auto way : {Habits::SameCenter::breaks_circles, Habits::SameCenter::breaks_all})
    list.push_back({Fault::coincident_centers, [=](Habits& h) { h.same_center = way; }});
}

void add_shadow_spellings(Spellings& list) {
  list.push_back({Fault::containment_overlap, [](Habits& h) { h.span = Habits::Span::min_less_max; }});
  // Only one end starts at 0 when a language's "least" number is its smallest positive one.
  for (const unsigned ends : {3U, 2U, 1U})
    list.push_back({Fault::projection_from_zero, [=](Habits& h) {
                      h.min_from_zero = (ends & 1U) != 0;
                      h.max_from_zero = (ends & 2U) != 0;
                    }});
  for (unsigned bits = 0; bits < 8; ++bits)
    list.push_back({Fault::winding, [=](Habits& h) {
                      h.assumes_clockwise = (bits & 1U) != 0;
                      h.one_sided =
                          (bits & 2U) != 0 ? Habits::OneSided::from_shadow : Habits::OneSided::from_edge;
                      h.spoils_only_verdict = (bits & 4U) != 0;
                    }});
  // The test looks both ways, but the normal is trusted to point out of its polygon.
  for (const bool left : {false, true})
    list.push_back({Fault::winding, [=](Habits& h) {
                      h.sign = Habits::Sign::as_owner_faces;
                      h.left_normals = left;
                    }});
}

void add_interval_spellings(Spellings& list) {
  for (const bool only_verdict : {false, true}) {
    const auto add = [&](const std::function<void(Habits&)>& mix, bool needs_numbers = false) {
      const auto apply = [=](Habits& h) {
        mix(h);
        h.spoils_only_verdict = only_verdict;
      };
      list.push_back({Fault::swapped_interval, apply, needs_numbers});
    };
    for (unsigned bits = 1; bits < 16; ++bits)
      add([bits](Habits& h) {
        for (unsigned i = 0; i < 4; ++i)
          if ((bits >> i & 1U) != 0) h.ends[i] = i % 2 == 0 ? Habits::End::min : Habits::End::max;
      });
    for (const auto way : {Habits::WayOut::forward, Habits::WayOut::backward})
      for (const bool left : {false, true})
        add([=](Habits& h) {
          h.way_out = way;
          h.left_normals = left;
        });
    if (only_verdict) continue;
    add([](Habits& h) { h.way_out = Habits::WayOut::longer; }, true);
    for (const auto span :
         {Habits::Span::min_less_min, Habits::Span::max_less_max, Habits::Span::max_less_min})
      add([=](Habits& h) { h.span = span; }, true);
  }
}

Spellings list_spellings() {
  Spellings list;
  add_axis_spellings(list);
  add_sign_spellings(list);
  add_shadow_spellings(list);
  for (const auto way : {Habits::Concave::by_hull, Habits::Concave::by_own_edges})
    list.push_back({Fault::concave_as_convex, [=](Habits& h) { h.concave = way; }});
  list.push_back(epsilon_spelling(habits_of(Fault::epsilon_too_large).epsilon_share, true));
  list.push_back({Fault::unrotated_normals, [](Habits& h) { h.unrotated_normals = true; }});
  list.push_back({Fault::scaled_normals, [](Habits& h) { h.unscaled_normals = true; }});
  list.push_back({Fault::transform_order, [](Habits& h) { h.translates_first = true; }});
  // Last, because some of these miss every pair, and so would fit any list of misses.
  add_interval_spellings(list);
  return list;
}

}  // namespace

Habits Spelling::alone() const {
  Habits habits;
  apply(habits);
  return habits;
}

const std::vector<Spelling>& usual_spellings() {
  static const Spellings list = list_spellings();
  return list;
}

Spelling epsilon_spelling(double epsilon, bool relative) {
  return {Fault::epsilon_too_large,
          [=](Habits& h) { (relative ? h.epsilon_share : h.epsilon_length) = epsilon; }};
}

}  // namespace sat
