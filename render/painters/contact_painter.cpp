// The layers that show what a step found: candidates, contacts, MTVs and sweeps.
#include <algorithm>

#include "core/geometry/decomposition/pieces.hpp"
#include "core/geometry/ring.hpp"
#include "render/painters/world_layers.hpp"

namespace sat::render {
namespace {

constexpr double shortest_mtv = 5;  // pixels: less is the solver's slop, and only clutter
// Past these, names and swept outlines would hide the bodies.
constexpr std::size_t most_named_mtvs = 12;
constexpr std::size_t most_sweeps = 300;

std::string mover_name(const WorldPainting& painting, BodyId id) {
  if (id == painting.emphasis.a) return "A";
  if (id == painting.emphasis.b) return "B";
  const std::string& name = painting.world.definition(id).name;
  return name.empty() || name.size() > 24 ? "body " + std::to_string(id.index) : name;
}

// A dot on a speck would hide it.
bool is_more_than_a_speck(const WorldPainting& painting, BodyId id) {
  return painting.list.specks().empty() ||
         std::binary_search(painting.detailed.begin(), painting.detailed.end(), id);
}

bool inspector_shows(const WorldPainting& painting, const ContactView& contact) {
  const Emphasis& pair = painting.emphasis;
  return painting.layers.has(Layer::inspector) &&
         ((contact.a == pair.a && contact.b == pair.b) || (contact.a == pair.b && contact.b == pair.a));
}

// Whichever body it moves, the arrow points into that body.
void paint_mtv(const WorldPainting& painting, const ContactView& contact, bool named) {
  const bool moves_a = side_to_move(painting.world, contact.a, contact.b) == Side::a;
  const Vec2 move = contact.normal * (moves_a ? contact.separation : -contact.separation);
  const bool second = contact.point_count > 1 && contact.points[1].separation < contact.points[0].separation;
  const Vec2 middle = contact.points[second ? 1 : 0].position;
  const Color color = painting.list.palette().mtv;
  painting.list.arrow(middle - move * 0.5, middle + move * 0.5, {color, 2});
  if (named) {
    painting.list.label(middle + move * 0.5, "moves " + mover_name(painting, moves_a ? contact.a : contact.b),
                        {.color = color, .size = 12, .side = move, .priority = 5, .plate = true});
  }
}

// The area that a piece passes over, as the hulls of poses a little apart.
void paint_swept_piece(DrawList& list, const Convex& piece, const Sweep& sweep, Color fill) {
  const int parts = std::clamp(static_cast<int>(std::ceil(std::abs(sweep.rotation) / 0.15)), 1, 12);
  for (int part = 0; part < parts; ++part) {
    Ring corners;
    for (const int end : {part, part + 1}) {
      const Pose pose = sweep.at(static_cast<double>(end) / parts);
      for (const Vec2 vertex : piece.vertices) corners.push_back(pose.apply(vertex));
    }
    list.convex({convex_hull(corners), {}, piece.radius}, {}, fill);
  }
}

}  // namespace

void paint_candidates(const WorldPainting& painting) {
  const Color color = painting.list.palette().candidate;
  painting.world.visit_candidates([&](const CandidateView& pair) {
    painting.list.line(pair.center_a, pair.center_b, {color.faded(0.7), 1});
  });
  painting.key(LegendEntry::Symbol::line, color, "Candidate pair");
}

void paint_contacts(const WorldPainting& painting) {
  DrawList& list = painting.list;
  const Palette& palette = list.palette();
  const bool points = painting.layers.has(Layer::contacts);
  const bool speculative = painting.layers.has(Layer::speculative);
  const bool mtv = painting.layers.has(Layer::mtv);
  if (!points && !speculative && !mtv) return;
  const Aabb seen = list.camera().visible();
  const auto radius = static_cast<float>(std::clamp(painting.typical_pixels / 16, 1.0, 3.5));
  bool any_point = false;
  bool any_speculative = false;
  std::size_t arrows = 0;
  painting.world.visit_contacts([&](const ContactView& contact) {
    if (!is_more_than_a_speck(painting, contact.a) || !is_more_than_a_speck(painting, contact.b)) return;
    bool visible = false;
    for (const ContactPointView& point : std::span{contact.points}.first(contact.point_count)) {
      if (!seen.contains(point.position)) continue;
      visible = true;
      const bool touching = contact.colliding && point.separation <= painting.world.settings().epsilon;
      if (touching && points) {
        list.dot(point.position, radius, palette.contact.faded(std::min(radius * 0.45, 1.0)));
        any_point = true;
      } else if (!touching && speculative) {
        list.dot(point.position, radius + 0.5F, {}, {palette.speculative, 1});
        any_speculative = true;
      }
    }
    if (mtv && visible && contact.colliding && !contact.sensor &&
        -contact.separation * list.camera().zoom >= shortest_mtv && !inspector_shows(painting, contact))
      paint_mtv(painting, contact, ++arrows <= most_named_mtvs);
  });
  if (any_point) painting.key(LegendEntry::Symbol::dot, palette.contact, "Contact point");
  if (any_speculative)
    painting.key(LegendEntry::Symbol::ring, palette.speculative, "Speculative: near, not touching");
  if (arrows > 0) painting.key(LegendEntry::Symbol::arrow, palette.mtv, "MTV: moves the body it points into");
}

void paint_sweeps(const WorldPainting& painting) {
  DrawList& list = painting.list;
  const Color color = list.palette().sweep;
  std::size_t drawn = 0;
  for (const ImpactView& impact : painting.world.impacts()) {
    if (!painting.world.contains(impact.body)) continue;
    const Aabb reach = painting.world.state(impact.body).bounds.grown(length(impact.sweep.translation));
    if (!reach.overlaps(list.camera().visible()) || reach.longest_side() * list.camera().zoom < 8) continue;
    if (++drawn > most_sweeps) break;
    const BodyDef& body = painting.world.definition(impact.body);
    for (const ShapeDef& shape : body.shapes) {
      for (const Convex& piece : decompose(transformed(shape.shape, {.scale = body.scale})).pieces) {
        paint_swept_piece(list, piece, impact.sweep, color.faded(0.13));
        list.convex(piece.view(), impact.sweep.at(1), {}, {color.faded(0.7), 1, 3});
        list.convex(piece.view(), impact.sweep.at(impact.time), color.faded(0.4), {color, 1.5F});
      }
    }
  }
  if (drawn == 0) return;
  painting.key(LegendEntry::Symbol::area, color.faded(0.5), "Swept volume");
  painting.key(LegendEntry::Symbol::line, color, "Pose at impact");
  painting.key(LegendEntry::Symbol::dashes, color, "Where it would have gone");
}

}  // namespace sat::render
