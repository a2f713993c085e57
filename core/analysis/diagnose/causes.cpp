#include "core/analysis/diagnose/causes.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <iterator>
#include <utility>

#include "core/analysis/diagnose/hypothesis.hpp"

namespace sat {
namespace {

using Specimens = std::vector<const Specimen*>;

// Breaks ties. A fault that needs special shapes comes before one that would spoil any pair: that the
// wrong answers all have those shapes is evidence in itself.
constexpr std::array likeliest_first{Fault::coincident_centers,   Fault::missing_segment_axis,
                                     Fault::zero_length_edge,     Fault::concave_as_convex,
                                     Fault::missing_circle_axis,  Fault::flipped_normal,
                                     Fault::scaled_normals,       Fault::center_cell_only,
                                     Fault::stale_aabb,           Fault::transform_order,
                                     Fault::containment_overlap,  Fault::center_direction,
                                     Fault::missing_closing_edge, Fault::one_polygon_axes,
                                     Fault::unrotated_normals,    Fault::unoriented_normal,
                                     Fault::unnormalized_axis,    Fault::epsilon_too_large,
                                     Fault::float_precision,      Fault::winding,
                                     Fault::edge_as_axis,         Fault::projection_from_zero,
                                     Fault::swapped_interval};

std::ptrdiff_t rank_of(Fault fault) {
  return std::find(likeliest_first.begin(), likeliest_first.end(), fault) - likeliest_first.begin();
}

// Engines test each pairing of shapes in a function of its own, and a fault may be in just one.
std::size_t pairing_of(const Specimen& specimen) {
  const auto [low, high] = std::minmax({specimen.a.shape().index(), specimen.b.shape().index()});
  return low * std::variant_size_v<Shape> + high;
}

struct Standing {
  const Hypothesis* hypothesis = nullptr;
  double score = 0;  // 0 for a hypothesis that the evidence does not bear out

  double likelihood() const { return score * (1 - 1e-4 * static_cast<double>(rank_of(hypothesis->fault))); }
};

class CauseSearch {
 public:
  CauseSearch(std::span<const Specimen> wrong, std::span<const Specimen> right, const RecordingTraits& traits)
      : right_(right), hypotheses_(signature_hypotheses(wrong)) {
    for (const Specimen& specimen : wrong) open_.push_back(&specimen);
    std::stable_sort(open_.begin(), open_.end(), by_frame);
    adopt(broad_phase_hypotheses(wrong, traits));
    adopt(replay_hypotheses());
  }

  std::vector<Cause> conclude() {
    std::vector<Cause> causes;
    while (!open_.empty()) {
      const std::vector<Standing> standings = best_of_each_fault(causes.empty());
      if (standings.empty()) break;
      const Hypothesis& winner = *standings.front().hypothesis;
      auto cause = std::find_if(causes.begin(), causes.end(),
                                [&](const Cause& c) { return c.candidates[0] == winner.fault; });
      if (cause == causes.end()) {
        cause = causes.insert(cause, {{}, {}, winner.remark});
        for (const Standing& standing : standings) cause->candidates.push_back(standing.hypothesis->fault);
      }
      // What it spoils in some other way goes with it too, unless that is most of what is left.
      take(winner, Fit::roughly, *cause);
      const auto spoiled = std::count_if(open_.begin(), open_.end(),
                                         [&](const Specimen* e) { return winner.fit(*e) == Fit::other; });
      if (static_cast<std::size_t>(spoiled) <= cause->specimens.size()) take(winner, Fit::other, *cause);
    }
    for (const Mistake mistake : all_values<Mistake>()) {
      Cause unexplained;
      std::copy_if(open_.begin(), open_.end(), std::back_inserter(unexplained.specimens),
                   [&](const Specimen* specimen) { return specimen->mistake == mistake; });
      if (!unexplained.specimens.empty()) causes.push_back(std::move(unexplained));
    }
    return causes;
  }

 private:
  static bool by_frame(const Specimen* a, const Specimen* b) { return a->place.index < b->place.index; }

  void adopt(std::vector<Hypothesis> hypotheses) {
    std::move(hypotheses.begin(), hypotheses.end(), std::back_inserter(hypotheses_));
  }

  void take(const Hypothesis& hypothesis, Fit least, Cause& cause) {
    std::erase_if(open_, [&](const Specimen* specimen) {
      if (hypothesis.fit(*specimen) < least) return false;
      cause.specimens.push_back(specimen);
      return true;
    });
    std::stable_sort(cause.specimens.begin(), cause.specimens.end(), by_frame);
  }

