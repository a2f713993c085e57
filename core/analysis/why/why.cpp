#include "core/analysis/why/why.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/analysis/walk/notation.hpp"
#include "core/broad/broad_phase.hpp"
#include "core/dynamics/body_pair.hpp"
#include "core/faults/catalogue.hpp"
#include "core/faults/entries/entry.hpp"
#include "core/narrow/pair/piece_tree.hpp"

namespace sat::why {
namespace {

std::string bits_in_words(std::uint32_t bits) {
  if (bits == 0) return "no bits";
  if (bits == 0xFFFFFFFF) return "all bits";
  std::string list;
  for (unsigned bit = 0; bit < 32; ++bit) {
    if ((bits >> bit & 1U) == 0) continue;
    const unsigned first = bit;
    while (bit < 31 && (bits >> (bit + 1) & 1U) != 0) ++bit;
    list += fmt::format("{}{}", list.empty() ? "" : ", ", first);
    if (bit > first) list += fmt::format("{}{}", bit == first + 1 ? ", " : " to ", bit);
  }
  return ((bits & (bits - 1)) == 0 ? "bit " : "bits ") + list;
}

std::string filter_line(char seen, std::uint32_t layer, char seer, std::uint32_t mask) {
  return fmt::format("{}'s layer 0x{:X} ({}) & {}'s mask 0x{:X} ({}) = 0x{:X}", seen, layer,
                     bits_in_words(layer), seer, mask, bits_in_words(mask), layer & mask);
}

// Whether a cell of one list overlaps one of the other. They may be of different levels.
bool share_ground(std::span<const BroadNode> cells_a, std::span<const BroadNode> cells_b) {
  const auto tree_of = [](std::span<const BroadNode> cells) {
    std::vector<Aabb> boxes;
    for (const BroadNode& cell : cells) boxes.push_back(cell.box);
    return PieceTree(boxes);
  };
  const auto apart = [](const Aabb& a, const Aabb& b) {
    return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y ? 0.0 : 1.0;
  };
  bool shared = false;
  tree_of(cells_a).search(tree_of(cells_b), apart, 0, [&](std::size_t, std::size_t) {
    shared = true;
    return -1.0;
  });
  return shared;
}

// Goes through the step's stages in order. Each returns whether it decided.
class ReasonFinder {
 public:
  ReasonFinder(const World& world, BodyId a, BodyId b)
      : world_(world),
        settings_(world.settings()),
        ids_{a, b},
        a_(world.describe(a)),
        b_(world.describe(b)) {}

  Why answer() && {
    const std::optional<ShapePair> shapes = deciding_shapes(a_, b_, settings_.filter);
    if (!shapes) {
      no_shape();
      return std::move(why_);
    }
    gather(*shapes);
    if (!(both_static() || asleep() || filtered() || sensor() || no_shared_cell() || boxes_apart() ||
          one_way() || buried_edge() || disagreement()))
      by_geometry();
    if (why_.reason < Reason::separating_axis && why_.reason != Reason::sensor)
      why_.evidence.push_back(fmt::format("The shapes themselves {}.", relation()));
    if (why_.contact && why_.reason != Reason::sensor) note_solid_sides();
    if (a_.shapes.size() > 1 || b_.shapes.size() > 1)
      why_.evidence.push_back(
          fmt::format("This is about A's shape {} and B's shape {}.", why_.shape_a, why_.shape_b));
    return std::move(why_);
  }

 private:
  bool decide(Reason reason, std::string sentence, std::vector<std::string> evidence = {}) {
    why_.reason = reason;
    why_.sentence = std::move(sentence);
    why_.evidence = std::move(evidence);
    return true;
  }

  void gather(const ShapePair& shapes) {
    why_.shape_a = static_cast<std::uint32_t>(shapes.shape_a);
    why_.shape_b = static_cast<std::uint32_t>(shapes.shape_b);
    trace_ = trace_pair(shapes.a, shapes.b, {.epsilon = settings_.epsilon});
    const PairAnswer& answer = trace_.answer;
    why_.gap = answer.depth > 0 ? -answer.depth : answer.colliding ? trace_.deciding.gap : answer.distance;
    why_.normal = answer.normal;
    box_a_ = bounds_of(transformed(shapes.a.shape, shapes.a.transform));
    box_b_ = bounds_of(transformed(shapes.b.shape, shapes.b.transform));
    contacts_ = world_.contacts_between(ids_[0], ids_[1]);
    why_.contact =
        std::any_of(contacts_.begin(), contacts_.end(), [](const ContactView& c) { return c.colliding; });
  }

  std::string relation() const {
    if (!trace_.answer.colliding) return fmt::format("are {:.6g} apart", why_.gap);
    return trace_.answer.depth > 0 ? fmt::format("overlap by {:.6g}", -why_.gap) : "touch";
  }

