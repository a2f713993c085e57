#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/analysis/diagnose/hypothesis.hpp"

namespace sat {
namespace {

// A broad phase can only lose pairs. `drops` says whether it loses this one.
template <class Drops>
Hypothesis hypothesis_of_dropping(Fault fault, double credit, std::string remark, Drops drops) {
  const auto fit = [drops](const Specimen& specimen) {
    if (specimen.mistake == Mistake::missed) return drops(specimen, 0.0) ? Fit::exactly : Fit::silent;
    const bool found =
        specimen.mistake == Mistake::none && specimen.claim.colliding && specimen.truth.gap < 0;
    return found && drops(specimen, specimen.tolerance) ? Fit::other : Fit::silent;
  };
  return {fault, credit, fit, std::move(remark)};
}

// `pose_for` gives the pose at which a body's box was last worked out.
template <class PoseFor>
Hypothesis hypothesis_of_staleness(double credit, const std::string& when, PoseFor pose_for) {
  const auto drops = [pose_for](const Specimen& specimen, double slack) {
    const auto box = [&](const Party& party) {
      const Pose pose = pose_for(party, specimen.place);
      return pose == party.pose ? party.bounds : party.solid->bounds_at(pose);
    };
    return !box(specimen.a).grown(slack).overlaps(box(specimen.b));
  };
  Hypothesis hypothesis =
      hypothesis_of_dropping(Fault::stale_aabb, credit, "The misses fit boxes that " + when + ".", drops);
  // Recorded boxes that do meet speak against it, though they may have been refreshed after the test.
  hypothesis.fit = [fit = hypothesis.fit](const Specimen& specimen) {
    const auto& a = specimen.a.claimed_bounds;
    const auto& b = specimen.b.claimed_bounds;
    return std::min(fit(specimen), a && b && a->overlaps(*b) ? Fit::roughly : Fit::exactly);
  };
  return hypothesis;
}

Pose pose_ago(const Party& party, std::size_t frames) {
  return frames == 0 ? party.pose : party.past[std::min(frames, party.past.size()) - 1];
}

void add_staleness_hypotheses(std::vector<Hypothesis>& hypotheses) {
  hypotheses.push_back(hypothesis_of_dropping(
      Fault::stale_aabb, 1.1, "The recorded boxes do not hold their bodies, and do not overlap.",
      [](const Specimen& specimen, double) {
        const auto box = [](const Party& party) { return party.claimed_bounds.value_or(party.bounds); };
        if (specimen.mistake != Mistake::missed) return false;
        // Boxes that only touch are apart for an engine that compares them strictly.
        return !box(specimen.a).grown(-1e-9 * specimen.size).overlaps(box(specimen.b));
      }));
  hypotheses.push_back(hypothesis_of_staleness(
      1, "were never refreshed", [](const Party& party, FramePlace) { return party.first_pose; }));
  hypotheses.push_back(hypothesis_of_staleness(
      1, "move with their bodies but ignore turns",
      [](const Party& party, FramePlace) { return Pose{party.pose.position, party.first_pose.rotation}; }));
  hypotheses.push_back(
      hypothesis_of_staleness(1, "are of the unrotated shapes",
                              [](const Party& party, FramePlace) { return Pose{party.pose.position, {}}; }));
  hypotheses.push_back(hypothesis_of_staleness(
      1, "are a frame old", [](const Party& party, FramePlace) { return party.pose_before; }));
  for (const std::size_t n :
       {2U, 3U, 4U, 5U, 6U, 8U, 10U, 12U, 15U, 16U, 20U, 25U, 30U, 32U, 40U, 50U, 60U}) {
    hypotheses.push_back(
        hypothesis_of_staleness(0.92, fmt::format("are {} frames old", n),
                                [n](const Party& party, FramePlace) { return pose_ago(party, n); }));
    hypotheses.back().fitted = true;
    for (const std::size_t phase : {std::size_t{0}, std::size_t{1}, n - 1}) {
      hypotheses.push_back(hypothesis_of_staleness(
          0.92, fmt::format("are refreshed every {} frames", n),
          [=](const Party& party, FramePlace place) { return pose_ago(party, (place.index + phase) % n); }));
      hypotheses.back().fitted = true;
    }
  }
}

// One way to file bodies by their centres.
struct Filing {
  enum class Center : std::uint8_t { position, of_bounds, centroid };
  enum class Search : std::uint8_t { own_cell, neighbours, by_either_box, by_both_boxes };
  enum class Scenery : std::uint8_t { alike, by_box, apart };

