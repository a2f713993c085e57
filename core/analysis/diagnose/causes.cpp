#include "core/analysis/diagnose/causes.hpp"

#include <algorithm>
#include <bitset>
#include <iterator>
#include <utility>

#include "core/analysis/diagnose/signatures.hpp"
#include "core/geometry/shape_parts.hpp"

namespace sat::diagnose {
namespace {

using Samples = std::vector<const ContactSample*>;

using faults::Fit;

constexpr std::size_t shape_kinds = names_of(ShapeKind{}).size();

// Scores within this ratio are a tie, and all their faults are listed.
constexpr double tie_ratio = 0.985;
// The right kind of mistake with other numbers is evidence, but weaker than the very answer.
constexpr double worth_of_rough_fit = 0.6;
// Fewer contacts than this may fit one of the many signatures by chance.
constexpr std::size_t beyond_chance = 4;

// The least share of a signature's predictions that must come true. It is strictest where chance has most
// room, and lenient for the first cause, whose predictions a second fault may have spoilt.
double precision_needed(bool could_be_chance, bool is_first) {
  return could_be_chance ? 0.9 : is_first ? 0.6 : 0.8;
}

// Engines test each pairing of shapes in a function of its own, and a fault may be in just one.
std::size_t pairing_of(const ContactSample& sample) {
  const auto [low, high] = std::minmax({kind_of(sample.a.shape()), kind_of(sample.b.shape())});
  return static_cast<std::size_t>(low) * shape_kinds + static_cast<std::size_t>(high);
}

struct Standing {
  const FaultSignature* signature = nullptr;
  double score = 0;  // 0 for a signature that the evidence does not bear out

  // The rank is worth far less than the margin of a tie, so it orders only scores that are nearly equal.
  double likelihood() const {
    return score * (1 - 1e-4 * static_cast<double>(faults::rank_in_recordings(signature->fault)));
  }
};

class CauseSearch {
 public:
  CauseSearch(std::span<const ContactSample> wrong, std::span<const ContactSample> right,
              const RecordingTraits& traits)
      : right_(right), signatures_(all_signatures(wrong, traits)) {
    for (const ContactSample& sample : wrong) open_.push_back(&sample);
    std::stable_sort(open_.begin(), open_.end(), by_frame);
  }

  std::vector<Cause> conclude() {
    std::vector<Cause> causes;
    while (!open_.empty()) {
      const std::vector<Standing> standings = best_of_each_fault(causes.empty());
      if (standings.empty()) break;
      const FaultSignature& winner = *standings.front().signature;
      auto cause = std::find_if(causes.begin(), causes.end(),
                                [&](const Cause& c) { return c.candidates[0] == winner.fault; });
      if (cause == causes.end()) {
        cause = causes.insert(cause, {{}, {}, winner.remark});
        for (const Standing& standing : standings) cause->candidates.push_back(standing.signature->fault);
      }
      // What it spoils in some other way goes with it too, unless that is most of what is left.
      take(winner, Fit::roughly, *cause);
      const auto spoiled = std::count_if(
          open_.begin(), open_.end(), [&](const ContactSample* e) { return winner.fit(*e) == Fit::other; });
      if (static_cast<std::size_t>(spoiled) <= cause->samples.size()) take(winner, Fit::other, *cause);
    }
    for (const Mistake mistake : all_values<Mistake>()) {
      Cause unexplained;
      std::copy_if(open_.begin(), open_.end(), std::back_inserter(unexplained.samples),
                   [&](const ContactSample* sample) { return sample->mistake == mistake; });
      if (!unexplained.samples.empty()) causes.push_back(std::move(unexplained));
    }
    return causes;
  }

 private:
  static bool by_frame(const ContactSample* a, const ContactSample* b) {
    return a->place.index < b->place.index;
  }

  void take(const FaultSignature& signature, Fit least, Cause& cause) {
    std::erase_if(open_, [&](const ContactSample* sample) {
      if (signature.fit(*sample) < least) return false;
      cause.samples.push_back(sample);
      return true;
    });
    std::stable_sort(cause.samples.begin(), cause.samples.end(), by_frame);
  }

