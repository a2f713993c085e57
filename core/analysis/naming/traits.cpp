#include "core/analysis/naming/traits.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/analysis/naming/viewpoint_traits.hpp"
#include "core/geometry/ring.hpp"
#include "core/geometry/shape_parts.hpp"

namespace sat::naming {
namespace {

using Traits = std::vector<Trait>;
using Part = Facts::Part;

bool any_point(const Facts& facts, bool (*test)(Vec2)) {
  for (Shape shape : {facts.a.shape, facts.b.shape})
    for (const Vec2* point : points_of(shape))
      if (test(*point)) return true;
  return false;
}

void add_number_traits(Traits& traits) {
  const auto add = [&](const char* text, bool (*test)(Vec2)) {
    traits.push_back({text, [test](const Facts& f) { return any_point(f, test); }});
  };
  add("some x is negative", [](Vec2 p) { return p.x < 0; });
  add("some y is negative", [](Vec2 p) { return p.y < 0; });
  add("some coordinate is negative", [](Vec2 p) { return p.x < 0 || p.y < 0; });
  add("some coordinate is not a whole number",
      [](Vec2 p) { return p.x != std::floor(p.x) || p.y != std::floor(p.y); });
  add("some coordinate is exactly 0", [](Vec2 p) { return p.x == 0 || p.y == 0; });
  for (const double slope : {1.0, -1.0})
    traits.push_back({fmt::format("a segment has dx = {}dy", slope > 0 ? "" : "-"), [slope](const Facts& f) {
                        return std::ranges::any_of(std::array{f.a, f.b}, [slope](Part part) {
                          const std::vector<Vec2*> ends = points_of(part.shape);
                          return ends.size() == 2 &&
                                 ends[1]->x - ends[0]->x == slope * (ends[1]->y - ends[0]->y);
                        });
                      }});
  traits.push_back({"a shape is concave", [](const Facts& f) { return f.seen->truth.concave; }});
  traits.push_back({"a vertex is repeated", [](const Facts& f) {
                      return std::ranges::any_of(std::array{&f.a, &f.b}, [](const Part* part) {
                        const Polygon* polygon = filled_outline(part->shape);
                        return polygon != nullptr &&
                               (polygon->vertices.front() == polygon->vertices.back() ||
                                std::ranges::adjacent_find(polygon->vertices) != polygon->vertices.end());
                      });
                    }});
}

// As when two boxes stand on one floor. A chain of < and > can leave that case out.
bool shadows_share_an_end(const Facts& facts) {
  const Polygon* a = filled_outline(facts.a.shape);
  const Polygon* b = filled_outline(facts.b.shape);
  if (a == nullptr || b == nullptr) return false;
  for (const Ring* ring : {&a->vertices, &b->vertices}) {
    for (std::size_t i = 0; i < ring->size(); ++i) {
      const Vec2 axis = right_perp((*ring)[(i + 1) % ring->size()] - (*ring)[i]);
      const Projection<double> one = project<double>(a->vertices, 0, axis);
      const Projection<double> other = project<double>(b->vertices, 0, axis);
      if (axis != Vec2{} && (one.min == other.min || one.max == other.max)) return true;
    }
  }
  return false;
}

void add_pair_traits(Traits& traits) {
  traits.push_back(
      {"on some axis, their shadows start or end at exactly the same place", shadows_share_an_end});
  for (const int axis : {0, 1}) {
    const auto overlaps = [axis](const Facts& f) { return f.a.box.intersection(f.b.box).size()[axis] > 0; };
    traits.push_back({fmt::format("they overlap on {}", "xy"[axis]), overlaps});
    traits.push_back({fmt::format("they are apart on {}", "xy"[axis]), std::not_fn(overlaps)});
    traits.push_back({fmt::format("the true normal lies along {}", "xy"[axis]),
                      [axis](const Facts& f) { return std::abs(f.seen->truth.normal[1 - axis]) < 1e-9; }});
    traits.push_back({fmt::format("their centres have the same {}", "xy"[axis]),
                      [axis](const Facts& f) { return f.a.box.center()[axis] == f.b.box.center()[axis]; }});
  }
  traits.push_back(
      {"their centres are equal", [](const Facts& f) { return f.a.box.center() == f.b.box.center(); }});
  traits.push_back(
      {"their bounding boxes overlap", [](const Facts& f) { return f.a.box.overlaps(f.b.box); }});
  traits.push_back({"the true normal is slanted", [](const Facts& f) {
                      return std::abs(f.seen->truth.normal.x * f.seen->truth.normal.y) > 1e-9;
                    }});
  traits.push_back({"one shape is wholly inside the other",
                    [](const Facts& f) { return lies_within(f.a, f.b) || lies_within(f.b, f.a); }});
  traits.push_back({"no corner of either is inside the other",
                    [](const Facts& f) { return !has_a_corner_in(f.a, f.b) && !has_a_corner_in(f.b, f.a); }});
  traits.push_back({"they touch exactly", [](const Facts& f) { return f.seen->truth.marginal; }});
}

bool crosses_the_line_of_an_edge(const Facts& facts) {
  const Vec2 start = facts.a.box.center();
  for (const Ring* ring : rings_of(facts.b.shape)) {
    for (std::size_t i = 0; i < ring->size(); ++i) {
      const Vec2 edge = (*ring)[(i + 1) % ring->size()] - (*ring)[i];
      const double from = cross(edge, start - (*ring)[i]);
      const double toward = cross(edge, facts.seen->query.travel);
      if (from * (facts.seen->query.endless ? toward : from + toward) < 0) return true;
    }
  }
  return false;
}

void add_cast_traits(Traits& traits, const std::string& mover) {
  traits.push_back(
      {mover + " crosses the line through one of the shape's edges", crosses_the_line_of_an_edge});
  for (const int axis : {0, 1}) {
    for (const double sign : {-1.0, 1.0}) {
      traits.push_back({fmt::format("{} runs toward {}{}", mover, sign > 0 ? '+' : '-', "xy"[axis]),
                        [=](const Facts& f) { return f.seen->query.travel[axis] * sign > 0; }});
      traits.push_back(
          {fmt::format("the face that is hit looks toward {}{}", sign > 0 ? '+' : '-', "xy"[axis]),
           [=](const Facts& f) {
             return f.seen->truth.colliding &&
                    f.seen->truth.normal[axis] * sign * (f.seen->query.form == QueryForm::ray ? 1 : -1) >
                        1 - 1e-9;
           }});
    }
    traits.push_back({fmt::format("{} runs along {}", mover, "xy"[axis]),
                      [=](const Facts& f) { return f.seen->query.travel[1 - axis] == 0; }});
    traits.push_back(
        {fmt::format("{} runs more along {} than across it", mover, "xy"[axis]), [=](const Facts& f) {
           return std::abs(f.seen->query.travel[axis]) > std::abs(f.seen->query.travel[1 - axis]);
         }});
  }
  const auto is_level = [](const Facts& f) { return f.seen->query.travel.x * f.seen->query.travel.y == 0; };
  traits.push_back({mover + " runs along x or y", is_level});
  traits.push_back({mover + " is slanted", std::not_fn(is_level)});
  const auto starts_inside = [](const Facts& f) { return f.seen->truth.inside; };
  traits.push_back({mover + " starts inside the shape", starts_inside});
  traits.push_back({mover + " starts outside the shape", std::not_fn(starts_inside)});
  const auto ends_inside = [](const Facts& f) {
    return pair_collides({f.a.shape, {f.seen->query.travel}}, {f.b.shape, {}});
  };
  traits.push_back({mover + " ends inside the shape", ends_inside});
  traits.push_back({mover + " ends outside the shape", std::not_fn(ends_inside)});
  traits.push_back({"the shape lies behind the start", [](const Facts& f) {
                      return dot(f.b.box.center() - f.a.box.center(), f.seen->query.travel) < 0;
                    }});
  traits.push_back({mover + " would hit if it went on", [](const Facts& f) {
                      Query endless = f.seen->query;
                      endless.travel *= 1e3;
                      return true_cast(endless, 0, InsideRule::hits_at_start).colliding;
                    }});
  traits.push_back({mover + " starts at x = 0 or y = 0",
                    [](const Facts& f) { return f.a.box.min.x * f.a.box.min.y == 0; }});
}

void add_recorded_traits(Traits& traits, const Facts& example) {
  const Circumstances& first = *example.seen->recorded;
  for (const BodySample* body : {first.a, first.b}) {
    if (body == nullptr) continue;
    const auto has = [](const Facts& f, const std::function<bool(const BodySample&)>& test) {
      const Circumstances& there = *f.seen->recorded;
      return (there.a != nullptr && test(*there.a)) || test(*there.b);
    };
    traits.push_back({"one of them is " + body->name(), [has, serial = body->serial](const Facts& f) {
                        return has(f, [&](const BodySample& b) { return b.serial == serial; });
                      }});
    traits.push_back(
        {fmt::format("one of them is {}", name_of(body->type())), [has, type = body->type()](const Facts& f) {
           return has(f, [&](const BodySample& b) { return b.type() == type; });
         }});
  }
  traits.push_back({"one of them is a sensor", [](const Facts& f) {
                      const Circumstances& there = *f.seen->recorded;
                      return (there.a != nullptr && there.a->solid->definition->sensor) ||
                             there.b->solid->definition->sensor;
                    }});
  const std::uint32_t layer = first.b->solid->definition->filter.layer;
  if (first.a == nullptr)
    traits.push_back({fmt::format("the body's layer is {}", layer), [layer](const Facts& f) {
                        return f.seen->recorded->b->solid->definition->filter.layer == layer;
                      }});
  if (first.a != nullptr)  // as when a loop over pairs starts one too late
    traits.push_back({"they are next to each other in the list of bodies", [](const Facts& f) {
                        const auto [earlier, later] =
                            std::minmax(f.seen->recorded->a->slot, f.seen->recorded->b->slot);
                        return later == earlier + 1;
                      }});
  traits.push_back({"a body is turned", [](const Facts& f) {
                      return f.seen->query.a.transform.angle != 0 || f.seen->query.b.transform.angle != 0;
                    }});
  traits.push_back({"a body is scaled", [](const Facts& f) {
                      return f.seen->query.a.transform.scale != Vec2{1, 1} ||
                             f.seen->query.b.transform.scale != Vec2{1, 1};
                    }});
  traits.push_back({"one of them has another contact in that frame", [](const Facts& f) {
                      return std::ranges::any_of(f.seen->recorded->other_hits,
                                                 [](OtherHits hits) { return hits.earlier || hits.later; });
                    }});
}

// A limit above all of the wrong cases' values, and one below. `words` has a {} for "under 3" or "over 3".
void add_limits(Traits& traits, std::span<const Facts> wrong, std::string_view words,
                double (*measure)(const Facts&), bool is_count = false) {
  std::vector<double> values;
  for (const Facts& facts : wrong) values.push_back(measure(facts));
  const auto [least, most] = std::ranges::minmax(values);
  const auto step = [is_count](double value) {
    return is_count ? 1 : std::pow(10, std::floor(std::log10(value)) - 1);
  };
  if (most > 0) {
    const double limit = (std::floor(most / step(most)) + 1) * step(most);
    traits.push_back({fmt::format(fmt::runtime(words), fmt::format("under {:g}", limit)),
                      [=](const Facts& f) { return measure(f) < limit; }, true});
  }
  if (least > 0) {
    const double limit = (std::ceil(least / step(least)) - 1) * step(least);
    traits.push_back({fmt::format(fmt::runtime(words), fmt::format("over {:g}", limit)),
                      [=](const Facts& f) { return measure(f) > limit; }, true});
  }
}

void add_fitted_traits(Traits& traits, std::span<const Facts> wrong) {
  const Observation& example = *wrong[0].seen;
  if (example.query.form != QueryForm::pair) {
    add_limits(traits, wrong, "the cast is {} long",
               [](const Facts& f) { return length(f.seen->query.travel); });
    add_limits(traits, wrong, "the true fraction is {}",
               [](const Facts& f) { return f.seen->truth.fraction; });
  } else if (example.truth.colliding) {
    add_limits(traits, wrong, "the true depth is {}", [](const Facts& f) { return f.seen->truth.depth; });
    add_limits(traits, wrong, "the true depth is {} of the smaller shape's size",
               [](const Facts& f) { return f.seen->truth.depth / f.seen->size; });
  }
  if (!example.truth.colliding) {
    add_limits(traits, wrong, "the gap is {}", [](const Facts& f) { return f.seen->truth.distance; });
    add_limits(traits, wrong, "the gap is {} of the smaller shape's size",
               [](const Facts& f) { return f.seen->truth.distance / f.seen->size; });
  }
  add_limits(traits, wrong, "the smaller shape is {} across", [](const Facts& f) { return f.seen->size; });
  add_limits(traits, wrong, "they are {} from the origin",
             [](const Facts& f) { return length(f.b.box.center()); });
  add_limits(
      traits, wrong, "the longer outline has {} vertices",
      [](const Facts& f) {
        const auto count = [](const Part& part) {
          return rings_of(part.shape).empty() ? 0 : rings_of(part.shape)[0]->size();
        };
        return static_cast<double>(std::max(count(f.a), count(f.b)));
      },
      true);
  if (example.recorded)
    add_limits(
        traits, wrong, "the frame is {}",
        [](const Facts& f) { return static_cast<double>(f.seen->recorded->place.number); }, true);
}

}  // namespace

std::vector<Trait> traits_for(std::span<const Facts> wrong) {
  const Facts& example = wrong[0];
  const QueryForm form = example.seen->query.form;
  Traits traits;
  if (form != QueryForm::pair) add_cast_traits(traits, form == QueryForm::ray ? "the ray" : "the sweep");
  add_viewpoint_traits(traits, wrong);
  if (form != QueryForm::ray) add_pair_traits(traits);
  if (example.seen->recorded) add_recorded_traits(traits, example);
  add_number_traits(traits);
  add_fitted_traits(traits, wrong);
  return traits;
}

}  // namespace sat::naming
