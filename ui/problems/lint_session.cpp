#include "ui/problems/lint_session.hpp"

#include <fmt/core.h>

#include <utility>

namespace sat::ui::problems {
namespace {

std::vector<BodyDef> described_bodies(const World& world) {
  std::vector<BodyDef> bodies;
  bodies.reserve(world.body_count());
  for (const BodyId id : world.bodies()) bodies.push_back(world.describe(id));
  return bodies;
}

}  // namespace

Task<WorldLint> start_lint(JobRunner& jobs, const World& world,
                           std::shared_ptr<std::atomic<double>> progress) {
  return {jobs, [world, progress = std::move(progress)](const JobContext& context) {
            std::optional<lint::Report> report =
                lint::find_problems(described_bodies(world), world.settings(), [&](double share) {
                  *progress = share;
                  return !context.cancelled();
                });
            return WorldLint{std::move(report).value_or(lint::Report{}), world.bodies()};
          }};
}

Change change_that_fixes(std::span<const lint::Problem> findings, const World& world) {
  const std::vector<BodyId> ids = world.bodies();
  std::vector<BodyDef> bodies = described_bodies(world);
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