  void no_shape() {
    const char side = deciding_shapes(a_, a_) ? 'B' : 'A';
    const bool self_intersecting = world_.state(ids_[side == 'A' ? 0 : 1]).self_intersecting;
    decide(Reason::no_shape, fmt::format("No collision: {} has no shape that can collide.", side));
    if (self_intersecting)
      why_.evidence.push_back(fmt::format("{}'s outline crosses itself, so it is left out.", side));
  }

  bool both_static() {
    return a_.type == BodyType::fixed && b_.type == BodyType::fixed &&
           decide(Reason::both_static,
                  "No collision: both bodies are static, and such a pair is never tested.");
  }

  bool asleep() {
    if (world_.state(ids_[0]).awake || world_.state(ids_[1]).awake) return false;
    const char* who = a_.type == BodyType::fixed   ? "A is static and B is asleep"
                      : b_.type == BodyType::fixed ? "A is asleep and B is static"
                                                   : "both bodies are asleep";
    return decide(Reason::asleep, fmt::format("Not tested: {}.", who),
                  {why_.contact ? "Their contact is kept from before, until one of them wakes."
                                : "They had no contact when they came to rest."});
  }

  bool filtered() {
    const Filter a = a_.filter_of(a_.shapes[why_.shape_a]);
    const Filter b = b_.filter_of(b_.shapes[why_.shape_b]);
    if (filters_meet(a, b, settings_.filter)) return false;
    const bool a_unseen = (a.layer & b.mask) == 0;
    const bool b_unseen = (b.layer & a.mask) == 0;
    const std::string cause =
        a_unseen && b_unseen ? "neither body's layer is in the other's mask"
                             : fmt::format("{}'s layer ({}) is not in {}'s mask", a_unseen ? 'A' : 'B',
                                           bits_in_words(a_unseen ? a.layer : b.layer), a_unseen ? 'B' : 'A');
    return decide(
        Reason::filtered, fmt::format("No collision: {}.", cause),
        {filter_line('A', a.layer, 'B', b.mask), filter_line('B', b.layer, 'A', a.mask),
         settings_.filter == FilterRule::both ? "Neither result may be 0." : "One result must not be 0."});
  }

  bool sensor() {
    const bool a = a_.is_sensor(a_.shapes[why_.shape_a]);
    const bool b = b_.is_sensor(b_.shapes[why_.shape_b]);
    if (!a && !b) return false;
    const char* who = a && b ? "both are sensors" : a ? "A is a sensor" : "B is a sensor";
    return decide(Reason::sensor, fmt::format("No response: {}, so nothing pushes them apart.", who),
                  {fmt::format("The shapes {}, and {} is reported.", relation(),
                               why_.contact ? "that" : "no contact")});
  }

  bool no_shared_cell() {
    if (settings_.broad_phase.kind != BroadPhaseKind::grid || !contacts_.empty()) return false;
    const double size = world_.cell_size();
    if (settings_.overrides->keep_pair != nullptr) {
      const auto cell = [&](const Aabb& box) {
        return Vec2{std::floor(box.center().x / size), std::floor(box.center().y / size)};
      };
      if (cell(box_a_) != cell(box_b_) && !is_candidate())
        return decide(
            Reason::no_shared_cell, "No collision: they share no grid cell, so they are never compared.",
            {how_the_fault_loses_pairs(),
             fmt::format("A's is {} and B's is {}; cells are {:.4g} wide.", walk::short_vector(cell(box_a_)),
                         walk::short_vector(cell(box_b_)), size)});
    }
    std::vector<BroadNode> cells_a;
    std::vector<BroadNode> cells_b;
    world_.broad_nodes_of(ids_[0], cells_a);
    world_.broad_nodes_of(ids_[1], cells_b);
    if (cells_a.empty() || cells_b.empty() || share_ground(cells_a, cells_b)) return false;
    const auto span_of = [](char side, const std::vector<BroadNode>& cells) {
      Aabb all;
      for (const BroadNode& cell : cells) all.include(cell.box);
      return fmt::format("{} is filed in {} cell{}, from ({:.7g}, {:.7g}) to ({:.7g}, {:.7g}).", side,
                         cells.size(), cells.size() == 1 ? "" : "s", all.min.x, all.min.y, all.max.x,
                         all.max.y);
    };
    decide(Reason::no_shared_cell, "No collision: they share no grid cell, so they are never compared.",
           {span_of('A', cells_a), span_of('B', cells_b)});
    note_wrong_boxes();
    return true;
  }

