#include "core/analysis/diagnose/causes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/analysis/naming/innocence.hpp"
#include "core/evidence/skin.hpp"

namespace sat::diagnose {
namespace {

using Case = CaseFile::Case;
using Cases = CaseFile::Cases;

// A reading that would excuse fewer cases than this is no likelier than a bug.
constexpr std::uint64_t fewest_for_a_habit = 5;

constexpr std::string_view pushed_clear_note =
    "Some overlaps are not listed where resolving another contact takes the body clear of them. That is how "
    "an "
    "engine acts that resolves each contact as it finds it.";
constexpr std::string_view reuse_note =
    "The engine keeps a contact's normal from frame to frame while the bodies move a little, so it reuses "
    "manifolds. The small errors that follow are taken to be meant.";

double weight_of(const Cases& cases) {
  double sum = 0;
  for (const Case* item : cases) sum += item->sample->weight;
  return sum;
}

std::uint64_t count_of(const Cases& cases) {
  std::uint64_t sum = 0;
  for (const Case* item : cases) sum += item->sample->count;
  return sum;
}

Cases those_of(Cases cases, FunctionRef<bool(const Sample&)> wanted) {
  std::erase_if(cases, [&](const Case* item) { return !wanted(*item->sample); });
  return cases;
}

Cases those_with(const Cases& cases, Excuses excuses) {
  return those_of(cases, [excuses](const Sample& sample) { return (sample.excuses & excuses).any(); });
}

const BodySample& platform_in(const Sample& sample) {
  const auto rank = [](const BodySample& body) {
    return std::pair(body.type(), body.bounds.size().y / body.bounds.size().x);
  };
  return rank(sample.b) < rank(*sample.a) ? sample.b : *sample.a;
}

const BodySample& kinematic_in(const Sample& sample) {
  return sample.b.type() == BodyType::kinematic ? sample.b : *sample.a;
}

// The engine's own boxes say why the pair was lost.
bool shows_stale_boxes(const Case* item) {
  const Sample& sample = *item->sample;
  return !sample.a->claimed_bounds.value_or(sample.a->bounds)
              .overlaps(sample.b.claimed_bounds.value_or(sample.b.bounds));
}

class Trial {
 public:
  Trial(const ContactEvidence& evidence, const RecordingTraits& traits)
      : evidence_(evidence), traits_(traits), file_(traits) {}

  Verdict hold() {
    for (const auto& [stratum, sampler] : evidence_.wrong()) {
      const Cases cases = file_.add(sampler);
      if (stratum.mistake == Mistake::missed)
        std::ranges::copy(cases, std::back_inserter(misses_[stratum.pairing]));
      verdict_.estimated = verdict_.estimated || sampler.is_thinned();
    }

    excuse_habits();
    std::vector<Group> unreported = never_reported();
    if (!file_.open().empty()) name_causes();
    // Any bug makes a few errors that look like these.
    if (!verdict_.groups.empty()) std::erase(verdict_.notes, pushed_clear_note);
    if (verdict_.groups.empty() && evidence_.counts().biased >= fewest_for_a_habit)
      verdict_.notes.push_back(naming::face_bias_note(evidence_.counts().biased));
    std::ranges::move(unreported, std::back_inserter(verdict_.groups));
    return std::move(verdict_);
  }

 private:
  void accept(Excuse excuse, const Cases& cases, std::string note) {
    for (Case* item : cases) item->closed = true;
    verdict_.accepted |= only(excuse);
    verdict_.notes.push_back(std::move(note));
  }

  // These readings say exactly which cases they allow, so they come before any model.
  void excuse_habits() {
    const Habits& habits = evidence_.habits();
    const Cases lifted = those_of(file_.open(), [&](const Sample& sample) {
      return has(sample.excuses, Excuse::lift) && habits.is_lift(kinematic_in(sample).serial);
    });
    if (!lifted.empty())
      accept(Excuse::lift, lifted,
             fmt::format("{} runs through scenery, as a lift may.",
                         naming::capitalised(kinematic_in(*lifted[0]->sample).name())));

    if (const Cases clear = those_with(file_.open(), only(Excuse::pushed_clear)); !clear.empty())
      accept(Excuse::pushed_clear, clear, std::string(pushed_clear_note));

    const Cases misses =
        those_of(file_.open(), [](const Sample& sample) { return sample.mistake == Mistake::missed; });
    const Cases passages = those_of(misses, [&](const Sample& sample) {
      return has(sample.excuses, Excuse::one_way) && habits.acts_one_way(platform_in(sample).serial);
    });
    if (is_one_way(passages, misses))
      accept(
          Excuse::one_way, passages,
          fmt::format("{} acts as a one-way platform: bodies pass it from below and from the side, and none "
                      "from above. That is taken to be meant.",
                      naming::capitalised(platform_in(*passages[0]->sample).name())));

    const Cases turned =
        those_of(file_.open(), [](const Sample& sample) { return sample.mistake == Mistake::wrong_normal; });
    if (const Cases kept = those_with(turned, only(Excuse::reused));
        count_of(kept) >= fewest_for_a_habit && weight_of(kept) >= 0.7 * weight_of(turned))
      accept(Excuse::reused, those_with(file_.open(), only(Excuse::reused)), std::string(reuse_note));
    if (const Cases entered = those_with(turned, only(Excuse::entry_face));
        !entered.empty() && weight_of(entered) >= 0.5 * weight_of(turned))
      accept(
          Excuse::entry_face, entered,
          "Some normals are those of the face through which a body came, and not the shortest way out. That "
          "is how a mover acts that takes one axis at a time.");
  }

