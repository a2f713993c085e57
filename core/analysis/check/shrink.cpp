#include "core/analysis/check/shrink.hpp"

#include <algorithm>

#include "core/geometry/decomposition/pieces.hpp"
#include "core/geometry/ring.hpp"

namespace sat::check {
namespace {

// Clutter is in rough bits of reading. Only the order of the costs matters: a curved or open shape, then a
// vertex, a shared vertex, a decimal place, a digit, and a minus sign.
double clutter_of_number(double value) {
  double clutter = std::log2(1 + std::abs(value)) + (value < 0 ? 0.7 : 0);
  double scaled = std::abs(value);
  for (int decimals = 0; decimals < 12 && std::abs(scaled - std::round(scaled)) > 1e-14 * scaled;
       ++decimals) {
    clutter += 8;
    scaled *= 10;
  }
  // 1000 reads more easily than 997.
  for (auto digits = static_cast<std::int64_t>(std::round(std::min(scaled, 1e15))); digits >= 10;
       digits /= 10)
    clutter += digits % 10 != 0 ? 2 : 0;
  return clutter;
}

// What programs trip over. A simpler example may lose these, and must gain none.
struct Oddities {
  bool broken = false;
  bool concave = false;
  std::size_t repeats = 0;
  std::size_t needless = 0;  // repeated or collinear vertices

  explicit Oddities(Shape shape) {
    const std::vector<Vec2*> points = points_of(shape);
    for (std::size_t i = 0; points.size() > 1 && i < points.size(); ++i)
      repeats += *points[i] == *points[(i + 1) % points.size()] ? 1U : 0U;
    const Decomposition parts = decompose(shape);
    const double* radius = radius_of(shape);
    concave = parts.concave();
    broken = parts.pieces.empty() || (radius != nullptr && *radius <= 0);
    if (const Polygon* polygon = filled_outline(shape); polygon != nullptr && !broken) {
      broken = parts.pieces[0].vertices.size() < 3;
      needless = polygon->vertices.size() -
                 (concave ? clean_ring(polygon->vertices) : parts.pieces[0].vertices).size();
    }
  }