  bool is_candidate() const {
    bool found = false;
    world_.visit_candidates([&](const CandidateView& pair) {
      found = found || (pair.a == ids_[0] && pair.b == ids_[1]) || (pair.a == ids_[1] && pair.b == ids_[0]);
    });
    return found;
  }

  std::string how_the_fault_loses_pairs() const {
    const faults::Entry& entry = faults::entry(*faults::active_in(settings_));
    return fmt::format("The fault {} {}.", entry.name, entry.loses_pairs);
  }

  // Not those that merely follow an overridden pair test.
  bool has_wrong_boxes() const {
    return settings_.overrides->box != nullptr && settings_.overrides->pair_test == nullptr;
  }

  void note_wrong_boxes() {
    if (has_wrong_boxes()) why_.evidence.push_back(how_the_fault_loses_pairs());
  }

  bool boxes_apart() {
    if (!contacts_.empty() || is_candidate()) return false;
    const Vec2 gap{std::max(box_a_.min.x - box_b_.max.x, box_b_.min.x - box_a_.max.x),
                   std::max(box_a_.min.y - box_b_.max.y, box_b_.min.y - box_a_.max.y)};
    const int axis = gap.x >= gap.y ? 0 : 1;
    const char name = axis == 0 ? 'x' : 'y';
    if (gap[axis] > 0)
      return decide(
          Reason::boxes_apart,
          fmt::format("No collision: their bounding boxes are {:.6g} apart along {}.", gap[axis], name),
          {fmt::format("On {} A spans [{:.7g}, {:.7g}] and B spans [{:.7g}, {:.7g}].", name, box_a_.min[axis],
                       box_a_.max[axis], box_b_.min[axis], box_b_.max[axis])});
    if (has_wrong_boxes()) {
      decide(Reason::boxes_apart,
             "No collision: the boxes that the broad phase holds for them do not overlap.");
      note_wrong_boxes();
      return true;
    }
    return !trace_.answer.colliding && trace_.answer.concave &&
           decide(Reason::boxes_apart, "No collision: the boxes of their convex pieces do not overlap.");
  }

  // In the world, toward the solid side of A or of B.
  std::optional<Vec2> solid_side(char side) const {
    const BodyDef& body = side == 'A' ? a_ : b_;
    const std::optional<Vec2> own = body.one_way_of(body.shapes[side == 'A' ? why_.shape_a : why_.shape_b]);
    return own ? std::optional(body.transform().pose().rotation.apply(*own)) : std::nullopt;
  }

  bool one_way() {
    if (!trace_.answer.colliding || !contacts_.empty()) return false;
    const auto facing = [&](char side) {
      const std::optional<Vec2> solid = solid_side(side);
      return solid ? dot(why_.normal, *solid) * (side == 'A' ? 1 : -1) : HUGE_VAL;
    };
    const char ledge = facing('A') <= facing('B') ? 'A' : 'B';
    const char other = ledge == 'A' ? 'B' : 'A';
    if (!solid_side(ledge)) return false;
    const bool on_solid_side = facing(ledge) > 0.7;
    if (on_solid_side && -why_.gap <= settings_.slop() && world_.ignores_buried_edge(ids_[0], ids_[1]))
      return false;
    return decide(
        Reason::one_way,
        fmt::format("No collision: {} is one-way, and {} is passing through it.", ledge, other),
        {fmt::format("{} stops only what arrives from its side toward {}, and was clear of it a step before.",
                     ledge, walk::short_vector(*solid_side(ledge))),
         on_solid_side ? fmt::format("{} is toward that side, but has not been clear of it yet.", other)
                       : fmt::format("{} meets it from another side.", other)});
  }

  void note_solid_sides() {
    for (const char side : {'A', 'B'})
      if (const std::optional<Vec2> solid = solid_side(side))
        why_.evidence.push_back(fmt::format("{} is one-way, and {} came from its solid side, toward {}.",
                                            side, side == 'A' ? 'B' : 'A', walk::short_vector(*solid)));
  }

  bool buried_edge() {
    if (!trace_.answer.colliding) return false;
    const auto seam =
        std::find_if(contacts_.begin(), contacts_.end(), [](const ContactView& c) { return c.seam; });
    if (seam == contacts_.end() && (why_.contact || !world_.ignores_buried_edge(ids_[0], ids_[1])))
      return false;
    decide(
        Reason::buried_edge,
        why_.contact
            ? "They collide, but the nearest edge is buried and is ignored: an exposed edge gives the normal."
            : "No collision: they meet at an edge that is buried, and such an edge is ignored.",
        {fmt::format("Taken alone the shapes {}, along {}.", relation(), walk::short_vector(why_.normal)),
         "A neighbouring shape covers that edge, so it would only snag."});
    if (seam != contacts_.end())
      why_.evidence.push_back(fmt::format("The step uses the normal {}.", walk::short_vector(seam->normal)));
    return true;
  }