  // A wall that is never tested lets bodies through from the side too. So something must have landed on such
  // a platform, or else all that went through must have been on its way up.
  bool is_one_way(const Cases& passages, const Cases& misses) const {
    const auto rises = [&](const Case* item) {
      const BodySample& mover =
          &platform_in(*item->sample) == &item->sample->b ? *item->sample->a : item->sample->b;
      return dot(unit_or(mover.pose.position - mover.pose_before.position, {}), up_in(traits_)) > 0.3;
    };
    const auto was_landed_on = [&](const Case* item) {
      return evidence_.habits().was_landed_on(platform_in(*item->sample).serial);
    };
    const Cases gross = those_of(misses, [](const Sample& sample) {
      return has(sample.excuses, Excuse::one_way) || !has(sample.excuses, Excuse::other_poses);
    });
    return !passages.empty() && weight_of(passages) >= 0.5 * weight_of(gross) &&
           (std::ranges::any_of(passages, was_landed_on) || std::ranges::all_of(passages, rises));
  }

  std::vector<Group> never_reported() {
    std::vector<Group> groups;
    const Habits& habits = evidence_.habits();
    for (auto& [pairing, cases] : misses_) {
      std::erase_if(cases, [](const Case* item) { return item->closed; });
      const bool is_usual = !pairing.sensor && pairing.second == BodyType::dynamic;
      const Excuses slight = only(Excuse::skin) | readings();
      if (habits.is_reported(pairing) || (is_usual && !habits.reports_anything()) ||
          those_with(cases, slight).size() == cases.size() || std::ranges::any_of(cases, shows_stale_boxes))
        continue;
      for (Case* item : cases) item->closed = true;
      verdict_.unexplained += weight_of(cases);
      groups.push_back(CaseFile::group_of(
          {.pattern =
               fmt::format("the engine never lists a contact between {}. If that is meant, give them layers "
                           "that exclude each other, or list the pair under \"ignored\"",
                           pairing.name())},
          cases));
    }
    return groups;
  }

  // The loose readings for which the recording gives some ground.
  Excuses readings() const {
    const ContactEvidence::Counts& counts = evidence_.counts();
    const bool looks_resolved =
        counts.as_resolved > 2 * fewest_for_a_habit && counts.as_resolved >= counts.as_found;

    const bool other_poses = traits_.poses ? traits_.poses == RecordedPoses::at_end : looks_resolved;
    return only(Excuse::reused) | only(Excuse::moved_first) |
           (other_poses ? only(Excuse::other_poses) : Excuses{});
  }

  // The loose readings allow any small error and predict none. So a model that picks out the very cases
  // comes first, and they take what it leaves.
  void name_causes() {
    std::vector<const Observation*> wrong;
    for (const Case* item : file_.open()) wrong.push_back(&item->seen);
    skin_ = widest_skin(wrong);
    for (Case* item : file_.open()) item->seen.excusable = is_loosely_excused(*item);
    // A stray error or two among thousands of contacts is too little for any model to pick out.
    const Cases open = file_.open();
    const bool is_negligible =
        count_of(open) * 200 < evidence_.counts().listed &&
        std::ranges::all_of(open, [](const Case* item) { return item->seen.excusable; });
    if (is_negligible) excuse_loosely();
    if (file_.open().empty()) return;
    for (const Sampler* sampler : evidence_.right()) file_.add(*sampler);
    file_.order_pairs();
    verdict_.groups = file_.explain();
    withdraw_coincidences(open);
    excuse_loosely();
    verdict_.unexplained += weight_of(file_.open());
    set_strays_aside();
    std::ranges::move(file_.describe_the_rest(), std::back_inserter(verdict_.groups));
  }