  bool within(const Oddities& other) const {
    return !broken && (!concave || other.concave) && repeats <= other.repeats && needless <= other.needless;
  }
};

void add_redrawn_pairs(std::vector<Question>& list, const Question& question) {
  const Aabb bounds = question.bounds();
  const double size = bounds.longest_side();
  // On a coarse grid of whole numbers: from its own corner, or still about the origin.
  for (const double cells : {2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 20, 30, 50, 100, 300}) {
    list.push_back(snapped(rescaled(question, cells / size, bounds.min * (-cells / size)), 1));
    list.push_back(snapped(rescaled(question, cells / size), 1));
  }
  // At its own scale, which matters to a tolerance and to rounding.
  const double unit = std::pow(10, std::floor(std::log10(size)));
  const double distance_unit = std::pow(10, std::floor(std::log10(std::max(length(bounds.min), unit))));
  const Vec2 corner{std::trunc(bounds.min.x / distance_unit), std::trunc(bounds.min.y / distance_unit)};
  for (const double step : {unit, unit / 2, unit / 10, unit / 100, unit / 1000})
    for (const Vec2 offset : {Vec2{}, -bounds.min, corner * distance_unit - bounds.min,
                              Vec2{-bounds.min.x, 0}, Vec2{0, -bounds.min.y}})
      list.push_back(snapped(rescaled(question, 1, offset), step));
}

void add_trimmed_shapes(std::vector<Question>& list, const Question& question, Shape Question::* side) {
  const auto vertices_of = [](Shape& shape) -> Ring* {
    const std::vector<Ring*> rings = rings_of(shape);
    return rings.empty() ? nullptr : rings[0];
  };
  Shape shape = question.*side;
  const Ring* ring = vertices_of(shape);
  for (std::size_t i = 0; ring != nullptr && ring->size() > 3 && i < ring->size(); ++i) {
    Ring& trimmed = *vertices_of(list.emplace_back(question).*side);
    trimmed.erase(trimmed.begin() + static_cast<std::ptrdiff_t>(i));
  }
}

std::array<double, 7> plainer_than(double value) {
  return {0.0,
          std::trunc(value / 2) + 0.0,
          std::floor(value),
          std::ceil(value) + 0.0,
          std::round(value * 10) / 10 + 0.0,
          std::round(value / 10) * 10 + 0.0,
          std::round(value) - std::copysign(1.0, value)};
}

void add_nudged_shapes(std::vector<Question>& list, const Question& question, Shape Question::* side) {
  Shape shape = question.*side;
  const bool is_box = class_of(shape) == ShapeClass::box;
  for (const Vec2* point : points_of(shape))
    for (const int axis : {0, 1})
      for (const double value : plainer_than((*point)[axis])) {
        // A repeated vertex moves with its twin, and a box's corner with its side.
        for (Vec2* moved : points_of(list.emplace_back(question).*side))
          if (is_box ? (*moved)[axis] == (*point)[axis] : *moved == *point) (*moved)[axis] = value;
      }
  if (const double* radius = radius_of(shape))
    for (const double value : plainer_than(*radius)) *radius_of(list.emplace_back(question).*side) = value;
}

void add_nudged_travels(std::vector<Question>& list, const Question& question) {
  for (const int axis : {0, 1})
    for (const double value : plainer_than(question.travel[axis]))
      list.emplace_back(question).travel[axis] = value;
}

}  // namespace

double clutter_of(const Question& question) {
  Question pair = question;
  double clutter = clutter_of_number(question.travel.x) + clutter_of_number(question.travel.y);
  // A vertex that both shapes share looks like a clue, and is hard to make out in a picture.
  const std::vector<Vec2*> others = points_of(pair.b);
  for (const Vec2* point : points_of(pair.a))
    for (const Vec2* other : others) clutter += *point == *other ? 12 : 0;
  for (Shape shape : {question.a, question.b}) {
    // A polygon is the plainest shape to think about, though it has more numbers.
    if (filled_outline(shape) == nullptr) clutter += 500;
    for (const Vec2* point : points_of(shape))
      clutter += 100 + clutter_of_number(point->x) + clutter_of_number(point->y);
    if (const double* radius = radius_of(shape)) clutter += clutter_of_number(*radius);
  }
  return clutter;
}

std::vector<Question> simpler_questions(const Question& question) {
  std::vector<Question> list;
  add_redrawn_pairs(list, question);
  for (const auto side : {&Question::a, &Question::b}) {
    add_trimmed_shapes(list, question, side);
    add_nudged_shapes(list, question, side);
  }

  if (question.form != QueryForm::pair) add_nudged_travels(list, question);

  const double limit = clutter_of(question) - 1e-9;
  std::vector<std::pair<double, std::size_t>> order;
  for (std::size_t i = 0; i < list.size(); ++i)
    if (const double clutter = clutter_of(list[i]); clutter < limit) order.emplace_back(clutter, i);
  std::sort(order.begin(), order.end());

  const Oddities of_a(question.a);
  const Oddities of_b(question.b);
  const auto is_alike = [&](const Question& other) {
    const bool keeps_a = question.form == QueryForm::ray
                             ? *radius_of(other.a) == 0
                             : class_of(other.a) == class_of(question.a) && Oddities(other.a).within(of_a);
    return keeps_a && class_of(other.b) == class_of(question.b) && Oddities(other.b).within(of_b) &&
           (question.form == QueryForm::pair || is_fair_cast(other));
  };
  std::vector<Question> simpler;
  for (const auto& [clutter, i] : order)
    if ((simpler.empty() || simpler.back() != list[i]) && is_alike(list[i]))
      simpler.push_back(std::move(list[i]));
  return simpler;
}

}  // namespace sat::check
