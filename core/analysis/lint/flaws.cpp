#include "core/analysis/lint/flaws.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_set>

#include "core/analysis/lint/disjoint_sets.hpp"
#include "core/analysis/lint/mender.hpp"

namespace sat::lint {
namespace {

// A face's whole edge in its body's frame, and that edge's normal.
std::pair<Segment, Vec2> as_drawn(const Linter& linter, const Face& face) {
  const BodyDef& body = linter.bodies[face.part->body];
  const Pose pose = body.transform().pose();
  return {{pose.undo(face.edge.a) / body.scale, pose.undo(face.edge.b) / body.scale},
          pose.rotation.undo(face.normal)};
}

bool lies_off_grid(const Linter& linter, const Face& face) {
  // The origin may be the middle of an odd size. If it is off even that, a round edge is chance.
  if (!is_on_grid(linter.hairline, linter.bodies[face.part->body].position * 2.0, {1, 1})) return true;
  return !is_on_grid(linter.hairline, face.edge.a, face.normal) ||
         !is_on_grid(linter.hairline, face.edge.b, face.normal);
}

bool is_drawn_off_grid(const Linter& linter, const Face& face) {
  const auto [edge, normal] = as_drawn(linter, face);
  return !is_on_grid(linter.hairline, edge.a, normal) || !is_on_grid(linter.hairline, edge.b, normal);
}

// Which of the two faces of each gap or step is at fault.
class Blame {
 public:
  Blame(const Linter& linter, std::span<const Flaw> flaws) : linter_(linter), of_part_(linter.parts.size()) {
    std::unordered_set<Key> pairs;
    for (const Flaw& flaw : flaws) {
      ++of_part_[index_of(*flaw.face)];
      if (!flaw.other) continue;
      ++of_part_[index_of(*flaw.other)];
      const auto [a, b] = std::minmax({flaw.face->part->look(), flaw.other->part->look()});
      if (!pairs.insert(key_of(a, b)).second) continue;
      ++looks_[a].rivals;
      ++looks_[b].rivals;
    }
    for (std::size_t i = 0; i < linter.parts.size(); ++i)
      if (const auto look = looks_.find(linter.parts[i].look()); look != looks_.end()) {
        ++look->second.copies;
        if (of_part_[i] > 0) ++look->second.flawed;
      }
  }

  void lay(Flaw& flaw) const {
    if (flaw.other && suspicion(*flaw.other, *flaw.face) > suspicion(*flaw.face, *flaw.other))
      std::swap(flaw.face, flaw.other);
    flaw.misdrawn = is_misdrawn(flaw);
  }

 private:
  struct Record {
    int rivals = 0;  // the looks that it does not fit
    int copies = 0;
    int flawed = 0;

    double share_flawed() const { return static_cast<double>(flawed) / copies; }
  };

  std::size_t index_of(const Face& face) const {
    return static_cast<std::size_t>(face.part - linter_.parts.data());
  }

  // The best evidence first: an edge off the grid, a much smaller shape, a shape that fits none of its
  // neighbours. Of two alike, the later.
  std::tuple<bool, bool, bool, int, double, int, bool, const PlacedPart*> suspicion(const Face& face,
                                                                                    const Face& rival) const {
    const PlacedPart& part = *face.part;
    const Record& record = looks_.at(part.look());
    return {lies_off_grid(linter_, face),
            is_drawn_off_grid(linter_, face),
            part.size < rival.part->size / 2,
            record.rivals,
            record.share_flawed(),
            of_part_[index_of(face)],
            part.size < 0.99 * rival.part->size,
            &part};
  }

  bool is_misdrawn(const Flaw& flaw) const {
    const PlacedPart& part = *flaw.face->part;
    if (!flaw.other) {
      const Vec2 normal = as_drawn(linter_, *flaw.face).second;
      return std::abs(normal.x * normal.y) > 1e-9;
    }
    if (flaw.other->part == &part) return true;
    if (!is_drawn_off_grid(linter_, *flaw.face)) return false;
    const BodyDef& body = linter_.bodies[part.body];
    const BodyDef& other = linter_.bodies[flaw.other->part->body];
    // With both at one origin, the vertices say where they were put as well.
    if (body.position == other.position) return false;
    const Vec2 offset = body.transform().pose().undo(other.position) / body.scale;
    if (linter_.hairline.is_round(offset.x) && linter_.hairline.is_round(offset.y)) return true;
    // With no grid to go by, a shape that fits in most of its places is not drawn wrong.
    return part.prototype != flaw.other->part->prototype && looks_.at(part.look()).share_flawed() > 1.0 / 3;
  }