  // With final poses every new overlap is listed a frame late, which is just what boxes that are a frame old
  // predict. And among hundreds of numbers from other poses, some model will fit a few.
  void withdraw_coincidences(const Cases& wrong) {
    if (!has(readings(), Excuse::other_poses)) return;
    const auto is_new = [](const Sample* sample) {
      const PosedConvex a{sample->a->posed().shape, sample->a->pose_before};
      const PosedConvex b{sample->b.posed().shape, sample->b.pose_before};
      return sample->mistake == Mistake::missed &&
             separation_of(a.shape, a.pose, b.shape, b.pose).gap > -sample->tolerance;
    };
    std::erase_if(verdict_.groups, [&](const Group& group) {
      const std::set<const Sample*> own(group.samples.begin(), group.samples.end());
      const Cases cases = those_of(wrong, [&](const Sample& sample) { return own.contains(&sample); });
      if (!group.cause.fault || those_with(cases, only(Excuse::other_poses)).size() < cases.size())
        return false;
      if (!std::ranges::all_of(group.samples, is_new) &&
          group.cause.evidence.explained * 20 >= count_of(cases))
        return false;
      for (Case* item : cases) item->closed = false;
      return true;
    });
  }

  void set_strays_aside() {
    std::size_t named = 0;
    for (const Group& group : verdict_.groups) named += group.cause.fault ? group.samples.size() : 0;
    const Cases open = file_.open();
    if (open.empty() || !naming::are_strays(open.size(), named)) return;
    for (Case* item : open) item->closed = true;
    verdict_.notes.push_back(naming::strays_note(count_of(open)));
  }

  bool is_loosely_excused(const Case& item) const {
    return (item.sample->excuses & readings()).any() || naming::fits_a_skin(item.seen, skin_);
  }

  void excuse_loosely() {
    // A wider bug makes small errors too, so they are excused only where they are nearly all of their kind.
    std::map<Mistake, std::array<double, 2>> weights;
    for (const Case* item : file_.open())
      weights[item->seen.mistake][item->seen.excusable ? 1 : 0] += item->sample->weight;
    const auto open = [&] {
      Cases cases = file_.open();
      std::erase_if(cases, [&](const Case* item) {
        const auto [gross, slight] = weights[item->seen.mistake];
        return slight < 4 * gross && traits_.poses != RecordedPoses::at_end;
      });
      return cases;
    };

    // The narrowest reading that covers a case is the one to tell of.
    if (const Cases reused = those_with(open(), only(Excuse::reused));
        count_of(reused) >= fewest_for_a_habit && is_mostly(reused, open()))
      accept(Excuse::reused, reused, std::string(reuse_note));
    excuse_skin(open(), true);
    if (const Cases late = those_with(open(), readings() & only(Excuse::other_poses)); !late.empty())
      accept(Excuse::other_poses, late,
             fmt::format(
                 "{}. Errors within one frame's motion are therefore forgiven. Record the poses at which "
                 "the tests run for a stricter check.",
                 traits_.poses ? "The poses are those that each frame ended with"
                               : "The poses do not look like those at which the engine ran its tests, and "
                                 "are taken to be \"final\""));
    excuse_skin(open(), false);
    excuse_strays(weights);
    if (const Cases moved = those_with(open(), only(Excuse::moved_first) | only(Excuse::reused));
        !moved.empty() && (verdict_.accepted.any() || count_of(moved) >= fewest_for_a_habit))
      accept(
          Excuse::moved_first, moved,
          "Some contacts are out by no more than the bodies' other contacts push them. That is how an engine "
          "acts that moves bodies between its tests.");
  }

  // Where the tested poses are not known, the bound on a contact's numbers is itself only nearly right.
  void excuse_strays(const std::map<Mistake, std::array<double, 2>>& weights) {
    if (!has(verdict_.accepted, Excuse::other_poses)) return;
    double excused = 0;
    for (const auto& entry : weights) excused += entry.second[1];
    const Cases strays =
        those_of(file_.open(), [](const Sample& sample) { return sample.mistake >= Mistake::wrong_normal; });
    if (weight_of(strays) * 200 > excused) return;
    for (Case* item : strays) item->closed = true;
  }

  static bool is_mostly(const Cases& some, const Cases& all) {
    return weight_of(some) >= 0.3 * weight_of(all);
  }

  void excuse_skin(const Cases& cases, bool only_if_it_fits_most) {
    Cases thin = cases;
    std::erase_if(thin, [&](const Case* item) { return !naming::fits_a_skin(item->seen, skin_); });
    if (only_if_it_fits_most && weight_of(thin) < 0.97 * weight_of(cases)) return;
    std::vector<const Observation*> observations;
    for (const Case* item : thin) observations.push_back(&item->seen);
    if (has(verdict_.accepted, Excuse::reused) || has(verdict_.accepted, Excuse::other_poses)) {
      for (Case* item : thin) item->closed = true;
      verdict_.accepted |= only(Excuse::skin);
    } else if (const auto acquittal = naming::acquit_by_skin(observations, skin_)) {
      accept(Excuse::skin, thin, acquittal->note);
    }
  }

  const ContactEvidence& evidence_;
  const RecordingTraits& traits_;
  CaseFile file_;
  std::map<Pairing, Cases> misses_;
  double skin_ = 0;
  Verdict verdict_;
};

}  // namespace

Verdict judge_contacts(const ContactEvidence& evidence, const RecordingTraits& traits) {
  return Trial(evidence, traits).hold();
}

}  // namespace sat::diagnose
