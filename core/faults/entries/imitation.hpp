// A program with some mistakes, as something that runs. Replay says what it would answer.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/evidence/observation.hpp"
#include "core/narrow/pair/pair_overrides.hpp"

namespace sat::faults {

// Whether a query is lost before its shapes are tested.
enum class Loss : std::uint8_t { kept, either, lost };

// The decisions of a ray cast or a sweep that can be made differently.
struct CastOverrides {
  enum class Pick : std::uint8_t { nearest, farthest, first_edge, last_edge, by_side, nearest_to_origin };

  bool counts_behind = false;        // hits before the start
  bool counts_beyond = false;        // hits past the end
  bool enters_behind = false;        // from inside, it reports where its line entered
  bool skips_still_axes = false;     // an axis along which nothing moves counts as overlapping
  bool skips_receding_axes = false;  // and so does one along which the shapes are apart, and parting
  bool hits_if_abreast = false;      // and if the other axes overlap already, that is a hit at 0
  bool tests_only_the_end = false;
  Pick pick = Pick::nearest;
  std::array<Vec2, 4> side_order{};  // the outward normals of a box's sides, for `by_side`
};

// Many programs first wind every polygon one way, with y up.
enum class Rewinding : std::uint8_t { none, counter_clockwise, clockwise };

// The base holds its pair test.
struct Imitation : PairOverrides {
  // What it takes the shapes to be. Each starts from the query as the one before left it.
  std::vector<std::function<void(Query&, const Observation&)>> misreads;
  bool misreads_spare_the_verdict = false;
  std::vector<std::function<Loss(const Observation&)>> losses;
  // Answers that it allows and cannot predict, as no two programs round alike.
  std::function<bool(const Observation&)> allows;
  // Queries of which it can say nothing, since the recording lacks what it would need.
  std::function<bool(const Observation&)> abstains;
  // Decides a pair's verdict in place of the pair test, where it gives one.
  std::function<std::optional<bool>(const Query&)> verdict;
  CastOverrides cast;
  Rewinding rewinding = Rewinding::none;
  // A box's opposite edges tie exactly, so the order of the loop decides between them.
  enum class ExactTie : std::uint8_t { either, first, last } exact_tie = ExactTie::either;
  // On whole numbers shapes often touch exactly, so there < against <= must be part of the model.
  std::optional<bool> touching_hits;
  double epsilon_certainty = 1;  // the share of its extra EPSILON within which the verdict is sure
  bool alters_pair_test = true;  // false only saves time
};

// One of the ways in which people write a mistake.
struct Variant {
  std::function<void(Imitation&)> apply;
  // What is particular to it, as a clause: "B is tested at twice its size". It may be empty.
  std::string values;
  // How much was chosen to suit the evidence, in bits: 1 for one of two ways, and `fitted_number` for each
  // number. Of two variants that fit, the less free wins, and a freer one needs more proof.
  double freedom = 0;
  bool self_evident = false;  // the recording shows the cause outright, so one case proves it
  bool peculiar = false;      // it strikes at exact values, which no wider bug would single out

  Imitation alone() const {
    Imitation imitation;
    apply(imitation);
    return imitation;
  }
};

// Which perpendicular is taken, and how polygons are wound, are harmless choices until a mistake depends on
// them. This adds the variant once for each.
inline void add_with_every_sense(std::vector<Variant>& variants, const Variant& variant) {
  for (const auto rewinding : {Rewinding::none, Rewinding::counter_clockwise, Rewinding::clockwise})
    for (const bool left_normals : {false, true})
      variants.emplace_back(variant).apply = [=, apply = variant.apply](Imitation& program) {
        program.rewinding = rewinding;
        program.left_normals = left_normals;
        apply(program);
      };
}

// A value that is known to about one part in thirty.
inline constexpr double fitted_number = 5;

}  // namespace sat::faults
