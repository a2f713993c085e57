#include "core/analysis/check/question_source.hpp"

#include <algorithm>

#include "core/analysis/check/families.hpp"

namespace sat::check {
namespace {

// By ShapeClass. Polygons have the most ways to go wrong.
constexpr std::array<double, 6> shape_weights{3, 6, 3, 1, 1.3, 1};
// Endless rays take over only once the program has skipped all those with an end.
constexpr double weight_of_endless = 1e-7;

double weight_of(naming::Routine routine) {
  const auto of = [](ShapeClass shape) { return shape_weights[static_cast<std::size_t>(shape)]; };
  if (routine.form == QueryForm::ray) return of(routine.b);
  // Two of a kind have special cases, such as equal centres or one line.
  return routine.a == routine.b ? 2 * of(routine.a) * std::max(of(routine.a), 4.0)
                                : of(routine.a) * of(routine.b);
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
  // Off the whole numbers, or a centre that is cast to int would go unnoticed.
  const Vec2 nearby =
      random.chance(0.2) ? Vec2{} : Vec2{random.integer(-1024, 1024), random.integer(-1024, 1024)} / 256.0;
  // At this size a 32-bit float is good enough up to 1e4 from the origin, and not much further.
  constexpr double far_unit = 16;
  switch (question.family) {
    case Family::whole_numbers: return question;
    case Family::tiny: return rescaled(question, 0x1p-6, nearby * 0x1p-6);
    case Family::huge: return rescaled(question, 1024, nearby * 256.0);
    case Family::far: {
      const double limit = std::max(range - 8 * far_unit, 1.0);
      return rescaled(question, far_unit, distant_point(random, limit / 8, limit));
    }
    case Family::beyond_range:
      return rescaled(question, far_unit,
                      distant_point(random, std::max(2 * range, 1e5), std::max(10 * range, 1e7)));
    default: break;
  }
  const double unit = std::array{1.0, 1.0, 4.0, 32.0, 32.0}[static_cast<std::size_t>(random.integer(0, 4))];
  return rescaled(question, unit, nearby * unit);
}

}  // namespace

naming::Routine routine_of(const Question& question) {
  return {question.form, class_of(question.a), class_of(question.b)};
}

QuestionSource::QuestionSource(const QuestionOptions& options) : options_(options), random_(options.seed) {
  for (const QueryForm form : options.forms)
    for (const ShapeClass a : all_values<ShapeClass>())
      for (const ShapeClass b : all_values<ShapeClass>())
        if (options.allows(b) && (form == QueryForm::ray ? a == ShapeClass::circle : options.allows(a)) &&
            (form != QueryForm::sweep || a != ShapeClass::chain))
          add_topics({form, a, b});
}

void QuestionSource::add_topics(naming::Routine routine) {
  std::vector<std::pair<Family, double>> families;
  double total = 0;
  for (const Family family : all_values<Family>()) {
    if ((family == Family::concave && !options_.concave) || (family == Family::holes && !options_.holes))
      continue;
    const double weight = routine.form != QueryForm::pair
                              ? cast_family_weight(family, routine.form, routine.b)
                              : std::max(pair_family_weight(family, routine.a, routine.b),
                                         pair_family_weight(family, routine.b, routine.a));
    if (weight > 0) families.emplace_back(family, weight);
    total += weight;
  }
  for (const auto& [family, weight] : families) {
    const double share = weight_of(routine) * weight / total;
    weights_.push_back({{routine, false, family}, share});
    if (routine.form == QueryForm::ray && family != Family::short_of)
      weights_.push_back({{routine, true, family}, share * weight_of_endless});
  }
}

// Each skip makes a topic four times rarer, until the program answers one.
double QuestionSource::willingness(const Topic& topic) const {
  const auto record = records_.find(topic);
  if (record == records_.end() || record->second.answered) return 1;
  return std::ldexp(1, -2 * std::min(record->second.skips, 100));
}

void QuestionSource::hear(const Question& question, bool skipped) {
  for (const std::optional<Family> family : {std::optional<Family>(), std::optional(question.family)}) {
    Record& record = records_[{routine_of(question), question.endless, family}];
    record.skips += skipped ? 1 : 0;
    record.answered = record.answered || !skipped;
  }
}

std::vector<Question> QuestionSource::draw(QueryForm form, std::size_t count) {
  std::vector<const Topic*> topics;
  std::vector<double> sums;
  for (const auto& [topic, weight] : weights_) {
    if (topic.routine.form != form) continue;
    // A program for turned boxes skips every other polygon.
    const double of_routine =
        topic.family == Family::turned_boxes ? 1 : willingness({topic.routine, topic.endless, std::nullopt});
    topics.push_back(&topic);
    sums.push_back((sums.empty() ? 0 : sums.back()) + weight * std::min(of_routine, willingness(topic)));
  }
  std::vector<Question> questions;
  while (!topics.empty() && questions.size() < count) {
    const auto chosen = std::upper_bound(sums.begin(), sums.end() - 1, random_.uniform(0, sums.back()));
    questions.push_back(make(*topics[static_cast<std::size_t>(chosen - sums.begin())]));
  }
  return questions;
}

Question QuestionSource::another_like(const Question& question) {
  return make({routine_of(question), question.endless, question.family});
}

Question QuestionSource::make(const Topic& topic) {
  const auto [form, a, b, with_scenery] = topic.routine;
  const Family family = *topic.family;
  Question question;
  if (form != QueryForm::pair) {
    question = make_family_cast(random_, family, form, a, b);
    question.endless = topic.endless;
  } else if (pair_family_weight(family, b, a) == 0 ||
             (pair_family_weight(family, a, b) > 0 && random_.chance(0.5))) {
    question = make_family_pair(random_, family, a, b);
  } else {
    question = make_family_pair(random_, family, b, a);
    std::swap(question.a, question.b);
  }
  wind_pair(random_, question);
  return put_in_world(random_, question, options_.range);
}

}  // namespace sat::check
