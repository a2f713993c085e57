// Mistakes by which a shape is tested somewhere else, or at another size, than it should be.
#include <fmt/format.h>

#include "core/faults/entries/number_search.hpp"
#include "core/geometry/ring.hpp"
#include "core/geometry/shape_class.hpp"
#include "core/geometry/shape_parts.hpp"
#include "core/narrow/separation.hpp"

namespace sat::faults {
namespace {

double typical_size(const Training& training) {
  std::vector<double> sizes;
  for (const Observation* seen : training.wrong) sizes.push_back(seen->size);
  std::sort(sizes.begin(), sizes.end());
  return sizes[sizes.size() / 2];
}

void shift_locally(PlacedShape& placed, Vec2 offset) { placed.shape = transformed(placed.shape, {offset}); }

std::function<void(PlacedShape&)> shifting_by_share(Vec2 share) {
  return [share](PlacedShape& placed) { shift_locally(placed, bounds_of(placed.shape).size() * share); };
}

std::string share_text(const Subject& subject, Vec2 share, const Training& training) {
  const std::string amount =
      fmt::format("{} {}", std::max(std::abs(share.x), std::abs(share.y)) == 1 ? "its whole" : "half its",
                  share.x == 0   ? "height"
                  : share.y == 0 ? "width"
                                 : "size");
  if (subject.size)
    return fmt::format("tested {} where it is: {}", displacement_text(*subject.size * share, training),
                       amount);
  const auto way = [](double along, char axis) {
    return along == 0 ? "" : fmt::format("{}{}", along > 0 ? '+' : '-', axis);
  };
  return fmt::format("tested {} away from where it is, toward {}{}{}", amount, way(share.x, 'x'),
                     share.x != 0 && share.y != 0 ? " and " : "", way(share.y, 'y'));
}

std::vector<Variant> usual_offsets(const Training& training) {
  std::vector<Variant> variants;
  for (const Subject& subject : subjects_in(training)) {
    for (const double sign : {1.0, -1.0}) {
      for (const Vec2 share : {Vec2{0.5, 0.5}, {0.5, -0.5}, {0, 0.5}, {0.5, 0}, {0, 1}, {1, 0}, {1, 1}})
        variants.push_back(misreading(subject, share_text(subject, share * sign, training),
                                      share == Vec2{0.5, 0.5} ? 1 : 3, shifting_by_share(share * sign)));
    }
    if (!is_recorded(training)) continue;
    // A round collider need not turn with its sprite.
    for (const Vec2 share : {Vec2{0.5, 0.5}, {-0.5, -0.5}})
      variants.push_back(
          misreading(subject, share_text(subject, share, training), 2, [share](PlacedShape& placed) {
            placed.transform.position += bounds_of(placed.shape).size() * placed.transform.scale * share;
          }));
    variants.push_back(
        misreading(subject, "tested at its body's position, without its own offset", 1.5,
                   [](PlacedShape& placed) { shift_locally(placed, -bounds_of(placed.shape).center()); }));
    variants.push_back(
        misreading(subject, "tested with its corner at its body's position, without its own offset", 1.5,
                   [](PlacedShape& placed) { shift_locally(placed, -bounds_of(placed.shape).min); }));
  }
  return variants;
}

Variant only_in_the_numbers(Variant variant) {
  variant.apply = [apply = variant.apply](Imitation& program) {
    apply(program);
    program.misreads_spare_the_verdict = true;
  };
  variant.values += ", for the normal and the depth only";
  return variant;
}

// An offset as large as the shapes leaves a search from 0 with no slope to follow. But the smallest pair
// that is wrongly called a hit must have been laid nearly centre on centre.
std::optional<Vec2> offset_by_smallest_phantom(const Training& training, const Subject& subject) {
  const Observation* smallest = nullptr;
  double least = HUGE_VAL;
  for (const Observation* seen : training.wrong) {
    const double span =
        bounds_of(in_world(seen->query.a)).longest_side() + bounds_of(in_world(seen->query.b)).longest_side();
    if (seen->mistake != Mistake::phantom || span >= least ||
        subject.includes(*seen, Side::a) == subject.includes(*seen, Side::b))
      continue;
    smallest = seen;
    least = span;
  }
  if (smallest == nullptr) return std::nullopt;
  return center_line(smallest->query) * (subject.includes(*smallest, Side::a) ? 1.0 : -1.0);
}

// A push between two circles tells where their centres were taken to be, if they still overlap there.
std::optional<Vec2> offset_by_largest_circles(const Training& training, const Subject& subject) {
  const Observation& seen = **std::ranges::max_element(training.wrong, {}, &Observation::size);
  const double* a = radius_of(seen.query.a.shape);
  const double* b = radius_of(seen.query.b.shape);
  if (seen.recorded || a == nullptr || b == nullptr || !seen.claim.normal || !seen.claim.depth)
    return std::nullopt;
  const Vec2 shift = *seen.claim.normal * (*a + *b - *seen.claim.depth) - center_line(seen.query);
  if (!std::isfinite(length(shift))) return std::nullopt;
  return subject.includes(seen, Side::b) ? shift : -shift;
}

std::vector<Variant> fitted_offsets(const Training& training) {
  std::vector<FittedPair> pairs = pairs_to_fit(training);
  // Programs often test for a hit in one place, and work out the push in another.
  const bool spares_verdicts = std::ranges::all_of(training.wrong, [](const Observation* seen) {
    return seen->claim.colliding && seen->truth.colliding && seen->claim.depth && !seen->recorded;
  });
  if (spares_verdicts)
    std::erase_if(pairs, [](const FittedPair& pair) { return !pair.seen->claim.colliding; });
  const Vec2 stride{typical_size(training) / 2};
  // The first subject is every shape, and moving both of a pair changes nothing.
  const std::vector<Subject> subjects = subjects_in(training);
  for (const Subject& subject : std::span(subjects).subspan(1)) {
    const auto gap_with = [&](const FittedPair& pair, Vec2 shift) {
      const auto pose = [&](Side side) { return Pose{subject.includes(*pair.seen, side) ? shift : Vec2{}}; };
      const double gap = separation_of(pair.a.view(), pose(Side::a), pair.b.view(), pose(Side::b)).gap;
      return spares_verdicts ? -std::abs(gap) : gap;
    };
    std::optional<Vec2> offset =
        fit_numbers(pairs, {}, stride, gap_with, offset_by_largest_circles(training, subject));
    if (const auto guess = offset ? std::nullopt : offset_by_smallest_phantom(training, subject))
      offset = fit_numbers(pairs, {}, stride, gap_with, guess);
    if (!offset) continue;
    // The other subjects would only say the same from the other side.
    const Variant moved = misreading(
        subject, fmt::format("tested {} where it is", displacement_text(*offset, training)),
        2 * fitted_number, [shift = *offset](PlacedShape& placed) { placed.transform.position += shift; });
    return {spares_verdicts ? only_in_the_numbers(moved) : moved};
  }
  return {};
}

// The point that stays where it is.
enum class Anchor : std::uint8_t { center, least_corner, greatest_corner, origin };
constexpr Names<4> names_of(Anchor) {
  return {"about its centre", "from its corner of least x and y", "from its corner of greatest x and y",
          "about its body's position"};
}

Vec2 anchor_in(const Aabb& box, Anchor anchor) {
  const std::array<Vec2, 4> points{box.center(), box.min, box.max, Vec2{}};
  return points[static_cast<std::size_t>(anchor)];
}

void scale_about(Shape& shape, Vec2 scale, Vec2 anchor) {
  shape = transformed(shape, {anchor - anchor * scale, 0, scale});
}

Variant scaling(const Subject& subject, Vec2 scale, Anchor anchor, double freedom) {
  const double factor = scale.x != 1 ? scale.x : scale.y;
  const std::string amount = factor == 2     ? "twice"
                             : factor == 0.5 ? "half"
                                             : fmt::format("{:.4g} times", factor);
  const char* measure = scale.x == scale.y ? "size" : scale.x != 1 ? "width" : "height";
  return misreading(subject, fmt::format("tested at {} its {}, {}", amount, measure, name_of(anchor)),
                    freedom, [=](PlacedShape& placed) {
                      if (scale.x == scale.y || radius_of(placed.shape) == nullptr)
                        scale_about(placed.shape, scale, anchor_in(bounds_of(placed.shape), anchor));
                    });
}

// As for boxes that are counted in pixels, where the last pixel is at x + width - 1.
Variant with_edges_moved(const Subject& subject, double near, double far) {
  const char* edges = near == 0 ? "edges of greatest x and y" : far == 0 ? "edges of least x and y" : "edges";
  return misreading(
      subject, fmt::format("tested with its {} one unit too far {}", edges, near + far > 0 ? "out" : "in"), 2,
      [=](PlacedShape& placed) {
        if (class_of(placed.shape) != ShapeClass::box) return;
        const Aabb box = bounds_of(placed.shape);
        for (Vec2* corner : points_of(placed.shape))
          for (const int axis : {0, 1}) (*corner)[axis] += (*corner)[axis] == box.max[axis] ? far : -near;
      });
}

std::vector<Variant> usual_sizes(const Training& training) {
  std::vector<Variant> variants;
  for (const Subject& subject : subjects_in(training)) {
    for (const double factor : {2.0, 0.5}) {
      for (const Anchor anchor : all_values<Anchor>())
        if (anchor != Anchor::origin || is_recorded(training))
          variants.push_back(scaling(subject, Vec2{factor}, anchor, anchor == Anchor::center ? 1 : 2));
      for (const Vec2 scale : {Vec2{factor, 1}, {1, factor}})
        variants.push_back(scaling(subject, scale, Anchor::center, 3));
    }
    variants.push_back(
        misreading(subject, "tested as a point at its centre, with no size", 2,
                   [](PlacedShape& placed) { placed.shape = Circle{bounds_of(placed.shape).center(), 0}; }));
    for (const Vec2 move : {Vec2{0, 1}, {0, -1}, {1, 0}, {-1, 0}})
      add_with_either_comparison(variants, with_edges_moved(subject, move.x, move.y));
  }
  if (is_recorded(training))
    variants.push_back(misreading(each_shape(), "tested without its body's scale", 0,
                                  [](PlacedShape& placed) { placed.transform.scale = {1, 1}; }));
  return variants;
}

std::vector<Variant> fitted_sizes(const Training& training) {
  const std::vector<FittedPair> pairs = pairs_to_fit(training);
  std::vector<Variant> variants;
  std::array<Convex, 2> scaled;
  for (const Subject& subject : subjects_in(training)) {
    for (const Anchor anchor : {Anchor::center, Anchor::least_corner}) {
      const auto factor = fit_numbers(pairs, {1, 0}, {0.4, 0}, [&](const FittedPair& pair, Vec2 numbers) {
        const double scale = std::max(numbers.x, 0.01);
        scaled = {pair.a, pair.b};
        for (const Side side : {Side::a, Side::b}) {
          if (!subject.includes(*pair.seen, side)) continue;
          Convex& piece = scaled[static_cast<std::size_t>(side)];
          const Vec2 still = anchor_in(PosedConvex{piece.view(), {}}.bounds(), anchor);
          for (Vec2& vertex : piece.vertices) vertex = still + (vertex - still) * scale;
          piece.radius *= scale;
        }
        return separation_of(scaled[0].view(), {}, scaled[1].view(), {}).gap;
      });
      // A few percent more is a skin, and many times more is some other mistake.
      if (factor && factor->x > 0.1 && factor->x < 5 && std::abs(factor->x - 1) > 0.07)
        variants.push_back(scaling(subject, Vec2{factor->x}, anchor, fitted_number + 1));
    }
  }
  return variants;
}

// What is cut to whole numbers.
enum class Cut : std::uint8_t {
  coordinates,
  corner_and_size,
  corner_and_half_size,
  corner,
  center,
  size,
  center_and_size,
  position
};
constexpr Names<8> names_of(Cut) {
  return {"every coordinate",    "its corner and size", "its corner and half its size",
          "its corner",          "its centre",          "its size",
          "its centre and size", "its position"};
}

void cut_shape(PlacedShape& placed, Cut cut, bool floors) {
  const auto whole = [floors](Vec2 v) {
    return floors ? Vec2{std::floor(v.x), std::floor(v.y)} : Vec2{std::trunc(v.x), std::trunc(v.y)};
  };
  if (cut == Cut::position) {
    placed.transform.position = whole(placed.transform.position);
    return;
  }
  placed = {in_world(placed), {}};
  Polygon* polygon = filled_outline(placed.shape);
  const bool was_convex = cut == Cut::coordinates && polygon != nullptr && as_convex_ring(polygon->vertices);
  const Aabb box = bounds_of(placed.shape);
  double* radius = radius_of(placed.shape);
  const bool cuts_size = cut != Cut::corner && cut != Cut::center;
  if (radius != nullptr && cuts_size) *radius = std::floor(*radius);
  const bool by_center = cut == Cut::center || cut == Cut::center_and_size || radius != nullptr;
  const Vec2 handle = by_center ? box.center() : box.min;
  const Vec2 moved = cut == Cut::size ? handle : whole(handle);
  const bool resizes = cuts_size && class_of(placed.shape) == ShapeClass::box;
  const double unit = cut == Cut::corner_and_half_size ? 2 : 1;
  const Vec2 size = resizes ? whole(box.size() / unit) * unit : box.size();
  const Vec2 least = by_center ? moved - size * 0.5 : moved;
  for (Vec2* point : points_of(placed.shape)) {
    if (cut == Cut::coordinates) {
      *point = whole(*point);
    } else if (resizes) {
      *point = least + Vec2{point->x == box.max.x ? size.x : 0, point->y == box.max.y ? size.y : 0};
    } else {
      *point += moved - handle;
    }
  }
  // The cut may dent it, and the program would still test it as convex.
  if (was_convex && !as_convex_ring(polygon->vertices)) polygon->vertices = convex_hull(polygon->vertices);
}

Variant cutting(const Subject& subject, Cut cut, bool floors) {
  return misreading(
      subject, fmt::format("tested with {} {} to whole numbers", name_of(cut), floors ? "floored" : "cut"), 2,
      [=](PlacedShape& placed) { cut_shape(placed, cut, floors); });
}

// A round shape is cut by its centre either way, and must not be said to be cut by its corner.
std::vector<Cut> cuts_for(const Subject& subject, const Training& training) {
  const bool has_corners = std::ranges::any_of(training.all, [&](const Observation* seen) {
    return std::ranges::any_of(std::array{Side::a, Side::b}, [&](Side side) {
      return subject.includes(*seen, side) && radius_of(seen->shape(side).shape) == nullptr;
    });
  });
  std::vector<Cut> cuts;
  for (const Cut cut : all_values<Cut>()) {
    const bool by_corner =
        cut == Cut::corner || cut == Cut::corner_and_size || cut == Cut::corner_and_half_size;
    if ((has_corners || !by_corner) && (cut != Cut::position || is_recorded(training))) cuts.push_back(cut);
  }
  return cuts;
}

std::vector<Variant> usual_cuts(const Training& training) {
  // The two ways differ only below 0.
  const bool has_negatives =
      std::any_of(training.all.begin(), training.all.end(), [](const Observation* seen) {
        const Vec2 least = bounds_of(in_world(seen->query.b)).min;
        return least.x < 0 || least.y < 0;
      });
  std::vector<Variant> variants;
  for (const Subject& subject : subjects_in(training)) {
    const std::vector<Cut> cuts = cuts_for(subject, training);
    for (const bool floors : {false, true})
      for (const Cut cut : cuts)
        if (!floors || (has_negatives && cut != Cut::size))
          add_with_either_comparison(variants, cutting(subject, cut, floors));
  }
  return variants;
}

}  // namespace

std::vector<Entry> collider_faults() {
  return {
      {.name = "collider-offset",
       .spoils_casts = true,
       .suit = usual_offsets,
       .search = fitted_offsets,
       .demonstration = misreading(only(Side::b), "", 0, shifting_by_share({0.5, 0.5})).apply},
      {.name = "collider-size",
       .spoils_casts = true,
       .suit = usual_sizes,
       .search = fitted_sizes,
       .demonstration = scaling(only(Side::b), {2, 2}, Anchor::center, 0).apply},
      {.name = "truncated-coordinates",
       .spoils_casts = true,
       .suit = usual_cuts,
       .demonstration = cutting(each_shape(), Cut::coordinates, false).apply},
  };
}

}  // namespace sat::faults
