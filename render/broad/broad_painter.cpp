#include "render/broad/broad_painter.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/broad/broad_phase.hpp"
#include "core/dynamics/world.hpp"

namespace sat::render {
namespace {

// Past these the layer would be a blur, and would cost more than the frame's other layers together.
constexpr std::size_t most_cells = 20000;
constexpr std::size_t most_tree_nodes = 4000;
constexpr std::size_t most_intervals = 1500;
constexpr std::size_t most_selected = 8;
constexpr double least_node_pixels = 3;

// Sorted intervals lie in lanes along the canvas's top edge, or along its left edge for the y axis.
class IntervalLanes {
 public:
  IntervalLanes(const Camera& camera, int axis) : camera_(camera), axis_(axis) {}

  // The first lane that is free where the interval begins. Intervals must come in sorted order.
  std::size_t take(const Aabb& box) {
    const auto free =
        std::ranges::find_if(ends_, [&](double end) { return end + camera_.units(3) < box.min[axis_]; });
    const auto lane = static_cast<std::size_t>(free - ends_.begin());
    if (free == ends_.end()) ends_.emplace_back();
    ends_[lane] = box.max[axis_];
    return lane;
  }

  // Pixels from lane to lane, once all are taken.
  double pitch() const {
    return std::min(8.0, 0.22 * camera_.viewport[1 - axis_] / static_cast<double>(ends_.size()));
  }

  Segment bar(const Aabb& box, std::size_t lane) const {
    const double inset = 44 + pitch() * static_cast<double>(lane);
    Segment bar{camera_.to_world({inset, inset}), camera_.to_world({inset, inset})};
    bar.a[axis_] = box.min[axis_];
    bar.b[axis_] = box.max[axis_];
    return bar;
  }

 private:
  Camera camera_;
  int axis_;
  std::vector<double> ends_;
};

class BroadPainter {
 public:
  BroadPainter(DrawList& list, const World& world, std::vector<LegendEntry>* legend)
      : list_(list), palette_(list.palette()), world_(world), legend_(legend) {}

  void paint(std::span<const BodyId> selection) {
    if (selection.size() <= most_selected)
      for (const BodyId id : selection)
        if (world_.contains(id)) selected_.push_back(id);
    for (const BodyId id : selected_) {
      std::vector<BroadNode> nodes;
      world_.broad_nodes_of(id, nodes);
      own_nodes_.insert(own_nodes_.end(), nodes.begin(), nodes.end());
    }
    const Depth before = list_.set_depth(Depth::behind);
    paint_structure();
    paint_own_nodes();
    list_.set_depth(Depth::front);
    paint_candidates();
    list_.set_depth(before);
  }

 private:
  void key(LegendEntry::Symbol symbol, Color color, std::string text) const {
    if (legend_ != nullptr) legend_->push_back({symbol, color, std::move(text)});
  }
  double pixels(const BroadNode& node) const { return node.box.longest_side() * list_.camera().zoom; }
  BroadPhaseKind kind() const { return world_.settings().broad_phase.kind; }

  std::size_t node_limit() const {
    if (kind() == BroadPhaseKind::grid) return most_cells;
    return kind() == BroadPhaseKind::sap ? most_intervals : most_tree_nodes;
  }

  // The world keeps three structures. The first that is in view is drawn in full, and the others faintly.
  void paint_structure() {
    if (kind() == BroadPhaseKind::brute) {
      key(LegendEntry::Symbol::area, {}, "Brute force has no structure");
      return;
    }
    bool leading = true;
    for (const PieceSet set : {PieceSet::awake, PieceSet::sleeping, PieceSet::fixed}) {
      std::vector<BroadNode> nodes;
      world_.broad_nodes_in(set, list_.camera().visible(), node_limit(), nodes);
      if (nodes.empty()) continue;
      const std::string_view whose = Names<3>{"awake", "sleeping", "static"}[static_cast<std::size_t>(set)];
      if (leading)
        paint_in_full(nodes, whose);
      else
        paint_faintly(nodes, set == PieceSet::fixed ? palette_.static_body : palette_.sleeping_body, whose);
      leading = false;
    }
  }

