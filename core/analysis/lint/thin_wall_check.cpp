// Walls that a fast body will meet, and could jump over in one step. Each such body is flown ahead as a
// disc, falling, sliding and bouncing among the static shapes.
#include <fmt/format.h>

#include <algorithm>

#include "core/analysis/lint/checks.hpp"
#include "core/narrow/separation.hpp"
#include "core/narrow/step/line_cover.hpp"

namespace sat::lint {
namespace {

constexpr std::size_t steps_ahead = 3600;         // a minute, at the usual rate
constexpr std::size_t steps_for_all = 2'000'000;  // shared out, so that a crowd of bodies is no slower

struct Runner {
  const PlacedPart* part = nullptr;  // the body's thickest
  Vec2 position{};
  Vec2 velocity{};
};

struct Impact {
  const PlacedPart* wall = nullptr;
  double distance = 0;
  Vec2 point{};
  Vec2 normal{};  // out of the wall
};

struct Risk {
  const PlacedPart* runner;
  Impact impact;
  double stride;  // toward the wall, in one step
};

std::vector<Runner> runners_of(const Linter& linter) {
  double thinnest = std::numeric_limits<double>::infinity();
  std::vector<const PlacedPart*> thickest(linter.bodies.size());
  for (const PlacedPart& part : linter.parts) {
    if (is_solid_wall(part)) thinnest = std::min(thinnest, part.thickness);
    const PlacedPart*& best = thickest[part.body];
    if (is_mover(part) && (!best || part.thickness > best->thickness)) best = &part;
  }
  std::vector<Runner> runners;
  for (const PlacedPart* part : thickest) {
    if (!part) continue;
    const BodyDef& body = linter.bodies[part->body];
    // A bullet's author has thought of it already.
    if (body.bullet && linter.settings.ccd) continue;
    if (length(body.velocity) * linter.settings.dt > part->thickness + thinnest)
      runners.push_back({part, moments_of(part->pieces).centroid, body.velocity});
  }
  return runners;
}

class Flight {
 public:
  explicit Flight(const Linter& linter) : linter_(linter), walls_(linter.parts, is_solid_wall) {
    for (const PlacedPart& part : linter.parts)
      if (is_solid_wall(part)) level_.include(part.bounds);
  }

  bool swamped() const { return walls_.swamped(); }

  std::optional<Risk> first_risk(Runner runner, std::size_t steps) {
    const Settings& settings = linter_.settings;
    const double girth = runner.part->thickness;
    for (; steps > 0 && !has_left(runner) && !swamped(); --steps) {
      runner.velocity += settings.gravity * settings.dt;
      double time = settings.dt;
      // Enough for a floor, a wall, and what comes after them.
      for (int leg = 0; leg < 3 && runner.velocity != Vec2{}; ++leg) {
        const double speed = length(runner.velocity);
        const std::optional<Impact> impact = first_impact(runner, speed * time);
        const double flown = impact ? impact->distance / speed : time;
        runner.position += runner.velocity * flown;
        time -= flown;
        if (!impact) break;
        const double closing = -dot(runner.velocity, impact->normal);
        const double leap = closing * settings.dt - girth;
        if (leap > impact->wall->thickness && leap > depth_behind(runner, *impact, leap))
          return Risk{runner.part, *impact, closing * settings.dt};
        const double bounce = std::max(restitution_of(*runner.part), restitution_of(*impact->wall));
        runner.velocity += impact->normal * (closing * (1 + std::min(bounce, 1.0)));
        if (length(runner.velocity) * settings.dt < girth) return std::nullopt;
      }
    }
    return std::nullopt;
  }

 private:
  double restitution_of(const PlacedPart& part) const {
    const BodyDef& body = linter_.bodies[part.body];
    return body.shapes[part.index].own->restitution.value_or(body.restitution);
  }

  bool has_left(const Runner& runner) const {
    const Aabb reach = level_.grown(runner.part->thickness);
    const auto leaves_along = [&](int axis) {
      const double speed = runner.velocity[axis];
      const double pull = linter_.settings.gravity[axis];
      return (runner.position[axis] > reach.max[axis] && speed >= 0 && pull >= 0) ||
             (runner.position[axis] < reach.min[axis] && speed <= 0 && pull <= 0);
    };
    return leaves_along(0) || leaves_along(1);
  }

