// Mistakes that lose a pair before it is tested. Each also turns off the continuous pass, whose exact sweeps
// would catch what was lost.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/faults/entries/entry.hpp"

namespace sat::faults {
namespace {

// A broad phase can only lose pairs. `drops` says whether it loses this one.
template <class Drops>
Signature dropping(double credit, std::string remark, Drops drops) {
  const auto fit = [drops](const ContactSample& contact) {
    if (contact.mistake == Mistake::missed) return drops(contact, 0.0) ? Fit::exactly : Fit::silent;
    const bool found = contact.mistake == Mistake::none && contact.claim.colliding && contact.truth.gap < 0;
    return found && drops(contact, contact.tolerance) ? Fit::other : Fit::silent;
  };
  return {credit, fit, std::move(remark)};
}

// `pose_for` gives the pose at which a body's box was last worked out.
template <class PoseFor>
Signature with_boxes_that(double credit, const std::string& when, PoseFor pose_for) {
  const auto drops = [pose_for](const ContactSample& contact, double slack) {
    const auto box = [&](const BodySample& body) {
      const Pose pose = pose_for(body, contact.place);
      return pose == body.pose ? body.bounds : body.solid->bounds_at(pose);
    };
    return !box(contact.a).grown(slack).overlaps(box(contact.b));
  };
  Signature signature = dropping(credit, "The misses fit boxes that " + when + ".", drops);
  // Recorded boxes that do meet speak against it, though they may have been refreshed after the test.
  signature.fit = [fit = signature.fit](const ContactSample& contact) {
    const auto& a = contact.a.claimed_bounds;
    const auto& b = contact.b.claimed_bounds;
    return std::min(fit(contact), a && b && a->overlaps(*b) ? Fit::roughly : Fit::exactly);
  };
  return signature;
}

Pose pose_ago(const BodySample& body, std::size_t frames) {
  return frames == 0 ? body.pose : body.past[std::min(frames, body.past.size()) - 1];
}

const ContactSample* first_miss(std::span<const ContactSample> wrong) {
  const auto miss = std::find_if(wrong.begin(), wrong.end(),
                                 [](const ContactSample& each) { return each.mistake == Mistake::missed; });
  return miss == wrong.end() ? nullptr : &*miss;
}

std::vector<Signature> staleness_signatures(std::span<const ContactSample> wrong,
                                            const RecordingTraits& /*traits*/) {
  if (first_miss(wrong) == nullptr) return {};
  constexpr double seen_outright = 1.1;
  constexpr double guessed_period = 0.92;  // a whole number was free, among those that people choose
  std::vector<Signature> signatures;
  signatures.push_back(dropping(
      seen_outright, "The recorded boxes do not hold their bodies, and do not overlap.",
      [](const ContactSample& contact, double) {
        const auto box = [](const BodySample& body) { return body.claimed_bounds.value_or(body.bounds); };
        if (contact.mistake != Mistake::missed) return false;
        // Boxes that only touch are apart for an engine that compares them strictly.
        return !box(contact.a).grown(-1e-9 * contact.size).overlaps(box(contact.b));
      }));
  signatures.push_back(with_boxes_that(1, "were never refreshed",
                                       [](const BodySample& body, FramePlace) { return body.first_pose; }));
  signatures.push_back(with_boxes_that(
      1, "move with their bodies but ignore turns",
      [](const BodySample& body, FramePlace) { return Pose{body.pose.position, body.first_pose.rotation}; }));
  signatures.push_back(
      with_boxes_that(1, "are of the unrotated shapes",
                      [](const BodySample& body, FramePlace) { return Pose{body.pose.position, {}}; }));
  signatures.push_back(with_boxes_that(1, "are a frame old",
                                       [](const BodySample& body, FramePlace) { return body.pose_before; }));
  for (const std::size_t n :
       {2U, 3U, 4U, 5U, 6U, 8U, 10U, 12U, 15U, 16U, 20U, 25U, 30U, 32U, 40U, 50U, 60U}) {
    signatures.push_back(
        with_boxes_that(guessed_period, fmt::format("are {} frames old", n),
                        [n](const BodySample& body, FramePlace) { return pose_ago(body, n); }));
    signatures.back().fitted = true;
    for (const std::size_t phase : {std::size_t{0}, std::size_t{1}, n - 1}) {
      signatures.push_back(with_boxes_that(guessed_period, fmt::format("are refreshed every {} frames", n),
                                           [=](const BodySample& body, FramePlace place) {
                                             return pose_ago(body, (place.index + phase) % n);
                                           }));
      signatures.back().fitted = true;
    }
  }
  return signatures;
}

std::optional<Aabb> box_at_first_pose(const PieceToBound& piece) {
  return PosedConvex{piece.now.shape, piece.first_pose}.bounds();
}

Entry stale_aabb() {
  return {.name = "stale-aabb",
          .site = Site::step,
          .step = {.box = box_at_first_pose, .continuous = false},
          .loses_pairs = "leaves each box where the body once was",
          .diagnose = {.signatures = staleness_signatures}};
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
  bool parts(const ContactSample& contact, double slack) const {
    const auto home = [&](const BodySample& body) {
      const Vec2 point = center == Center::position    ? body.pose.position
                         : center == Center::of_bounds ? body.bounds.center()
                                                       : body.middle();
      return cells_of(Aabb{point, point}.grown(slack));
    };
    const auto finds = [&](const BodySample& seeker, const BodySample& filed) {
      return cells_of(seeker.bounds.grown(slack)).overlaps(home(filed));
    };
    const auto is_fixed = [](const BodySample& body) {
      return body.solid->definition->type == BodyType::fixed;
    };
    const BodySample& a = contact.a;
    const BodySample& b = contact.b;
    if (scenery != Scenery::alike && (is_fixed(a) || is_fixed(b)))
      return scenery == Scenery::by_box && !(is_fixed(a) ? finds(a, b) : finds(b, a));
    if (search == Search::by_either_box) return !finds(a, b) && !finds(b, a);
    if (search == Search::by_both_boxes)
      return contact.reported ? !finds(a, b) && !finds(b, a) : !finds(a, b) || !finds(b, a);
    return !home(a).grown(search == Search::neighbours ? 1 : 0).overlaps(home(b));
  }
};

void add_filing_signatures(double cell_size, bool given, std::vector<Signature>& signatures) {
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
    // A guessed size is a fitted value, and a recorded one is evidence. Searching by both boxes cannot tell
    // which body sought the other, and so accepts more misses.
    const double credit = !given ? 0.9 : filing.search == Filing::Search::by_both_boxes ? 0.97 : 1.02;
    signatures.push_back(dropping(credit, remark, [filing](const ContactSample& contact, double slack) {
      return filing.parts(contact, slack);
    }));
    signatures.back().fitted = !given;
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

std::vector<Signature> filing_signatures(std::span<const ContactSample> wrong,
                                         const RecordingTraits& traits) {
  const ContactSample* miss = first_miss(wrong);
  if (miss == nullptr) return {};
  std::vector<Signature> signatures;
  if (traits.cell_size) {
    add_filing_signatures(*traits.cell_size, true, signatures);
  } else {
    for (const double size : round_sizes_near(miss->size)) add_filing_signatures(size, false, signatures);
  }
  return signatures;
}

bool centers_share_cell(const Aabb& a, const Aabb& b, double cell_size) {
  const Filing filing{cell_size};
  return filing.cell_of(a.center()) == filing.cell_of(b.center());
}

Entry center_cell_only() {
  return {.name = "center-cell-only",
          .site = Site::step,
          .step = {.keep_pair = centers_share_cell, .continuous = false},
          .loses_pairs = "files each body only in the cell of its centre",
          .diagnose = {.signatures = filing_signatures}};
}

}  // namespace

std::vector<Entry> broad_phase_faults() { return {stale_aabb(), center_cell_only()}; }

}  // namespace sat::faults