  // Replays are slow, so a signature must first explain an eighth of two dozen samples spread over the
  // recording, or half if it is one of many guesses.
  bool is_promising(const FaultSignature& signature) const {
    const std::size_t stride = 1 + open_.size() / 24;
    std::size_t tried = 0;
    std::size_t explained = 0;
    for (std::size_t i = 0; i < open_.size(); i += stride, ++tried)
      if (signature.fit(*open_[i]) >= Fit::roughly) ++explained;
    return explained * (signature.fitted ? 2 : 8) >= tried;
  }

  double score_of(const FaultSignature& signature, bool is_first, double to_beat) const {
    double explained = 0;
    double merit = 0;
    std::size_t cases = 0;
    std::bitset<shape_kinds * shape_kinds> pairings;
    std::bitset<names_of(Mistake{}).size()> kinds;
    for (const ContactSample* sample : open_) {
      const Fit fit = signature.fit(*sample);
      if (fit < Fit::roughly) continue;
      explained += sample->weight;
      merit += sample->weight * (fit == Fit::exactly ? 1 : worth_of_rough_fit);
      ++cases;
      pairings.set(pairing_of(*sample));
      kinds.set(static_cast<std::size_t>(sample->mistake));
    }
    if (merit * signature.credit < to_beat) return 0;
    double alike = 0;
    for (const ContactSample* sample : open_)
      if (kinds.test(static_cast<std::size_t>(sample->mistake))) alike += sample->weight;

    // Among many signatures one will fit a few samples by chance, so a small share must fit very well.
    const bool explains_most = explained >= (signature.fitted ? 0.9 : 0.5) * alike;
    // A miss says little, since it has no numbers to match.
    const bool only_misses = kinds.count() == 1 && kinds.test(static_cast<std::size_t>(Mistake::missed));
    const bool could_be_chance = signature.fitted || !explains_most;
    const std::size_t fewest = could_be_chance || (only_misses && !is_first) ? beyond_chance : 1;
    if (cases < fewest || (signature.fitted && !explains_most)) return 0;
    const double needed = precision_needed(could_be_chance, is_first);
    double objections = 0;
    std::size_t hits = 0;
    for (const ContactSample& sample : right_) {
      if (signature.in_one_routine && !pairings.test(pairing_of(sample))) continue;
      if (sample.claim.colliding) ++hits;
      if (signature.fit(sample) == Fit::other) objections += sample.weight;
      if (explained < needed * (explained + objections)) return 0;
    }
    if (signature.fitted && hits < beyond_chance) return 0;
    const double precision = explained / (explained + objections);
    return merit * precision * precision * signature.credit;
  }

  // The best signature, and those of other faults that do as well; the likeliest first.
  std::vector<Standing> best_of_each_fault(bool is_first) const {
    std::vector<Standing> best(faults::all().size());
    double top = 0;
    for (const FaultSignature& signature : signatures_) {
      if (!is_promising(signature)) continue;
      Standing& standing = best[static_cast<std::size_t>(signature.fault)];
      const double score = score_of(signature, is_first, std::max(tie_ratio * top, standing.score));
      if (score > standing.score) standing = {&signature, score};
      top = std::max(top, score);
    }
    std::vector<Standing> standings;
    std::copy_if(best.begin(), best.end(), std::back_inserter(standings),
                 [&](const Standing& standing) { return standing.score > tie_ratio * top; });
    std::sort(standings.begin(), standings.end(),
              [](const Standing& a, const Standing& b) { return a.likelihood() > b.likelihood(); });
    return standings;
  }

  std::span<const ContactSample> right_;
  std::vector<FaultSignature> signatures_;
  Samples open_;  // the wrong ones that are not yet explained
};

}  // namespace

std::vector<Cause> find_causes(std::span<const ContactSample> wrong, std::span<const ContactSample> right,
                               const RecordingTraits& traits) {
  return wrong.empty() ? std::vector<Cause>{} : CauseSearch(wrong, right, traits).conclude();
}

}  // namespace sat::diagnose