  const Linter& linter_;
  std::vector<int> of_part_;
  std::unordered_map<Key, Record> looks_;
};

// Flaws that share any of these have one cause.
std::vector<Key> causes_of(const Flaw& flaw) {
  const PlacedPart& part = *flaw.face->part;
  const int kind = static_cast<int>(flaw.kind);
  // A large outline can have unrelated faults, which a convex shape seldom has.
  const int scope = part.pieces.size() > 4 ? kind : -1;
  if (flaw.misdrawn) return {key_of(0, part.look(), scope)};
  const auto [a, b] = std::minmax({part.look(), flaw.other ? flaw.other->part->look() : 0});
  return {key_of(1, part.body, part.index, scope), key_of(2, a, b, kind, rounded_key(flaw.size, 10))};
}

std::vector<std::vector<const Flaw*>> by_cause(std::span<const Flaw> flaws) {
  DisjointSets sets(flaws.size());
  std::unordered_map<Key, std::size_t> firsts;
  for (std::size_t i = 0; i < flaws.size(); ++i)
    for (const Key cause : causes_of(flaws[i])) sets.join(firsts.try_emplace(cause, i).first->second, i);
  std::map<std::size_t, std::vector<const Flaw*>> by_root;
  for (std::size_t i = 0; i < flaws.size(); ++i) by_root[sets.root(i)].push_back(&flaws[i]);
  std::vector<std::vector<const Flaw*>> groups;
  groups.reserve(by_root.size());
  for (auto& [root, group] : by_root) groups.push_back(std::move(group));
  return groups;
}

// Less for what matters more.
auto rank_of(const Flaw* flaw) { return std::tuple(flaw->sealed, flaw->kind, !flaw->underfoot); }

std::string where_between(const Linter& linter, const Flaw& flaw) {
  const auto [a, b] = std::minmax({flaw.face->part, flaw.other->part});
  if (a == b) return fmt::format("within {}, at {}", linter.name(*a), place_text(flaw.at));
  return fmt::format("between {} and {}, at {}", linter.name(*a), linter.name(*b), place_text(flaw.at));
}

std::string describe_flaw(const Linter& linter, const Flaw& flaw) {
  if (flaw.kind == Kind::gap)
    return fmt::format(
        "{} {:.3g} lies {}. {}", flaw.tapers ? "A V-shaped crack that opens to" : "A hairline gap of",
        flaw.size, where_between(linter, flaw),
        flaw.tapers || flaw.face->part == flaw.other->part ? "Corners catch in it."
                                                           : "Corners catch in it, and rays slip through.");
  if (flaw.kind == Kind::step)
    return fmt::format(
        "A step of {:.3g} lies in the {} {}. It is too small to see, and stops a box that slides into it.",
        flaw.size, flaw.underfoot ? "floor" : "surface", where_between(linter, flaw));
  const double span = length(flaw.face->edge.b - flaw.face->edge.a);
  const bool floor = flaw.kind == Kind::tilted_floor;
  return fmt::format(
      "The {} of {} at {} {} by {:.3g} over {:.4g}, or {:.2g} degrees. {}", floor ? "top" : "side",
      linter.name(*flaw.face->part), place_text(flaw.at), floor ? "tilts" : "leans", flaw.size, span,
      std::asin(flaw.size / span) * 180 / pi,
      floor ? "Bodies roll or creep down it, and a test for level ground fails."
            : "A character that presses on it creeps up or down, and a test for a wall can fail.");
}

std::string other_symptoms(std::span<const Flaw* const> group, Kind told) {
  std::string text;
  for (const auto& [kind, words] : {std::pair(Kind::step, "a step"),
                                    {Kind::tilted_floor, "a tilted floor"},
                                    {Kind::leaning_wall, "a leaning wall"}})
    if (kind != told && std::ranges::find(group, kind, &Flaw::kind) != group.end())
      text += fmt::format("{} {}", text.empty() ? " It also makes" : " and", words);
  return text.empty() ? text : text + ".";
}

void report_cause(Linter& linter, std::span<const Flaw* const> group, Mender& mender) {
  const Flaw& first = *group[0];
  const PlacedPart& culprit = *first.face->part;
  std::string message = describe_flaw(linter, first) + other_symptoms(group, first.kind);
  if (const std::size_t copies = mender.copies_of(culprit).size(); first.misdrawn && copies > 1)
    message += fmt::format(" The cause is the outline of {}, which is placed {} times.", linter.name(culprit),
                           copies);
  Problem& finding = linter.add(first.kind, culprit, first.at, std::move(message));
  if (first.other) {
    finding.region = Aabb{first.at, first.at}.grown(40 * first.size);
    if (first.other->part->body != culprit.body) finding.bodies.push_back(first.other->part->body);
  }
  // Both sides of a line, and two links of a chain, show a flaw in the same place.
  const double grain = linter.hairline.step(culprit) / 8;
  const auto spot = [grain](Vec2 at) { return key_of(std::round(at.x / grain), std::round(at.y / grain)); };
  std::unordered_set<Key> spots{spot(first.at)};
  for (const Flaw* flaw : group)
    if (!flaw->sealed && spots.insert(spot(flaw->at)).second)
      finding.places.push_back({flaw->face->part->body, flaw->at});
  finding.fix = mender.fix_for(group);
}

}  // namespace

void Flaws::report() {
  if (flaws_.empty()) return;
  Blame blame(linter_, flaws_);
  std::unordered_set<Key> misdrawn;
  for (Flaw& flaw : flaws_) {
    blame.lay(flaw);
    if (flaw.misdrawn) misdrawn.insert(flaw.face->part->look());
  }
  // A shape that is known to be wrong is also to blame where it meets its own copy.
  for (Flaw& flaw : flaws_)
    if (flaw.other && flaw.other->part->look() == flaw.face->part->look() &&
        misdrawn.contains(flaw.face->part->look()))
      flaw.misdrawn = true;

  std::vector<std::vector<const Flaw*>> groups = by_cause(flaws_);
  for (std::vector<const Flaw*>& group : groups) std::ranges::stable_sort(group, {}, rank_of);
  std::ranges::stable_sort(groups, {}, [](const std::vector<const Flaw*>& group) {
    return std::pair(rank_of(group[0]), -std::ssize(group));
  });
  Mender mender(linter_);
  std::vector<const Flaw*> sealed;
  for (const std::vector<const Flaw*>& group : groups) {
    if (group[0]->sealed)
      sealed.insert(sealed.end(), group.begin(), group.end());
    else
      report_cause(linter_, group, mender);
  }
  if (sealed.empty()) return;
  linter_.note("sealed-gap", *sealed[0]->face->part,
               fmt::format("A hairline gap of {:.3g} lies {}, where nothing from outside can reach it.{}",
                           sealed[0]->size, where_between(linter_, *sealed[0]),
                           likewise(sealed.size() - 1, "gap", "gaps")));
  linter_.report.notes.back().at = sealed[0]->at;
}

Vec2 nearest_axis(Vec2 direction, Vec2 up) {
  const Vec2 axis = std::abs(dot(direction, up)) >= std::abs(cross(direction, up)) ? up : left_perp(up);
  return dot(direction, axis) >= 0 ? axis : -axis;
}

double least_ledge(const Linter& linter, const PlacedPart& part) {
  return std::max(linter.hairline.step(part) / 64, 4 * linter.hairline.touching(part));
}

bool is_on_grid(const Hairline& hairline, Vec2 point, Vec2 normal) {
  return (std::abs(normal.x) < 0.1 || hairline.is_round(point.x)) &&
         (std::abs(normal.y) < 0.1 || hairline.is_round(point.y));
}

}  // namespace sat::lint