  std::vector<PieceFinder::Entry> walls_along(const Runner& runner, Vec2 from, Vec2 to, double radius) {
    Aabb swept{from, from};
    swept.include(to);
    std::vector<PieceFinder::Entry> found = walls_.near(swept.grown(radius));
    std::erase_if(found, [&](const PieceFinder::Entry& wall) {
      return !filters_meet(runner.part->filter, wall.part->filter, linter_.settings.filter);
    });
    for (const PieceFinder::Entry& wall : found) walls_.charge(wall.piece->vertices.size());
    return found;
  }

  std::optional<Impact> first_impact(const Runner& runner, double reach) {
    const Vec2 heading = unit_or(runner.velocity, {1, 0});
    // A little less than the body's own, so that it starts clear of what it rests on.
    const double radius = std::max(0.45 * runner.part->thickness, linter_.settings.slop() / 10);
    std::optional<Impact> first;
    for (const auto& [wall, piece, box] :
         walls_along(runner, runner.position, runner.position + heading * reach, radius)) {
      const Stretch covered = stretch_covered({piece->view(), {}}, radius, runner.position, heading);
      if (covered.empty() || covered.high < 0 || covered.low > reach) continue;
      const double distance = std::max(covered.low, 0.0);
      const Vec2 center = runner.position + heading * distance;
      const Separation apart = separation_of(piece->view(), {}, {{&center, 1}, {}, 0}, {});
      if (dot(apart.normal, heading) > -1e-6) continue;  // it slides along this one, or leaves it
      first = Impact{wall, distance, apart.point_a, apart.normal};
      reach = distance;
    }
    return first;
  }

  // How far the solid goes on, through whatever backs the wall.
  double depth_behind(const Runner& runner, const Impact& impact, double most) {
    const double slop = linter_.settings.slop();
    std::vector<Stretch> solid;
    for (const PieceFinder::Entry& wall :
         walls_along(runner, impact.point, impact.point - impact.normal * most, slop))
      solid.push_back(stretch_covered({wall.piece->view(), {}}, slop / 10, impact.point, -impact.normal));
    std::ranges::sort(solid, {}, &Stretch::low);
    double depth = 0;
    for (const Stretch stretch : solid)
      if (stretch.low <= depth) depth = std::max(depth, stretch.high);
    return depth;
  }

  const Linter& linter_;
  PieceFinder walls_;
  Aabb level_;
};

void report_risk(Linter& linter, const Risk& risk) {
  const PlacedPart& wall = *risk.impact.wall;
  const Vec2 at = risk.impact.point - risk.impact.normal * (wall.thickness / 2);
  Problem& finding = linter.add(
      Kind::thin_wall, wall, at,
      fmt::format(
          "{} is {:.3g} thick, and {} will meet it at {} moving {:.3g} in a step: enough to jump over it. {}",
          linter.name(wall), wall.thickness, linter.name(*risk.runner), place_text(at), risk.stride,
          linter.settings.ccd ? "Only continuous collision stops that." : "Continuous collision is off."));
  finding.bodies.push_back(risk.runner->body);
  if (!linter.settings.ccd)
    finding.fix = Fix{"Make it a bullet, with CCD on",
                      {[body = risk.runner->body](std::span<BodyDef> bodies, Settings& settings) {
                        settings.ccd = true;
                        bodies[body].bullet = true;
                      }}};
  linter.fold_repeats(linter.report.findings.size() - 1, wall.look());
}

}  // namespace

Sliced<> check_thin_walls(Linter& linter) {
  const std::vector<Runner> runners = runners_of(linter);
  if (runners.empty()) co_return;
  const std::size_t steps = std::clamp<std::size_t>(steps_for_all / runners.size(), 8, steps_ahead);
  Flight flight(linter);
  for (std::size_t i = 0; i < runners.size(); ++i) {
    co_await linter.reach(Pass::speeds, i, runners.size());
    if (flight.swamped()) co_return linter.note_swamped(*runners[i].part, "thin walls");
    if (const std::optional<Risk> risk = flight.first_risk(runners[i], steps)) report_risk(linter, *risk);
  }
}

}  // namespace sat::lint