  bool approximated() const {
    const std::uint32_t layers =
        a_.filter_of(a_.shapes[why_.shape_a]).layer | b_.filter_of(b_.shapes[why_.shape_b]).layer;
    return (layers & (settings_.box_layers | settings_.circle_layers)) != 0;
  }

  // Where the step's verdict is not the true one, for more than its rounding.
  bool disagreement() {
    if (why_.contact == trace_.answer.colliding) return false;
    const std::string truth = fmt::format("The shapes themselves {}.", relation());
    if (why_.contact && approximated())
      return decide(Reason::colliding,
                    "They collide, because their layer is tested by boxes or bounding circles.", {truth});
    if (const std::optional<Fault> fault = faults::active_in(settings_))
      return decide(
          why_.contact ? Reason::colliding : Reason::missed,
          fmt::format("{}: the fault {} is switched on.",
                      why_.contact ? "They collide, wrongly" : "No collision, wrongly", name_of(*fault)),
          {truth});
    return contacts_.empty() && trace_.answer.depth > 0 &&
           decide(Reason::missed, "No collision: the step has no contact for this pair.", {truth});
  }

  void separating_axis() {
    const AxisTest& axis =
        trace_.sat.axes.at(trace_.sat.first_separating.value_or(trace_.sat.winner.value_or(0)));
    decide(Reason::separating_axis,
           fmt::format("No collision: the axis {} separates them, with a gap of {:.6g}.",
                       walk::axis_name(trace_, axis), -axis.overlap),
           {walk::axis_origin(trace_, axis),
            fmt::format("On it A spans [{:.7g}, {:.7g}] and B spans [{:.7g}, {:.7g}].", axis.a.min.value,
                        axis.a.max.value, axis.b.min.value, axis.b.max.value),
            fmt::format("The shapes {}.", relation())});
    if (!contacts_.empty() && !why_.contact)
      why_.evidence.emplace_back(
          "That is near enough for a speculative contact, which only limits their approach.");
  }

  void by_geometry() {
    const PairAnswer& answer = trace_.answer;
    if (!answer.colliding) {
      separating_axis();
    } else if (answer.depth > 0) {
      decide(Reason::colliding,
             fmt::format(
                 "They collide: {}, and they overlap by {:.6g}.",
                 answer.concave ? "no axis separates two of their convex pieces" : "no axis separates them",
                 answer.depth),
             {fmt::format(fmt::runtime(answer.concave ? "The deepest contact pushes B along {}."
                                                      : "Moving B that far along {} separates them."),
                          walk::short_vector(answer.normal))});
    } else {
      decide(Reason::within_epsilon,
             "They touch: they are within EPSILON of contact, which counts as colliding at depth 0.",
             {fmt::format("The {} is {:.3g}, and EPSILON is {:.3g}.", why_.gap < 0 ? "overlap" : "gap",
                          std::abs(why_.gap), settings_.epsilon)});
    }
    if (why_.contact != answer.colliding)
      why_.evidence.push_back(fmt::format(
          "The step has {} here: it works in 32-bit floats, and reuses a manifold that has barely moved.",
          why_.contact ? "a contact" : "a gap"));
    if (const std::optional<Fault> fault = faults::active_in(settings_);
        fault && !contacts_.empty() && why_.contact)
      why_.evidence.push_back(fmt::format("With the fault {}, the step has normal {} and depth {:.6g}.",
                                          name_of(*fault), walk::short_vector(contacts_[0].normal),
                                          std::max(-contacts_[0].separation, 0.0)));
    if (!answer.colliding) return;
    if (settings_.detect_only) {
      why_.evidence.emplace_back("Nothing responds, since \"detect only\" is on.");
    } else if (a_.type != BodyType::dynamic && b_.type != BodyType::dynamic) {
      why_.evidence.emplace_back("Nothing responds, since neither body is dynamic.");
    }
  }

  const World& world_;
  const Settings& settings_;
  std::array<BodyId, 2> ids_;
  BodyDef a_;
  BodyDef b_;
  Aabb box_a_;
  Aabb box_b_;
  Trace trace_;
  std::vector<ContactView> contacts_;
  Why why_;
};

}  // namespace

Why ask(const World& world, BodyId a, BodyId b) { return ReasonFinder(world, a, b).answer(); }

std::string body_label(const World& world, BodyId id) {
  const bool named = world.contains(id) && !world.definition(id).name.empty();
  return named ? fmt::format("body {} \"{}\"", id.index, world.definition(id).name)
               : fmt::format("body {}", id.index);
}

}  // namespace sat::why