  double cell_size = 1;
  Center center = Center::position;
  Search search = Search::own_cell;
  Scenery scenery = Scenery::alike;
  bool truncates = false;

  Vec2 cell_of(Vec2 point) const {
    const Vec2 at = point / cell_size;
    return truncates ? Vec2{std::trunc(at.x), std::trunc(at.y)} : Vec2{std::floor(at.x), std::floor(at.y)};
  }
  Aabb cells_of(const Aabb& box) const { return {cell_of(box.min), cell_of(box.max)}; }

  // `slack` forgives a centre that rounding may have put across a cell's border.
  bool parts(const Specimen& specimen, double slack) const {
    const auto home = [&](const Party& party) {
      const Vec2 point = center == Center::position    ? party.pose.position
                         : center == Center::of_bounds ? party.bounds.center()
                                                       : party.middle();
      return cells_of(Aabb{point, point}.grown(slack));
    };
    const auto finds = [&](const Party& seeker, const Party& filed) {
      return cells_of(seeker.bounds.grown(slack)).overlaps(home(filed));
    };
    const auto is_fixed = [](const Party& party) { return party.solid->definition->type == BodyType::fixed; };
    const Party& a = specimen.a;
    const Party& b = specimen.b;
    if (scenery != Scenery::alike && (is_fixed(a) || is_fixed(b)))
      return scenery == Scenery::by_box && !(is_fixed(a) ? finds(a, b) : finds(b, a));
    if (search == Search::by_either_box) return !finds(a, b) && !finds(b, a);
    if (search == Search::by_both_boxes)
      return specimen.reported ? !finds(a, b) && !finds(b, a) : !finds(a, b) || !finds(b, a);
    return !home(a).grown(search == Search::neighbours ? 1 : 0).overlaps(home(b));
  }
};

void add_filing_hypotheses(double cell_size, bool given, std::vector<Hypothesis>& hypotheses) {
  const std::string remark =
      fmt::format("The misses fit {} cells of size {:g}.", given ? "the recorded" : "a grid with", cell_size);
  // Without a size to go by, only the commonest ways are tried.
  const int centers = given ? 3 : 2;
  const int searches = given ? 4 : 2;
  for (int way = 0; way < centers * searches * 3 * (given ? 2 : 1); ++way) {
    const Filing filing{cell_size, static_cast<Filing::Center>(way % centers),
                        static_cast<Filing::Search>(way / centers % searches),
                        static_cast<Filing::Scenery>(way / centers / searches % 3),
                        way / centers / searches >= 3};
    const double credit = !given ? 0.9 : filing.search == Filing::Search::by_both_boxes ? 0.97 : 1.02;
    hypotheses.push_back(hypothesis_of_dropping(
        Fault::center_cell_only, credit, remark,
        [filing](const Specimen& specimen, double slack) { return filing.parts(specimen, slack); }));
    hypotheses.back().fitted = !given;
  }
}

// The sizes that people choose, from a little under the bodies' to well over.
std::vector<double> round_sizes_near(double size) {
  std::vector<double> sizes;
  for (int power = -4; power <= 12; ++power)
    for (const double digits : {1.0, 1.5}) sizes.push_back(std::ldexp(digits, power));
  for (const double power : {0.1, 1.0, 10.0, 100.0, 1000.0})
    for (const double digits : {1.0, 1.2, 1.25, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 7.0, 7.5, 8.0, 9.0})
      sizes.push_back(digits * power);
  std::erase_if(sizes, [&](double cell) { return cell < size / 3 || cell > 30 * size; });
  std::sort(sizes.rbegin(), sizes.rend());  // a divisor of the true size explains the same misses
  sizes.erase(std::unique(sizes.begin(), sizes.end()), sizes.end());
  return sizes;
}

}  // namespace

std::vector<Hypothesis> broad_phase_hypotheses(std::span<const Specimen> wrong,
                                               const RecordingTraits& traits) {
  const auto missed = std::find_if(wrong.begin(), wrong.end(),
                                   [](const Specimen& e) { return e.mistake == Mistake::missed; });
  if (missed == wrong.end()) return {};
  std::vector<Hypothesis> hypotheses;
  add_staleness_hypotheses(hypotheses);
  if (traits.cell_size) {
    add_filing_hypotheses(*traits.cell_size, true, hypotheses);
  } else {
    for (const double size : round_sizes_near(missed->size)) add_filing_hypotheses(size, false, hypotheses);
  }
  return hypotheses;
}

}  // namespace sat
