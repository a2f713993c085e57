#include "core/analysis/check/families.hpp"
#include "core/analysis/check/shape_maker.hpp"
#include "core/evidence/observation.hpp"
#include "core/geometry/random_shapes.hpp"

namespace sat::check {
namespace {

class CastMaker : ShapeMaker {
 public:
  CastMaker(Random& random, QueryForm form, ShapeClass mover, ShapeClass target)
      : ShapeMaker(random), random_(random), form_(form), mover_(mover), target_(target) {}

  Question make(Family family) {
    if (family == Family::whole_numbers) return with_whole_numbers();
    if (family == Family::touching) return along_a_segment();
    const Shape target = target_for(family);
    const Vec2 way = family == Family::parallel ? along_an_edge_of(target) : random_direction(random_);
    // It passes this point, which is in or beside the target.
    const Vec2 aim = random_point(random_, {}, form_ == QueryForm::ray ? 1 : 1.5);
    double lead = random_.uniform(1.5, 4);
    double reach = lead + random_.uniform(-0.5, 3);
    if (family == Family::inside) lead = 0;
    if (family == Family::behind) lead = -random_.uniform(1, 3);
    if (family == Family::short_of) reach = lead * random_.uniform(0.2, 1);
    // A whole number of steps keeps it exactly parallel.
    const Vec2 step = on_grid(way / 16.0);
    const Vec2 travel =
        family == Family::parallel ? way * std::ceil(reach / length(way)) : step * std::ceil(16 * reach);
    const Shape mover =
        form_ == QueryForm::ray ? Circle{{}, 0} : turned_if(family, mover_, between(0.2, 0.8));
    const Vec2 start = (family == Family::inside ? aim * 0.5 : aim) - unit_or(way, {}) * lead;
    return {shifted(mover, start), target, family, form_, travel};
  }

 private:
  Shape turned_if(Family family, ShapeClass kind, double size) {
    return family == Family::turned_boxes ? turned(kind, size) : convex(kind, size);
  }

  Shape target_for(Family family) {
    if (family == Family::concave) return dented();
    if (family == Family::holes) return framed();
    if (family == Family::chains) return Chain{dented().vertices, random_.chance(0.5)};
    return family == Family::thin ? convex(target_, 1, between(0.03, 0.08)) : turned_if(family, target_, 1);
  }

  Vec2 along_an_edge_of(Shape target) {
    const double sign = random_.chance(0.5) ? 1 : -1;
    const std::vector<Vec2*> points = points_of(target);
    if (target_ != ShapeClass::box && points.size() > 1 && random_.chance(0.4))
      return (*points[1] - *points[0]) * (sign / 4);
    return random_.chance(0.5) ? Vec2{sign / 8, 0} : Vec2{0, sign / 8};
  }

  Question along_a_segment() {
    const Vec2 way = on_grid(random_direction(random_));
    return {Circle{-way, 0}, Segment{{}, way}, Family::touching, form_, way * 3.0};
  }

  Question with_whole_numbers() {
    const auto point = [this](int most) {
      return Vec2{random_.integer(-most, most), random_.integer(-most, most)};
    };
    const Shape target = on_whole_numbers(target_);
    const Shape mover = form_ == QueryForm::ray ? Circle{random_.chance(0.2) ? Vec2{} : point(6), 0}
                                                : shifted(on_whole_numbers(mover_), point(6));
    const Vec2 toward = bounds_of(target).max - bounds_of(mover).max;
    Vec2 travel = (toward + point(3)) * static_cast<double>(random_.integer(1, 2));
    if (random_.chance(0.4)) travel[random_.integer(0, 1)] = 0;
    return {mover, target, Family::whole_numbers, form_, travel};
  }

  Random& random_;
  QueryForm form_;
  ShapeClass mover_;
  ShapeClass target_;
};

}  // namespace

double cast_family_weight(Family family, QueryForm form, ShapeClass target) {
  if (target == ShapeClass::chain) return family == Family::chains ? 1 : 0;
  switch (family) {
    case Family::random: return 5;
    case Family::parallel: return 3;
    case Family::whole_numbers:
    case Family::short_of:
    case Family::behind: return 1.5;
    case Family::inside: return form == QueryForm::ray && target != ShapeClass::segment ? 1.5 : 0;
    case Family::touching: return form == QueryForm::ray && target == ShapeClass::segment ? 0.5 : 0;
    case Family::thin: return target <= ShapeClass::polygon ? 1 : 0;
    case Family::concave:
    case Family::holes:
    case Family::turned_boxes: return target == ShapeClass::polygon ? 1 : 0;
    case Family::tiny:
    case Family::huge:
    case Family::far: return 0.5;
    default: return 0;
  }
}

Question make_family_cast(Random& random, Family family, QueryForm form, ShapeClass mover,
                          ShapeClass target) {
  for (;;) {
    const Question cast = CastMaker(random, form, mover, target).make(family);
    if (class_of(cast.b) != target || class_of(cast.a) != mover || !is_fair_cast(cast)) continue;
    if (family == Family::touching ||
        !true_cast(cast.query(), 0.02 * cast.size(), InsideRule::gives_exit).marginal)
      return cast;
  }
}

}  // namespace sat::check
