#include "ui/problems/lint_session.hpp"

#include <fmt/format.h>

#include <map>
#include <utility>

namespace sat::ui::problems {
namespace {

std::vector<BodyDef> described_bodies(const World& world, const std::vector<BodyId>& ids) {
  std::vector<BodyDef> bodies;
  bodies.reserve(ids.size());
  for (const BodyId id : ids) bodies.push_back(world.describe(id));
  return bodies;
}

// For the bodies that are still there, by their places in `ids`.
std::vector<lint::NegativeSize> renumbered(const std::vector<lint::NegativeSize>& opened,
                                           const std::vector<BodyId>& ids) {
  constexpr std::uint32_t first_generation = 1;
  std::multimap<std::size_t, Vec2> sizes;
  for (const auto& [body, size] : opened) sizes.emplace(body, size);
  std::vector<lint::NegativeSize> now;
  for (std::size_t i = 0; i < ids.size(); ++i)
    for (auto [at, end] = sizes.equal_range(ids[i].index); at != end && ids[i].generation == first_generation;
         ++at)
      now.push_back({i, at->second});
  return now;
}

Sliced<WorldLint> linting(World world, std::vector<lint::NegativeSize> sizes,
                          std::function<void(double)> progress) {
  WorldLint result{.ids = world.bodies()};
  std::vector<BodyDef> bodies;
  bodies.reserve(result.ids.size());
  for (const BodyId id : result.ids) {
    co_await may_pause_at(bodies.size());
    bodies.push_back(world.describe(id));
  }
  sizes = renumbered(sizes, result.ids);
  result.report = co_await lint::finding_problems(bodies, world.settings(), progress, sizes);
  co_return result;
}

}  // namespace

Task<WorldLint> start_lint(JobRunner& jobs, const World& world,
                           std::vector<lint::NegativeSize> negative_sizes,
                           std::shared_ptr<std::atomic<double>> progress) {
  return {jobs, linting(world, std::move(negative_sizes), [progress](double share) { *progress = share; })};
}

Change change_that_fixes(std::span<const lint::Problem> findings, const World& world) {
  const std::vector<BodyId> ids = world.bodies();
  std::vector<BodyDef> bodies = described_bodies(world, ids);
  Settings settings = world.settings();
  const std::size_t fixes = lint::apply_fixes(findings, bodies, settings);

  Change change;
  change.label = findings.size() == 1 && findings[0].fix
                     ? findings[0].fix->label
                     : fmt::format("Fix {} problem{}", fixes, fixes == 1 ? "" : "s");
  for (std::size_t i = 0; i < ids.size(); ++i)
    if (bodies[i] != world.describe(ids[i]))
      change.edits.emplace_back(ReplaceBody{ids[i], std::move(bodies[i])});
  if (settings != world.settings()) change.edits.emplace_back(SetSettings{settings});
  return change;
}

}  // namespace sat::ui::problems
