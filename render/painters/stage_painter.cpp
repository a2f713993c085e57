#include "render/painters/stage_painter.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "render/painters/world_painter.hpp"

namespace sat::render {
namespace {

// More could not be told apart.
constexpr std::size_t most_stage_marks = 2000;
constexpr double longest_stage_arrow = 44;  // pixels: one stage's changes are too small to draw to scale

// The world's own layers that show this stage's result, less those that are on anyway.
Layers layers_added_at(Stage::Kind kind, const Layers& shown) {
  Layers added;
  const auto add = [&](Layer layer) { added.set(layer, !shown.has(layer)); };
  if (kind == Stage::Kind::broad_phase) {
    add(Layer::aabbs);
    add(Layer::candidates);
  } else if (kind == Stage::Kind::narrow_phase) {
    add(Layer::contacts);
    add(Layer::speculative);
  } else if (kind == Stage::Kind::continuous) {
    add(Layer::sweeps);
  }
  return added;
}

bool stage_moves_bodies(Stage::Kind kind) {
  return kind == Stage::Kind::integrate_positions || kind == Stage::Kind::continuous;
}

Vec2 stage_change_of(const stages::BodyChange& change, Stage::Kind kind) {
  return stage_moves_bodies(kind) ? change.displacement : change.velocity_change;
}

}  // namespace

Layers layers_hidden_at(Stage::Kind kind) {
  if (kind == Stage::Kind::broad_phase)
    return {Layer::colliding, Layer::contacts, Layer::speculative,
            Layer::mtv,       Layer::sweeps,   Layer::inspector};
  if (kind == Stage::Kind::narrow_phase) return {Layer::sweeps};
  if (kind == Stage::Kind::continuous) return {Layer::mtv, Layer::inspector};
  return {Layer::sweeps, Layer::mtv, Layer::inspector};
}

void paint_stage(DrawList& list, const stages::Effect& effect, const Layers& shown) {
  const Stage::Kind kind = effect.stage.kind;
  paint_world(list, effect.world, layers_added_at(kind, shown));

  const Aabb visible = list.camera().visible();
  std::vector<const stages::BodyChange*> changes;
  const stages::BodyChange* greatest = nullptr;
  const auto size_of = [&](const stages::BodyChange* change) {
    return length(stage_change_of(*change, kind));
  };
  for (const stages::BodyChange& change : effect.changes) {
    if (!visible.contains(change.center) || changes.size() == most_stage_marks) continue;
    changes.push_back(&change);
    if (greatest == nullptr || size_of(&change) > size_of(greatest)) greatest = &change;
  }
  if (greatest == nullptr || !(size_of(greatest) > 0)) return;

  const Palette& palette = list.palette();
  const double scale = list.camera().units(longest_stage_arrow) / size_of(greatest);
  for (const stages::BodyChange* change : changes) {
    if (stage_moves_bodies(kind)) {
      BodyDef before = effect.world.definition(change->id);
      before.position = change->position_before;
      before.angle = change->angle_before;
      paint_body(list, before, {}, {palette.muted, 1, 4});
    }
    if (size_of(change) * scale > list.camera().units(3))
      list.arrow(change->center, change->center + stage_change_of(*change, kind) * scale,
                 {palette.velocity, 2}, 7);
  }
  const Vec2 most = stage_change_of(*greatest, kind);
  list.label(greatest->center + most * scale, fmt::format("{:.3g}", length(most)),
             {.color = palette.velocity, .side = most, .priority = 5, .plate = true});
}

void add_stage_legend(const stages::Effect& effect, const Palette& palette, const Layers& shown,
                      std::vector<LegendEntry>& entries) {
  using Symbol = LegendEntry::Symbol;
  const Layers added = layers_added_at(effect.stage.kind, shown);
  if (added.has(Layer::aabbs)) entries.push_back({Symbol::line, palette.aabb, "Bounding box"});
  if (added.has(Layer::candidates)) entries.push_back({Symbol::line, palette.candidate, "Candidate pair"});
  if (added.has(Layer::contacts)) entries.push_back({Symbol::dot, palette.contact, "Contact point"});
  if (added.has(Layer::speculative))
    entries.push_back({Symbol::ring, palette.speculative, "Speculative contact"});
  if (effect.changes.empty()) return;
  const bool moves = stage_moves_bodies(effect.stage.kind);
  entries.push_back(
      {Symbol::arrow, palette.velocity, moves ? "Movement, not to scale" : "Change of velocity"});
  if (moves) entries.push_back({Symbol::dashes, palette.muted, "Before this stage"});
}

}  // namespace sat::render