  // A tree loses only its finest nodes to the limit. Half a grid or half a list would mislead.
  bool too_many(const std::vector<BroadNode>& nodes) const {
    return nodes.size() >= node_limit() && (kind() == BroadPhaseKind::grid || kind() == BroadPhaseKind::sap);
  }

  void paint_in_full(const std::vector<BroadNode>& nodes, std::string_view whose) {
    if (too_many(nodes) || std::ranges::none_of(nodes, [&](const BroadNode& node) {
          return pixels(node) >= least_node_pixels;
        })) {
      key(LegendEntry::Symbol::area, {}, "Zoom in for the broad phase");
    } else if (kind() == BroadPhaseKind::sap) {
      paint_intervals(nodes, whose);
    } else if (kind() == BroadPhaseKind::tree) {
      paint_tree(nodes, whose);
    } else {
      paint_cells(nodes, whose);
    }
  }

  void paint_faintly(const std::vector<BroadNode>& nodes, Color color, std::string_view whose) {
    if (too_many(nodes) || kind() == BroadPhaseKind::sap) return;
    bool drawn = false;
    for (const BroadNode& node : nodes) {
      if (pixels(node) < 3 * least_node_pixels) continue;
      list_.box(node.box, {}, {color.faded(0.3), 1});
      drawn = true;
    }
    if (drawn) key(LegendEntry::Symbol::line, color.faded(0.5), fmt::format("Index of {} bodies", whose));
  }

  // A grid's cells or a quadtree's quadrants.
  void paint_cells(const std::vector<BroadNode>& nodes, std::string_view whose) {
    const std::uint32_t fullest = std::ranges::max(nodes, {}, &BroadNode::occupants).occupants;
    const bool counted = nodes.size() <= 400;
    for (const BroadNode& node : nodes) {
      const double size = pixels(node);
      if (size < least_node_pixels) continue;
      const double share = static_cast<double>(node.occupants) / std::max(fullest, 4U);
      list_.box(node.box, palette_.cell.faded(0.5 * share),
                {palette_.cell.faded(std::min(0.6, size / 30)), 1});
      if (counted && size >= 34 && node.occupants > 0) {
        const Vec2 top_left{node.box.min.x, list_.camera().y_down ? node.box.min.y : node.box.max.y};
        const Vec2 inward =
            list_.camera().direction_to_screen({1, 1}) * list_.camera().units(9 * palette_.text_scale);
        list_.label(top_left + inward, std::to_string(node.occupants),
                    {.color = mix(palette_.cell, palette_.text, 0.5), .size = 10, .priority = -20});
      }
    }
    const char* const what = kind() == BroadPhaseKind::grid ? "Cell" : "Quadrant";
    key(LegendEntry::Symbol::area, palette_.cell.faded(0.5),
        fmt::format("{}: up to {} {}", what, fullest, whose));
  }

  void paint_tree(const std::vector<BroadNode>& nodes, std::string_view whose) {
    const std::uint32_t deepest = std::ranges::max(nodes, {}, &BroadNode::depth).depth;
    for (const BroadNode& node : nodes) {
      if (pixels(node) < least_node_pixels) continue;
      const double depth = static_cast<double>(node.depth) / std::max(deepest, 1U);
      const Color color = mix(palette_.warning, palette_.cell, std::min(1.0, 1.4 * depth));
      list_.box(node.box, node.occupants > 0 ? palette_.cell.faded(0.12) : Color{},
                {color.faded(0.65), static_cast<float>(2.4 - 1.6 * depth)});
    }
    key(LegendEntry::Symbol::line, palette_.warning, fmt::format("Root of the {} tree", whose));
    if (deepest > 0) key(LegendEntry::Symbol::line, palette_.cell, fmt::format("Depth {}", deepest));
    key(LegendEntry::Symbol::area, palette_.cell.faded(0.3), "Leaf: a fat box");
  }

