#include "core/faults/entries/subjects.hpp"

#include <fmt/format.h>

#include <map>

#include "core/geometry/shape_class.hpp"
#include "core/geometry/vector_text.hpp"

namespace sat::faults {
namespace {

const BodySample* body_on(const Observation& seen, Side side) {
  return seen.recorded ? seen.recorded->body(side) : nullptr;
}

// A recording does not tell a box from a polygon, since either may turn.
ShapeClass class_on(const Observation& seen, Side side) {
  const ShapeClass found = class_of(seen.shape(side).shape);
  return seen.recorded && found == ShapeClass::box ? ShapeClass::polygon : found;
}

void add_classes(const Observation& example, std::vector<Subject>& subjects) {
  if (class_on(example, Side::a) == class_on(example, Side::b)) return;
  for (const Side side : {Side::a, Side::b}) {
    const ShapeClass wanted = class_on(example, side);
    subjects.push_back({fmt::format("the {}", name_of(wanted)),
                        [wanted](const Observation& seen, Side at) { return class_on(seen, at) == wanted; },
                        1});
  }
}

// A body that is in nearly all of the wrong contacts, and the bodies that it meets.
void add_culprits(const Training& training, std::vector<Subject>& subjects) {
  std::map<std::uint64_t, std::pair<const BodySample*, std::size_t>> counts;
  for (const Observation* seen : training.wrong)
    for (const Side side : {Side::a, Side::b})
      if (const BodySample* body = body_on(*seen, side))
        ++counts.try_emplace(body->serial, body, 0).first->second.second;
  std::erase_if(counts,
                [&](const auto& entry) { return entry.second.second * 10 < training.wrong.size() * 9; });
  std::vector<const BodySample*> culprits;
  culprits.reserve(counts.size());
  for (const auto& entry : counts) culprits.push_back(entry.second.first);
  // Of a mover and a wall that fit equally, the mover has the more code behind it.
  std::stable_sort(culprits.begin(), culprits.end(),
                   [](const auto* p, const auto* q) { return p->type() > q->type(); });
  for (const BodySample* culprit : culprits) {
    const auto is_it = [serial = culprit->serial](const Observation& seen, Side side) {
      return body_on(seen, side) != nullptr && body_on(seen, side)->serial == serial;
    };
    subjects.push_back(
        {culprit->name(), is_it, 1, bounds_of(culprit->shape()).size() * culprit->transform.scale});
    if (culprits.size() == 1)
      subjects.push_back({"whatever " + culprit->name() + " meets",
                          [is_it](const Observation& seen, Side side) {
                            return is_it(seen, side == Side::a ? Side::b : Side::a);
                          },
                          1});
  }
}

// Bodies of one shape are one kind of thing to a game: its enemies, say.
void add_kinds(const Training& training, std::vector<Subject>& subjects) {
  const auto kind = [](const BodySample& body) { return bounds_of(body.shape()); };
  for (const Side side : {Side::a, Side::b}) {
    const BodySample& example = *body_on(*training.wrong[training.wrong.size() / 2], side);
    const auto is_alike = [kind, box = kind(example)](const Observation& seen, Side at) {
      return kind(*body_on(seen, at)) == box;
    };
    std::size_t count = 0;
    bool has_others = false;
    for (const Observation* seen : training.wrong) {
      count += is_alike(*seen, Side::a) || is_alike(*seen, Side::b) ? 1U : 0U;
      for (const Side at : {Side::a, Side::b})
        has_others = has_others || (is_alike(*seen, at) && body_on(*seen, at)->serial != example.serial);
    }
    if (has_others && count * 10 >= training.wrong.size() * 9)
      subjects.push_back({"each body shaped like " + example.name(), is_alike, 1.5,
                          kind(example).size() * example.transform.scale});
    if (is_alike(*training.wrong[training.wrong.size() / 2], Side::b) && side == Side::a) break;
  }
}

// So are the bodies on one layer, whatever their sizes.
void add_layers(const Training& training, std::vector<Subject>& subjects) {
  const auto layer_on = [](const Observation& seen, Side side) {
    return body_on(seen, side)->solid->definition->filter.layer;
  };
  const Observation& example = *training.wrong[training.wrong.size() / 2];
  if (layer_on(example, Side::a) == layer_on(example, Side::b)) return;
  for (const Side side : {Side::a, Side::b}) {
    const std::uint32_t layer = layer_on(example, side);
    const auto is_on_it = [layer_on, layer](const Observation& seen, Side at) {
      return layer_on(seen, at) == layer;
    };
    const auto count = std::ranges::count_if(training.wrong, [&](const Observation* seen) {
      return is_on_it(*seen, Side::a) || is_on_it(*seen, Side::b);
    });
    if (static_cast<std::size_t>(count) * 10 >= training.wrong.size() * 9)
      subjects.push_back({fmt::format("each body on layer {}", layer), is_on_it, 1.5});
  }
}

}  // namespace

Subject each_shape() {
  return {"each shape", [](const Observation& seen, Side side) {
            return seen.query.form != QueryForm::ray || side == Side::b;
          }};
}

Subject only(Side side) {
  return {std::string(name_of(side)), [side](const Observation&, Side at) { return at == side; }, 1};
}

std::vector<Subject> subjects_in(const Training& training) {
  const Observation& example = *training.wrong[0];
  std::vector<Subject> subjects{each_shape()};
  if (example.query.form == QueryForm::ray) return subjects;
  if (example.recorded) {
    add_culprits(training, subjects);
    add_kinds(training, subjects);
    add_layers(training, subjects);
    const auto is_moving_box = [](const Observation& seen, Side side) {
      return body_on(seen, side)->type() != BodyType::fixed &&
             class_of(seen.shape(side).shape) == ShapeClass::box;
    };
    const auto has_other_polygons = [&](const Observation* seen) {
      return class_of(seen->query.a.shape) == ShapeClass::polygon ||
             class_of(seen->query.b.shape) == ShapeClass::polygon;
    };
    if (std::ranges::any_of(training.all, has_other_polygons))
      subjects.push_back({"each moving box", is_moving_box, 2});
    for (const bool fixed : {false, true})
      subjects.push_back({fixed ? "each static body" : "each moving body",
                          [fixed](const Observation& seen, Side side) {
                            return (body_on(seen, side)->type() == BodyType::fixed) == fixed;
                          },
                          1});
  }
  add_classes(example, subjects);
  if (class_on(example, Side::a) == class_on(example, Side::b))
    for (const Side side : {Side::b, Side::a}) subjects.push_back(only(side));
  return subjects;
}

Variant misreading(const Subject& subject, const std::string& how, double freedom,
                   std::function<void(PlacedShape&)> change) {
  const auto misread = [includes = subject.includes, change = std::move(change)](Query& query,
                                                                                 const Observation& seen) {
    if (includes(seen, Side::a)) change(query.a);
    if (includes(seen, Side::b)) change(query.b);
  };
  return {[misread](Imitation& program) { program.misreads.emplace_back(misread); },
          subject.name + " is " + how, subject.freedom + freedom};
}

void add_with_either_comparison(std::vector<Variant>& variants, const Variant& variant) {
  for (const bool touching_hits : {false, true})
    variants.emplace_back(variant).apply = [touching_hits, apply = variant.apply](Imitation& program) {
      apply(program);
      program.touching_hits = touching_hits;
    };
}

std::string displacement_text(Vec2 displacement, const Training& training) {
  const auto& recorded = training.wrong[0]->recorded;
  return recorded ? screen_offset_text(displacement, recorded->traits->y_down) + " of"
                  : vector_text(displacement, 4) + " away from";
}

Vec2 center_line(const Query& query) {
  return bounds_of(in_world(query.b)).center() - bounds_of(in_world(query.a)).center();
}

}  // namespace sat::faults
