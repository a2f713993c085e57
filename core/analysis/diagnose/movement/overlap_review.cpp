#include "core/analysis/diagnose/movement/overlap_review.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sat::diagnose::movement {
namespace {

constexpr std::size_t frames_to_be_stuck = 30;
constexpr int frames_to_sink = 30;
constexpr int frames_behind_a_bush = 150;
// Shares of its thickness. A solver lets a body that is under load sink further than a mover does.
constexpr double least_depth = 0.1;
constexpr double least_depth_in_a_solver = 0.3;
constexpr double least_squeeze = 0.4;

// The moving body that presses it toward the scenery.
const Neighbour* presser_of(const Stride& stride, const Neighbour& holder) {
  const auto found = std::ranges::find_if(stride.neighbours, [&](const Neighbour& n) {
    return n.type == BodyType::kinematic && n.now.distance <= stride.skin &&
           dot(n.obstacle.motion, n.now.normal) > 0 && dot(n.now.normal, holder.now.normal) < -0.5;
  });
  return found == stride.neighbours.end() ? nullptr : &*found;
}

}  // namespace

void OverlapReview::judge(const Stride& stride, const Neighbour& holder) {
  const double thickness = std::min(stride.extent.x, stride.extent.y);
  const double depth = -holder.now.distance;
  const bool is_loaded =
      stride.character.tumbles || std::ranges::any_of(stride.neighbours, [&](const Neighbour& n) {
        return n.type == BodyType::dynamic && n.now.distance <= stride.skin;
      });
  const double unresolved = stride.unresolved ? length(stride.intent.move) : 0;
  if (depth <= std::max(1.5 * stride.skin, (is_loaded ? least_depth_in_a_solver : least_depth) * thickness) +
                   unresolved)
    return;
  if (!stay_.sighting) stay_.sighting = sighting_of(stride, holder.piece);
  const Sighting& sighting = *stay_.sighting;

  Aabb range;
  for (const Vec2 place : stay_.path) range.include(place);
  const bool is_held =
      stay_.path.size() == frames_to_be_stuck &&
      length(stay_.path.back() - stay_.path.front()) <= std::max(2 * stride.skin, range.longest_side() / 4) &&
      range.longest_side() < stride.size();
  // What it walked into at full speed, and stands beside on a floor of its own, may be a bush or a ledge.
  const bool may_be_soft = stay_.ran_in && stay_.frames < frames_behind_a_bush && stay_.frames_wading >= 3 &&
                           !stride.intent.sure_of(0) && stride.floor() != nullptr;
  if (stay_.is_reported) {
    longest_stay_ = std::max(longest_stay_, stay_.frames);
    return;
  }
  if (!stay_.presser.empty() && stay_.frames >= 3 && depth > least_squeeze * thickness) {
    if (squeezed_.empty()) presser_ = stay_.presser;
    squeezed_.add(sighting);
  } else if (stay_.frames_sinking >= frames_to_sink && stride.floor() == nullptr && !is_loaded) {
    if (sinking_.empty()) sinking_rate_ = (depth - stay_.sunk_from) / stay_.frames_sinking;
    sinking_.add(sighting);
  } else if (is_held && !may_be_soft && stay_.frames_sinking == 0) {
    if (stuck_.empty()) stuck_depth_ = depth;
    longest_stay_ = std::max(longest_stay_, stay_.frames);
    stuck_.add(sighting);
  } else {
    return;
  }
  stay_.is_reported = true;
}

void OverlapReview::observe(const Stride& stride) {
  const Neighbour* holder = stride.holder();
  frames_since_a_pause_ = stride.step == Vec2{} ? 0 : frames_since_a_pause_ + 1;
  if (holder == nullptr) {
    stay_ = {};
    return;
  }
  if (stay_.frames++ == 0) stay_.ran_in = frames_since_a_pause_ > 3;
  stay_.path.push_back(stride.to().position);
  if (stay_.path.size() > frames_to_be_stuck) stay_.path.pop_front();
  if (const Neighbour* presser =
          stay_.presser.empty() && stay_.frames <= 3 ? presser_of(stride, *holder) : nullptr)
    stay_.presser = sample_body(stride.geometry, presser->piece).name();

  const double deeper = -dot(stride.step, holder->before.normal);
  const bool is_slow =
      deeper > 0 && deeper < 0.01 * stride.size() && stride.rise_of(holder->before.normal) > 0.7;
  if (stay_.frames_sinking == 0) stay_.sunk_from = -holder->before.distance;
  stay_.frames_sinking = is_slow ? stay_.frames_sinking + 1 : 0;
  if (deeper > stride.fine && !is_slow && length(stride.step) >= 0.8 * length(stride.step_before) &&
      stay_.presser.empty())
    ++stay_.frames_wading;
  judge(stride, *holder);
}

void OverlapReview::conclude(const Character& character, Findings& findings) const {
  const auto names = [](const Series& cases) {
    return std::pair(cases.first().body.name(), cases.first().other.name());
  };
  for (const Series* cases : {&squeezed_, &sinking_, &stuck_}) {
    if (cases->empty()) continue;
    const auto [body, other] = names(*cases);
    const bool is_owed = character.is_simulated || character.gives_move ||
                         (character.stopped_by_solids && character.leaves_its_line) || cases == &squeezed_;
    if (!is_owed) {
      findings.notes.try_emplace(
          Findings::Remark::not_owed,
          fmt::format(
              R"(From frame {}, {} is inside {}. It is never seen to be stopped, so it may be meant to run through scenery. Giving its "move" would settle that.)",
              cases->first().place.number, body, other));
    } else if (cases == &squeezed_) {
      findings.symptoms.push_back(
          {Kind::stuck, *cases, fmt::format("{} is squeezed into {} by {}", body, other, presser_),
           unproven("a moving body pushes it, and the scenery does not stop that push")});
    } else if (cases == &sinking_) {
      findings.symptoms.push_back(
          {Kind::drift, *cases, fmt::format("{} is sinking into {}", body, other),
           unproven(fmt::format("it goes {:.2g} deeper in each frame, so the push out is less than the fall",
                                sinking_rate_))});
    } else {
      findings.symptoms.push_back({Kind::stuck, *cases,
                                   fmt::format("{} is {:.3g} inside {}, and stays there for {} frames", body,
                                               stuck_depth_, other, longest_stay_ + 1),
                                   unproven("nothing pushes it out")});
    }
  }
}

}  // namespace sat::diagnose::movement