  // Replays are slow, so a hypothesis must first explain some of a few specimens spread over the recording.
  bool is_promising(const Hypothesis& hypothesis) const {
    const std::size_t stride = 1 + open_.size() / 24;
    std::size_t tried = 0;
    std::size_t explained = 0;
    for (std::size_t i = 0; i < open_.size(); i += stride, ++tried)
      if (hypothesis.fit(*open_[i]) >= Fit::roughly) ++explained;
    return explained * (hypothesis.fitted ? 2 : 8) >= tried;
  }

  double score_of(const Hypothesis& hypothesis, bool is_first, double to_beat) const {
    double explained = 0;
    double merit = 0;
    std::size_t cases = 0;
    std::bitset<std::variant_size_v<Shape> * std::variant_size_v<Shape>> pairings;
    std::bitset<names_of(Mistake{}).size()> kinds;
    for (const Specimen* specimen : open_) {
      const Fit fit = hypothesis.fit(*specimen);
      if (fit < Fit::roughly) continue;
      explained += specimen->weight;
      merit += specimen->weight * (fit == Fit::exactly ? 1 : 0.6);
      ++cases;
      pairings.set(pairing_of(*specimen));
      kinds.set(static_cast<std::size_t>(specimen->mistake));
    }
    if (merit * hypothesis.credit < to_beat) return 0;
    double alike = 0;
    for (const Specimen* specimen : open_)
      if (kinds.test(static_cast<std::size_t>(specimen->mistake))) alike += specimen->weight;

    // Among many hypotheses one will fit a few specimens by chance, so a small share must fit very well.
    const bool explains_most = explained >= (hypothesis.fitted ? 0.9 : 0.5) * alike;
    // A miss says little, since it has no numbers to match.
    const bool only_misses = kinds.count() == 1 && kinds.test(static_cast<std::size_t>(Mistake::missed));
    const std::size_t fewest = hypothesis.fitted || !explains_most || (only_misses && !is_first) ? 4 : 1;
    if (cases < fewest || (hypothesis.fitted && !explains_most)) return 0;
    const double needed = hypothesis.fitted || !explains_most ? 0.9 : is_first ? 0.6 : 0.8;
    double objections = 0;
    std::size_t hits = 0;
    for (const Specimen& specimen : right_) {
      if (hypothesis.fault < Fault::float_precision && !pairings.test(pairing_of(specimen))) continue;
      if (specimen.claim.colliding) ++hits;
      if (hypothesis.fit(specimen) == Fit::other) objections += specimen.weight;
      if (explained < needed * (explained + objections)) return 0;
    }
    if (hypothesis.fitted && hits < 4) return 0;
    const double precision = explained / (explained + objections);
    return merit * precision * precision * hypothesis.credit;
  }

  // The best hypothesis, and those of other faults that do as well; the likeliest first.
  std::vector<Standing> best_of_each_fault(bool is_first) const {
    constexpr double tie = 0.985;
    std::array<Standing, names_of(Fault{}).size()> best{};
    double top = 0;
    for (const Hypothesis& hypothesis : hypotheses_) {
      if (!is_promising(hypothesis)) continue;
      Standing& standing = best[static_cast<std::size_t>(hypothesis.fault)];
      const double score = score_of(hypothesis, is_first, std::max(tie * top, standing.score));
      if (score > standing.score) standing = {&hypothesis, score};
      top = std::max(top, score);
    }
    std::vector<Standing> standings;
    std::copy_if(best.begin(), best.end(), std::back_inserter(standings),
                 [&](const Standing& standing) { return standing.score > tie * top; });
    std::sort(standings.begin(), standings.end(),
              [](const Standing& a, const Standing& b) { return a.likelihood() > b.likelihood(); });
    return standings;
  }

  std::span<const Specimen> right_;
  std::vector<Hypothesis> hypotheses_;
  Specimens open_;  // the wrong ones that are not yet explained
};

}  // namespace

std::vector<Cause> find_causes(std::span<const Specimen> wrong, std::span<const Specimen> right,
                               const RecordingTraits& traits) {
  return wrong.empty() ? std::vector<Cause>{} : CauseSearch(wrong, right, traits).conclude();
}

}  // namespace sat