  void paint_intervals(const std::vector<BroadNode>& nodes, std::string_view whose) {
    const int axis = nodes.front().kind == BroadNode::Kind::interval_x ? 0 : 1;
    IntervalLanes lanes(list_.camera(), axis);
    std::vector<std::size_t> lane_of(nodes.size());
    for (std::size_t i = 0; i < nodes.size(); ++i) lane_of[i] = lanes.take(nodes[i].box);
    const Depth before = list_.set_depth(Depth::front);
    const Camera& camera = list_.camera();
    Vec2 band = camera.viewport;
    band[1 - axis] = 50 + lanes.pitch() * static_cast<double>(std::ranges::max(lane_of));
    Aabb backdrop;
    backdrop.include(camera.to_world({}));
    backdrop.include(camera.to_world(band));
    list_.box(backdrop, palette_.background.faded(0.6));
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      const Aabb& box = nodes[i].box;
      const bool own =
          std::ranges::any_of(own_nodes_, [&](const BroadNode& node) { return node.box == box; });
      const Color color = own ? palette_.selection : palette_.cell;
      const Segment bar = lanes.bar(box, lane_of[i]);
      list_.line(bar.a, bar.b, {color, own ? 4.0F : static_cast<float>(std::max(1.0, lanes.pitch() / 2))});
      if (!own && nodes.size() > 40) continue;
      for (const Vec2 end : {bar.a, bar.b}) {
        Vec2 on_box = box.center();
        on_box[axis] = end[axis];
        list_.line(end, on_box, {color.faded(own ? 0.7 : 0.3), 1, 3});
      }
      if (own || nodes.size() <= 20)
        list_.label({box.min.x, box.center().y}, fmt::format("#{}", nodes[i].depth + 1),
                    {color, 11, {-1, 0}, -20});
    }
    list_.set_depth(before);
    key(LegendEntry::Symbol::line, palette_.cell,
        fmt::format("Intervals, {}, sorted on {}", whose, axis == 0 ? 'x' : 'y'));
  }

  void paint_own_nodes() {
    if (own_nodes_.empty()) return;
    const Color color = palette_.selection;
    for (const BroadNode& node : std::span(own_nodes_).first(std::min(own_nodes_.size(), most_cells))) {
      if (kind() == BroadPhaseKind::sap) {  // all that lies in this strip is tested against it
        const int axis = node.kind == BroadNode::Kind::interval_x ? 0 : 1;
        Aabb strip = list_.camera().visible();
        strip.min[axis] = node.box.min[axis];
        strip.max[axis] = node.box.max[axis];
        list_.box(strip, color.faded(0.12));
      } else {
        list_.box(node.box, color.faded(node.kind == BroadNode::Kind::cell ? 0.16 : 0.03),
                  {color.faded(0.8), 1.5F});
      }
    }
    constexpr Names<4> whats{"Its cells", "Its path of quadrants", "Its path from the root", "Its interval"};
    key(LegendEntry::Symbol::area, color.faded(0.4), std::string(whats[static_cast<std::size_t>(kind())]));
  }

  void paint_candidates() {
    if (selected_.empty()) return;
    const auto is_selected = [&](BodyId id) { return std::ranges::find(selected_, id) != selected_.end(); };
    std::size_t count = 0;
    world_.visit_candidates([&](const CandidateView& pair) {
      if (!is_selected(pair.a) && !is_selected(pair.b)) return;
      if (++count > most_intervals) return;
      list_.line(pair.center_a, pair.center_b, {palette_.candidate, 2});
      list_.box(world_.state(is_selected(pair.a) ? pair.b : pair.a).bounds, {},
                {palette_.candidate, 1.2F, 4});
    });
    key(LegendEntry::Symbol::line, palette_.candidate, fmt::format("Its candidates: {}", count));
  }

  DrawList& list_;
  const Palette& palette_;
  const World& world_;
  std::vector<LegendEntry>* legend_;
  std::vector<BodyId> selected_;
  std::vector<BroadNode> own_nodes_;  // where the selected bodies are filed
};

}  // namespace

void paint_broad_phase(DrawList& list, const World& world, std::span<const BodyId> selection,
                       std::vector<LegendEntry>* legend) {
  BroadPainter(list, world, legend).paint(selection);
}

}  // namespace sat::render
