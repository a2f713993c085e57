#include "core/analysis/check/questions.hpp"

#include <algorithm>

#include "core/analysis/check/families.hpp"
#include "core/geometry/ring.hpp"

namespace sat::check {
namespace {

std::vector<PairFamily> family_rota(const QuestionOptions& options) {
  using enum PairFamily;
  std::vector<PairFamily> rota{random,
                               near,
                               contained,
                               lopsided,
                               boxes,
                               thin,
                               touching,
                               concentric,
                               repeated_vertex,
                               collinear_vertex,
                               collinear_segments,
                               corners,
                               mixed,
                               tiny,
                               huge,
                               far,
                               beyond_range,
                               random,
                               near,
                               lopsided,
                               mixed};
  if (options.concave) rota.push_back(concave);
  if (options.chains) rota.push_back(chains);
  if (options.holes) rota.push_back(holes);
  return rota;
}

// Most pairs are wound alike, as one game's shapes are. One polygon in ten goes the other way.
void wind_pair(Random& random, Question& question) {
  const bool clockwise = random.chance(0.5);
  for (Shape* shape : {&question.a, &question.b}) {
    Polygon* polygon = filled_outline(*shape);
    if (polygon != nullptr && clockwise != random.chance(0.1))
      std::reverse(polygon->vertices.begin(), polygon->vertices.end());
  }
}

// A whole-numbered point whose larger coordinate is between the two bounds.
Vec2 distant_point(Random& random, double low, double high) {
  const double reach = low * std::pow(high / low, std::sqrt(random.uniform(0, 1)));
  const auto signed_part = [&](double part) { return std::floor(part) * (random.chance(0.5) ? 1 : -1); };
  const Vec2 point{signed_part(reach), signed_part(reach * random.uniform(0.3, 1))};
  return random.chance(0.5) ? point : Vec2{point.y, point.x};
}

// Powers of two, and whole multiples of them, keep the numbers exact.
Question put_in_world(Random& random, const Question& question, double range) {
  const Vec2 nearby = random.chance(0.4) ? Vec2{} : Vec2{random.integer(-4, 4), random.integer(-4, 4)};
  // At this size a 32-bit float is good enough up to 1e4 from the origin, and not much further.
  constexpr double far_unit = 16;
  switch (question.family) {
    case PairFamily::tiny: return rescaled(question, 0x1p-6, nearby * 0x1p-6);
    case PairFamily::huge: return rescaled(question, 1024, nearby * 256.0);
    case PairFamily::far: {
      const double limit = std::max(range - 4 * far_unit, 1.0);
      return rescaled(question, far_unit, distant_point(random, limit / 8, limit));
    }
    case PairFamily::beyond_range:
      return rescaled(question, far_unit,
                      distant_point(random, std::max(2 * range, 1e5), std::max(10 * range, 1e7)));
    default: break;
  }
  const double unit = std::array{1.0, 1.0, 4.0, 32.0}[static_cast<std::size_t>(random.integer(0, 3))];
  return rescaled(question, unit, nearby * unit);
}

}  // namespace

std::vector<Question> make_questions(const QuestionOptions& options) {
  Random random(options.seed);
  const std::vector<PairFamily> rota = family_rota(options);
  std::vector<Question> questions;
  for (std::size_t i = 0; i < options.count; ++i) {
    Question question = make_family_pair(random, rota[i % rota.size()]);
    wind_pair(random, question);
    if (random.chance(0.5)) std::swap(question.a, question.b);
    questions.push_back(put_in_world(random, question, options.range));
  }
  return questions;
}

Question rescaled(Question question, double scale, Vec2 offset) {
  rescale_pair(question.a, question.b, scale, offset);
  return question;
}

Question snapped(Question question, double step) {
  // Dividing by 10 gives the double nearest to a tenth, where multiplying by 0.1 may not.
  const auto snap = [step](double& value) {
    value =
        (step < 1 ? std::round(value / step) / std::round(1 / step) : std::round(value / step) * step) + 0.0;
  };
  for (Shape* shape : {&question.a, &question.b}) {
    for (Vec2* point : points_of(*shape)) {
      snap(point->x);
      snap(point->y);
    }
    if (double* radius = radius_of(*shape)) snap(*radius);
  }
  return question;
}

}  // namespace sat::check
