// Mistakes in casting a ray, or sweeping a shape.
#include <fmt/format.h>

#include "core/faults/entries/mover_spellings.hpp"
#include "core/faults/entries/subjects.hpp"
#include "core/geometry/shape_class.hpp"
#include "core/geometry/shape_parts.hpp"

namespace sat::faults {
namespace {

Variant counting(bool behind, bool beyond, std::string values) {
  return {[=](Imitation& program) {
            program.cast.counts_behind = behind;
            program.cast.counts_beyond = beyond;
          },
          std::move(values)};
}

Entry ray_unbounded() {
  return {.name = "ray-unbounded",
          .site = Site::cast,
          .variants = {counting(false, true, "hits past the end count"),
                       counting(true, false, "hits behind the start count"),
                       counting(true, true, "hits count both behind the start and past the end"),
                       {[](Imitation& program) { program.cast.enters_behind = true; },
                        "from inside a shape, the hit is behind the start, where the ray's line entered"}},
          .demonstration = counting(true, true, "").apply};
}

bool runs_along_an_edge(const Query& query) {
  Shape shape = in_world(query.b);
  const std::vector<Vec2*> points = points_of(shape);
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec2 edge = *points[(i + 1) % points.size()] - *points[i];
    if (edge != Vec2{} && cross(edge, query.travel) == 0) return true;
  }
  return false;
}

Variant dropping_rays(std::string values, bool (*drops)(const Query&)) {
  const auto loses = [drops](const Observation& seen) {
    return !drops(seen.query) ? Loss::kept : seen.truth.inside ? Loss::either : Loss::lost;
  };
  return {[loses](Imitation& program) { program.losses.emplace_back(loses); }, std::move(values)};
}

Variant skipping_still_axes(bool hits_if_abreast, std::string values) {
  return {[=](Imitation& program) {
            program.cast.skips_still_axes = true;
            program.cast.hits_if_abreast = hits_if_abreast;
          },
          std::move(values)};
}

Variant skipping_all_but_approaches() {
  const auto apply = [](Imitation& program) {
    program.cast.skips_still_axes = program.cast.skips_receding_axes = program.cast.hits_if_abreast = true;
  };
  return {apply, "so does an axis along which the shapes move apart", 1};
}

template <QueryForm form>
bool tilt_the_travel(Query& query) {
  if (query.form != form || query.travel == Vec2{}) return false;
  if (query.travel.x != 0 && query.travel.y != 0 && !runs_along_an_edge(query)) return false;
  query.travel += left_perp(query.travel) / 256.0;
  return true;
}

Entry ray_parallel() {
  const std::string beside =
      "a ray that runs beside an edge, and parallel to it, counts as being within that edge";
  return {.name = "ray-parallel",
          .site = Site::cast,
          .only_form = QueryForm::ray,
          .variants = {dropping_rays(
                           "a ray along x or y hits nothing",
                           [](const Query& query) { return query.travel.x == 0 || query.travel.y == 0; }),
                       dropping_rays("a ray along y hits nothing",
                                     [](const Query& query) { return query.travel.x == 0; }),
                       dropping_rays("a ray along x hits nothing",
                                     [](const Query& query) { return query.travel.y == 0; }),
                       dropping_rays("a ray that is parallel to any edge of a shape misses all of it",
                                     runs_along_an_edge),
                       skipping_still_axes(false, beside), skipping_still_axes(true, beside)},
          .retests = {{"the ray is tilted by a quarter of a degree", tilt_the_travel<QueryForm::ray>}}};
}

Variant picking(CastOverrides::Pick pick, std::string values) {
  return {[pick](Imitation& program) { program.cast.pick = pick; }, std::move(values)};
}

// Code for boxes tries their sides in an order of its own.
void add_side_orders(std::vector<Variant>& variants) {
  constexpr std::array<std::string_view, 4> names{"-x", "+x", "-y", "+y"};
  const std::array<Vec2, 4> normals{Vec2{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
  std::array<std::size_t, 4> order{0, 1, 2, 3};
  do {
    variants.push_back({[=](Imitation& program) {
                          program.cast.pick = CastOverrides::Pick::by_side;
                          for (std::size_t i = 0; i < 4; ++i) program.cast.side_order[i] = normals[order[i]];
                        },
                        fmt::format("it reports the first side that is hit, in the order {}, {}, {}, {}",
                                    names[order[0]], names[order[1]], names[order[2]], names[order[3]]),
                        4});
  } while (std::next_permutation(order.begin(), order.end()));
}

// A recorded ray that meets several bodies.
Variant preferring(bool OtherHits::* others, std::string values) {
  const auto loses = [others](const Observation& seen) {
    return seen.recorded && seen.recorded->other_hits[0].*others ? Loss::lost : Loss::kept;
  };
  return {[loses](Imitation& program) { program.losses.emplace_back(loses); }, std::move(values)};
}

Entry ray_not_nearest() {
  using Pick = CastOverrides::Pick;
  return {.name = "ray-not-nearest",
          .site = Site::cast,
          .only_form = QueryForm::ray,
          .variants = {picking(Pick::first_edge, "it reports the first edge in the list that is hit"),
                       picking(Pick::last_edge, "it reports the last edge in the list that is hit"),
                       picking(Pick::farthest, "it reports the farthest hit"),
                       picking(Pick::nearest_to_origin,
                               "it reports the hit nearest to the origin, and not to the ray's start"),
                       preferring(&OtherHits::earlier, "it reports the first body in the list that is hit"),
                       preferring(&OtherHits::later, "it reports the last body in the list that is hit")},
          .suit = [](const Training& training) {
            std::vector<Variant> variants;
            if (class_of(training.wrong[0]->query.b.shape) == ShapeClass::box) add_side_orders(variants);
            return variants;
          }};
}

}  // namespace

std::vector<Entry> cast_faults() {
  return {ray_unbounded(),
          ray_parallel(),
          ray_not_nearest(),
          {.name = "sweep-still-axis",
           .site = Site::cast,
           .only_form = QueryForm::sweep,
           .variants = {skipping_still_axes(false, ""), skipping_still_axes(true, ""),
                        skipping_all_but_approaches()},
           .movers = movers_that_skip_still_axes()}};
}

}  // namespace sat::faults
