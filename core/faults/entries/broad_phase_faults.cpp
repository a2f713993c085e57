// Mistakes that lose a pair before it is tested. Each also turns off the continuous pass, whose exact sweeps
// would catch what was lost.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/faults/entries/entry.hpp"

namespace sat::faults {
namespace {

// A broad phase can only lose pairs. `drops` says whether it loses this one, when its boxes are grown by
// some slack.
template <class Drops>
Variant dropping(std::string values, double freedom, Drops drops) {
  const auto loses = [drops](const Observation& seen) {
    if (!drops(*seen.recorded, -seen.slack)) return Loss::kept;
    return drops(*seen.recorded, seen.slack) ? Loss::lost : Loss::either;
  };
  return {[loses](Imitation& program) { program.losses.emplace_back(loses); }, std::move(values), freedom};
}

// `pose_for` gives the pose at which a body's box was last worked out.
template <class PoseFor>
Variant with_boxes_that(const std::string& when, double freedom, PoseFor pose_for) {
  return dropping("the boxes " + when, freedom, [pose_for](const Circumstances& contact, double slack) {
    const auto box = [&](const BodySample& body) {
      const Pose pose = pose_for(body, contact.place);
      return pose == body.pose ? body.bounds : body.solid->bounds_at(pose);
    };
    return !box(*contact.a).grown(slack).overlaps(box(*contact.b));
  });
}

Pose pose_ago(const BodySample& body, std::size_t frames) {
  return frames == 0 ? body.pose : body.past[std::min(frames, body.past.size()) - 1];
}

const Observation* first_miss(const Training& training) {
  const auto miss = std::find_if(training.wrong.begin(), training.wrong.end(), [](const Observation* each) {
    return each->mistake == Mistake::missed && each->recorded;
  });
  return miss == training.wrong.end() ? nullptr : *miss;
}

std::vector<Variant> stale_boxes(const Training& training) {
  if (first_miss(training) == nullptr) return {};
  Variant recorded = dropping("the recorded boxes do not hold their bodies, and do not overlap", 0,
                              [](const Circumstances& contact, double slack) {
                                const auto box = [](const BodySample& body) {
                                  return body.claimed_bounds.value_or(body.bounds);
                                };
                                return !box(*contact.a).grown(slack).overlaps(box(*contact.b));
                              });
  recorded.self_evident = true;
  std::vector<Variant> variants{
      recorded,
      with_boxes_that("are never refreshed", 1,
                      [](const BodySample& body, FramePlace) { return body.first_pose; }),
      with_boxes_that("move with their bodies, but ignore turns", 1,
                      [](const BodySample& body, FramePlace) {
                        return Pose{body.pose.position, body.first_pose.rotation};
                      }),
      with_boxes_that("are those of the unrotated shapes", 1,
                      [](const BodySample& body, FramePlace) { return Pose{body.pose.position, {}}; })};
  // A test of stale poses loses the same pairs, and unlike stale boxes it also makes phantoms.
  if (std::ranges::none_of(training.wrong,
                           [](const Observation* seen) { return seen->mistake == Mistake::phantom; }))
    variants.push_back(with_boxes_that("are a frame old", 2,
                                       [](const BodySample& body, FramePlace) { return body.pose_before; }));
  return variants;
}

std::vector<Variant> boxes_of_some_age(const Training& training) {
  std::vector<Variant> variants;
  if (first_miss(training) == nullptr) return variants;
  for (const std::size_t n :
       {2U, 3U, 4U, 5U, 6U, 8U, 10U, 12U, 15U, 16U, 20U, 25U, 30U, 32U, 40U, 50U, 60U}) {
    variants.push_back(
        with_boxes_that(fmt::format("are {} frames old", n), fitted_number + 1,
                        [n](const BodySample& body, FramePlace) { return pose_ago(body, n); }));
    for (const std::size_t phase : {std::size_t{0}, std::size_t{1}, n - 1})
      variants.push_back(with_boxes_that(fmt::format("are refreshed every {} frames", n), fitted_number + 2,
                                         [=](const BodySample& body, FramePlace place) {
                                           return pose_ago(body, (place.index + phase) % n);
                                         }));
  }
  return variants;
}

std::optional<Aabb> box_at_first_pose(const PieceToBound& piece) {
  return PosedConvex{piece.now.shape, piece.first_pose}.bounds();
}

Entry stale_aabb() {
  return {.name = "stale-aabb",
          .site = Site::step,
          .suit = stale_boxes,
          .search = boxes_of_some_age,
          .step = {.box = box_at_first_pose, .continuous = false},
          .loses_pairs = "leaves each box where the body once was"};
}

// One way to file bodies by their centres.
struct Filing {
  enum class Center : std::uint8_t { position, of_bounds, centroid };
  enum class Search : std::uint8_t { own_cell, neighbours, by_either_box, by_one_box };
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
  bool parts(const Circumstances& contact, double slack) const {
    slack = std::max(slack, 0.0);
    const auto home = [&](const BodySample& body) {
      const Vec2 point = center == Center::position    ? body.pose.position
                         : center == Center::of_bounds ? body.bounds.center()
                                                       : body.middle();
      return cells_of(Aabb{point, point}.grown(slack));
    };
    const auto finds = [&](const BodySample& seeker, const BodySample& filed) {
      return cells_of(seeker.bounds.grown(slack)).overlaps(home(filed));
    };
    const auto is_fixed = [](const BodySample& body) { return body.type() == BodyType::fixed; };
    const BodySample& a = *contact.a;
    const BodySample& b = *contact.b;
    if (scenery != Scenery::alike && (is_fixed(a) || is_fixed(b)))
      return scenery == Scenery::by_box && !(is_fixed(a) ? finds(a, b) : finds(b, a));
    if (search == Search::by_either_box) return !finds(a, b) && !finds(b, a);
    // Which of the two sought the other is not known, so where that matters the pair may go either way.
    if (search == Search::by_one_box)
      return slack > 0 ? !finds(a, b) && !finds(b, a) : !finds(a, b) || !finds(b, a);
    return !home(a).grown(search == Search::neighbours ? 1 : 0).overlaps(home(b));
  }
};

void add_filings(double cell_size, bool given, std::vector<Variant>& variants) {
  const std::string values =
      fmt::format("{} cells have a size of {:g}", given ? "the recorded" : "the grid's", cell_size);
  // Without a size to go by, only the commonest ways are tried.
  const int centers = given ? 3 : 2;
  const int searches = given ? 4 : 2;
  for (int way = 0; way < centers * searches * 3 * (given ? 2 : 1); ++way) {
    const Filing filing{cell_size, static_cast<Filing::Center>(way % centers),
                        static_cast<Filing::Search>(way / centers % searches),
                        static_cast<Filing::Scenery>(way / centers / searches % 3),
                        way / centers / searches >= 3};
    variants.push_back(dropping(
        values, given ? 2 : fitted_number + 4,
        [filing](const Circumstances& contact, double slack) { return filing.parts(contact, slack); }));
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

std::vector<Variant> filings_in_known_cells(const Training& training) {
  std::vector<Variant> variants;
  if (const Observation* miss = first_miss(training); miss != nullptr && miss->recorded->traits->cell_size)
    add_filings(*miss->recorded->traits->cell_size, true, variants);
  return variants;
}

std::vector<Variant> filings_in_guessed_cells(const Training& training) {
  std::vector<Variant> variants;
  if (const Observation* miss = first_miss(training); miss != nullptr && !miss->recorded->traits->cell_size)
    for (const double size : round_sizes_near(miss->size)) add_filings(size, false, variants);
  return variants;
}

bool centers_share_cell(const Aabb& a, const Aabb& b, double cell_size) {
  const Filing filing{cell_size};
  return filing.cell_of(a.center()) == filing.cell_of(b.center());
}

Entry center_cell_only() {
  return {.name = "center-cell-only",
          .site = Site::step,
          .suit = filings_in_known_cells,
          .search = filings_in_guessed_cells,
          .step = {.keep_pair = centers_share_cell, .continuous = false},
          .loses_pairs = "files each body only in the cell of its centre"};
}

}  // namespace

std::vector<Entry> broad_phase_faults() { return {stale_aabb(), center_cell_only()}; }

}  // namespace sat::faults
