#include "scenes/formats/repro/repro.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/dynamics/body_pair.hpp"
#include "scenes/formats/pairs/pair_file.hpp"
#include "scenes/formats/repro/repro_case.hpp"
#include "scenes/formats/scene/scene_file.hpp"
#include "scenes/io/input_error.hpp"

namespace sat::repro {
namespace {

std::vector<Case> cases_among(const Scene& scene) {
  const std::vector<BodyDef>& bodies = scene.bodies;
  std::vector<Aabb> boxes(bodies.size());
  for (std::size_t i = 0; i < bodies.size(); ++i)
    for (const ShapeDef& def : bodies[i].shapes)
      boxes[i].include(bounds_of(transformed(def.shape, bodies[i].transform())));
  // Near: within a quarter of the smaller body's size.
  const auto worth_testing = [&](std::size_t i, std::size_t j) {
    if (bodies[i].type == BodyType::fixed && bodies[j].type == BodyType::fixed) return false;
    return boxes[i].grown(std::min(boxes[i].longest_side(), boxes[j].longest_side()) / 4).overlaps(boxes[j]);
  };
  // A test of two shapes knows no sides, so it may expect a collision that the step lets pass.
  const auto name = [&](std::size_t i, std::size_t shape) {
    return (bodies[i].name.empty() ? fmt::format("body {}", i) : bodies[i].name) +
           (bodies[i].one_way_of(bodies[i].shapes[shape]) ? " (one-way, tested as solid)" : "");
  };

  std::vector<Case> cases;
  for (std::size_t i = 0; i < bodies.size(); ++i)
    for (std::size_t j = i + 1; j < bodies.size(); ++j) {
      if (bodies.size() > 2 && !worth_testing(i, j)) continue;
      const std::optional<ShapePair> pair = deciding_shapes(bodies[i], bodies[j], scene.settings.filter);
      if (!pair) continue;
      Case found{name(i, pair->shape_a) + " and " + name(j, pair->shape_b),
                 transformed(pair->a.shape, pair->a.transform),
                 transformed(pair->b.shape, pair->b.transform)};
      // For the very numbers that are written, so that `satscope pair` answers the same.
      found.answer = test_pair({found.a}, {found.b});
      cases.push_back(std::move(found));
    }
  return cases;
}

std::string pair_line(const Case& found) {
  const PairAnswer& answer = found.answer;
  return write_pair_case(
      {.id = found.name,
       .a = found.a,
       .b = found.b,
       .expect = ExpectedAnswer{answer.colliding, answer.normal, answer.depth, answer.distance}});
}

}  // namespace

std::string_view file_ending(Format format) {
  constexpr Names<7> endings{".json", ".jsonl", ".cpp", ".cs", ".js", ".py", ".gd"};
  return endings[static_cast<std::size_t>(format)];
}

std::string export_text(const Scene& excerpt, Format format) {
  if (format == Format::scene) return scene_to_json(excerpt);
  const std::size_t count = excerpt.bodies.size();
  if (count < 2 || count > most_bodies)
    throw InputError(
        fmt::format("A pair line or a test takes from 2 to {} bodies, not {}.", most_bodies, count));
  const std::vector<Case> cases = cases_among(excerpt);
  if (cases.empty())
    throw InputError(count == 2
                         ? "One of the two bodies has no shape that can collide. Export them as a scene."
                         : "No moving body among these is near another. Choose just two.");
  if (format != Format::pair) return write_test(cases, format);
  std::string lines;
  for (const Case& found : cases) lines += pair_line(found);
  return lines;
}

}  // namespace sat::repro
