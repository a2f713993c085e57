#include "ui/bug_lab/cast_trial.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/faults/world_cast.hpp"
#include "ui/parts/axis_snap.hpp"

namespace sat::ui::bug_lab {
namespace {

constexpr double grip_pixels = 9;  // how near a press must be: twice the dot that is drawn
constexpr double snap_pixels = 4;

}  // namespace

Aabb CastTrial::bounds() const {
  Aabb box = bounds_of(cast_.path);
  if (cast_.swept)
    for (const Vec2 end : {cast_.path.a, cast_.path.b})
      box.include(bounds_of(transformed(*cast_.swept, {end})));
  return box;
}

bool CastTrial::pointer(const Pointer& pointer, const render::Camera& camera) {
  Segment& path = cast_.path;
  if (pointer.phase == Pointer::Phase::press) {
    const auto is_near = [&](Vec2 point) { return length(point - pointer.at) < camera.units(grip_pixels); };
    grip_ = is_near(path.a) ? Grip::start : Grip::whole;
    if (is_near(path.b)) grip_ = Grip::end;
    path_at_press_ = path;
    return is_near(nearest_on_segment(pointer.at, path.a, path.b));
  }
  const Vec2 shift = pointer.at - pointer.pressed_at;
  const Segment moved{path_at_press_.a + shift, path_at_press_.b + shift};
  switch (grip_) {
    case Grip::start: path.a = snapped_to_axes(moved.a, path.b, camera.units(snap_pixels)); break;
    case Grip::end: path.b = snapped_to_axes(moved.b, path.a, camera.units(snap_pixels)); break;
    case Grip::whole: path = moved; break;
  }
  return true;
}

const CastTrial::Answers& CastTrial::answers(const View& view) const {
  if (cached_ && cached_->cast == cast_ && cached_->world_serial == view.world_serial()) return *cached_;
  const World& world = view.world();
  cached_ = {cast_, view.world_serial(), faults::nearest_hit(world, cast_.query_at({}), std::nullopt)};
  if (const auto fault = faults::active_in(world.settings()))
    cached_->with_fault = faults::nearest_hit(world, cast_.query_at({}), fault);
  return *cached_;
}

void CastTrial::paint(render::DrawList& list, const View& view) const {
  const render::Palette& palette = list.palette();
  const auto [from, to] = cast_.path;
  if (cast_.swept)
    list.shape(transformed(*cast_.swept, {from}), palette.text.faded(0.15), {palette.text, 1.5F});
  list.arrow(from, to, {palette.text, 2}, 14);

  const Answers& found = answers(view);
  const Vec2 side = unit_or(left_perp(to - from), {0, 1});
  if (found.with_fault && !faults::same_hit(*found.with_fault, found.right)) {
    paint_answer(list, found.right, "right", palette.good, -side);
    paint_answer(list, *found.with_fault, "with the fault", palette.error, side);
  } else {
    paint_answer(list, found.right, found.with_fault ? "right, even with the fault" : "right", palette.good,
                 -side);
  }
  for (const Vec2 end : {from, to}) list.dot(end, 4.5F, palette.background, {palette.text, 1.5F});
}

void CastTrial::paint_answer(render::DrawList& list, const Claim& claim, std::string_view who,
                             render::Color color, Vec2 side) const {
  const auto [from, to] = cast_.path;
  const double fraction = claim.colliding ? claim.fraction.value_or(0) : 1;
  const Vec2 stop = std::isfinite(fraction) ? from + (to - from) * fraction : to;
  list.line(nearest_on_segment(stop, from, to), stop, {color, 1.5F, 5});  // a hit may lie off either end
  double clearance = list.camera().units(10);
  if (cast_.swept) {
    list.shape(transformed(*cast_.swept, {stop}), color.faded(0.15),
               {color, 2, claim.colliding ? 0.0F : 5.0F});
    clearance += bounds_of(*cast_.swept).longest_side() / 2;
  } else if (claim.colliding) {
    list.dot(stop, 6, color);
  }
  list.label(
      stop + side * clearance,
      claim.colliding ? fmt::format("{}: hit at {:.3g}", who, fraction) : fmt::format("{}: no hit", who),
      {.color = color, .side = side, .priority = 60, .plate = true});
}

void CastTrial::report(StateReport& state, const View& view) const {
  const auto fraction_of = [](const Claim& claim) {
    return claim.colliding ? StateReport(claim.fraction.value_or(0)) : StateReport();
  };
  const Answers& found = answers(view);
  state["fault_cast"] = {{"right", fraction_of(found.right)},
                         {"with_fault", fraction_of(found.with_fault.value_or(found.right))}};
}

}  // namespace sat::ui::bug_lab
