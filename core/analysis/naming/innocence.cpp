#include "core/analysis/naming/innocence.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/narrow/pair/prepared_pair.hpp"
#include "core/support/function_ref.hpp"

namespace sat::naming {
namespace {

// For each kind of mistake, the cases that fit, if nearly all do.
std::vector<const Observation*> where_nearly_all_fit(Observations cases,
                                                     FunctionRef<bool(const Observation&)> fits) {
  std::map<Mistake, std::pair<std::vector<const Observation*>, std::size_t>> kinds;
  for (const Observation* seen : cases) {
    auto& [fitting, all] = kinds[seen->mistake];
    if (fits(*seen)) fitting.push_back(seen);
    ++all;
  }
  std::vector<const Observation*> found;
  for (const auto& [mistake, kind] : kinds)
    if (kind.first.size() * 10 >= kind.second * 9)
      found.insert(found.end(), kind.first.begin(), kind.first.end());
  return found;
}

double error_of_length(const Observation& seen) {
  if (seen.mistake == Mistake::missed || seen.mistake == Mistake::phantom) return std::abs(seen.truth.gap());
  return std::abs(seen.claim.depth.value_or(seen.truth.depth) + seen.truth.gap());
}

}  // namespace

bool fits_a_skin(const Observation& seen, double skin) {
  if (seen.query.form != QueryForm::pair || !seen.wrong()) return false;
  // Between corners, a gap on the edges' normals is less than the distance.
  const double allowed = (seen.mistake == Mistake::phantom ? 1.5 * skin : skin) + seen.slack;
  if (seen.mistake != Mistake::wrong_normal) return error_of_length(seen) <= allowed;
  // A skin rounds the corners, which turns the normal there.
  const Vec2 normal = *seen.claim.normal;
  return std::abs(length(normal) - 1) < 0.02 && error_of_length(seen) <= allowed &&
         seen.truth.depth <= allowed &&
         push_needed(seen.query.a, seen.query.b, normal) <= seen.truth.depth + allowed;
}

bool fits_a_face_bias(const Observation& seen) {
  if (seen.query.form != QueryForm::pair ||
      (seen.mistake != Mistake::wrong_normal && seen.mistake != Mistake::wrong_depth))
    return false;
  // Some add a hundredth of a half extent to the share.
  const double most = seen.truth.depth * (1 + face_bias) + 0.01 * seen.size + seen.slack;
  if (!seen.claim.normal) return false;
  const Vec2 normal = *seen.claim.normal;
  if (!(std::abs(length(normal) - 1) < 0.02) || std::abs(cross(normal, seen.truth.normal)) < 1e-3)
    return false;
  const double push = push_needed(seen.query.a, seen.query.b, normal);
  const auto has_such_a_face = [&](const PlacedShape& shape, Vec2 outward) {
    const PreparedShape prepared = prepare_shape(shape, Side::a, {});
    const std::vector<Vec2>& normals = prepared.pieces[0].normals;
    return std::any_of(normals.begin(), normals.end(),
                       [&](Vec2 face) { return length(face - outward) <= 2 * seen.relative; });
  };
  return push <= most && seen.claim.depth.value_or(push) <= push + seen.slack &&
         seen.claim.depth.value_or(push) > 0 &&
         (has_such_a_face(seen.query.a, normal) || has_such_a_face(seen.query.b, -normal));
}

std::optional<Acquittal> acquit_by_skin(Observations unexplained, double widest) {
  Acquittal acquittal{where_nearly_all_fit(
      unexplained, [widest](const Observation& seen) { return fits_a_skin(seen, widest); })};
  double skin = 0;
  std::size_t verdicts = 0;
  double padding = 0;
  for (const Observation* seen : acquittal.cases) {
    if (seen->mistake == Mistake::missed || seen->mistake == Mistake::phantom) ++verdicts;
    if (seen->mistake == Mistake::wrong_depth) padding = std::max(padding, error_of_length(*seen));
    if (seen->mistake != Mistake::wrong_normal) skin = std::max(skin, error_of_length(*seen));
  }
  // A skin moves the line between hit and miss, or pads many depths alike. Other small errors are errors.
  const auto padded =
      std::count_if(acquittal.cases.begin(), acquittal.cases.end(), [&](const Observation* seen) {
        return seen->mistake == Mistake::wrong_depth && error_of_length(*seen) > 0.9 * padding;
      });
  if (verdicts == 0 && padded < 5) return std::nullopt;
  acquittal.note = fmt::format(
      "Some answers are out by up to {:.2g}, as they are in an engine that keeps a skin round its shapes, or "
      "allows some slop. That is taken to be meant.",
      skin);
  return acquittal;
}

std::optional<Acquittal> acquit_by_face_bias(Observations unexplained) {
  Acquittal acquittal{
      where_nearly_all_fit(unexplained, [](const Observation& seen) { return fits_a_face_bias(seen); })};
  if (acquittal.cases.empty()) return std::nullopt;
  acquittal.note = face_bias_note(acquittal.cases.size());
  return acquittal;
}

std::string face_bias_note(std::size_t answers) {
  return fmt::format(
      "In {} answers the normal is that of a face whose push is a few percent longer than the shortest. "
      "Engines keep such a bias so that the normal does not flicker, and it is taken to be meant.",
      answers);
}

}  // namespace sat::naming
