#include "ui/inspector/inspection.hpp"

#include "core/analysis/walk/notation.hpp"
#include "core/faults/catalogue.hpp"
#include "core/narrow/pair/pair_overrides.hpp"
#include "render/inspector/answer_painter.hpp"
#include "render/inspector/gjk_painter.hpp"
#include "render/inspector/sat_painter.hpp"

namespace sat::ui::inspector {
namespace {

constexpr double handle_reach_pixels = 16;  // a little beyond the handle that is drawn

// The verdict is compared with `right`, which uses the scene's EPSILON, since judge_claim would accept
// either verdict for shapes that nearly touch.
Mistake mistake_of(const Inspected& pair, const PairAnswer& answer) {
  if (answer.colliding != pair.right.colliding) return answer.colliding ? Mistake::phantom : Mistake::missed;
  if (pair.right.depth == 0 && answer.depth == 0) return Mistake::none;
  return judge_claim(pair.a, pair.b, render::claim_from(answer), {.margin = pair.trace.options.epsilon})
      .mistake;
}

void paint_misplaced_shapes(render::Figure& figure, const Inspected& pair) {
  const PairOverrides* overrides = pair.trace.options.overrides;
  if (overrides == nullptr || !overrides->place) return;
  PlacedShape a = pair.a;
  PlacedShape b = pair.b;
  overrides->place(a, b);
  const auto differ = [](const PlacedShape& one, const PlacedShape& other) {
    return transformed(one.shape, one.transform) != transformed(other.shape, other.transform);
  };
  if (differ(a, pair.a)) render::paint_as_tested(figure, a, Side::a);
  if (differ(b, pair.b)) render::paint_as_tested(figure, b, Side::b);
}

std::size_t stepped(std::size_t index, int direction, std::size_t count) {
  if (count == 0) return 0;
  return (index + (direction > 0 ? 1 : count - 1)) % count;
}

}  // namespace

void Inspection::inspect(const PlacedShape& a, const PlacedShape& b, const PairOptions& options) {
  if (pair_ && pair_->a == a && pair_->b == b && pair_->trace.options == options) return;
  pair_.reset();
  Inspected pair{a, b, trace_pair(a, b, options)};
  PairOptions healthy = options;
  healthy.overrides = nullptr;
  pair.right = options.overrides ? test_pair(a, b, healthy) : pair.trace.answer;
  healthy.precision = Precision::single;
  pair.single = test_pair(a, b, healthy);
  pair.single_mistake = mistake_of(pair, pair.single);
  if (options.overrides)
    pair.with_fault = {render::claim_from(pair.trace.answer), mistake_of(pair, pair.trace.answer)};
  if (step >= pair.trace.sat.axes.size()) step = 0;
  pair_ = std::move(pair);
}

std::optional<std::size_t> Inspection::shown_axis() const {
  if (!pair_) return std::nullopt;
  const SatTrace& sat = pair_->trace.sat;
  if (const auto lit = hover.lit().axis; lit && *lit < sat.axes.size()) return lit;
  if (mode == AxisMode::free || sat.axes.empty()) return std::nullopt;
  return mode == AxisMode::step ? step : walk::answering_axis(pair_->trace);
}

std::size_t Inspection::shown_iteration() const {
  const std::size_t count = pair_ ? render::iteration_count(pair_->trace.gjk) : 0;
  return count == 0 ? 0 : std::min(iteration.value_or(count), count - 1);
}

void Inspection::set_mode(AxisMode wanted) {
  if (wanted == mode) return;
  if (wanted == AxisMode::step) step = 0;
  if (const auto axis = shown_axis(); axis && wanted == AxisMode::free) {
    const Vec2 from = pair_->trace.sat.axes[*axis].axis;
    if (const double angle = std::atan2(from.y, from.x); std::isfinite(angle)) free_angle = angle;
  }
  mode = wanted;
}

void Inspection::step_by(int direction) {
  if (!pair_) return;
  if (view == NarrowPhase::gjk)
    iteration = stepped(shown_iteration(), direction, render::iteration_count(pair_->trace.gjk));
  else if (mode == AxisMode::step)
    step = stepped(step, direction, pair_->trace.sat.axes.size());
  else
    set_mode(AxisMode::step);
}

void Inspection::paint_axes(render::Figure& figure) const {
  const Trace& trace = pair_->trace;
  render::mark_edges(figure, trace);
  if (mode == AxisMode::all) {
    render::paint_all_axes(figure, trace);
  } else if (const auto axis = shown_axis()) {
    render::paint_axis(figure, trace, *axis);
  } else if (mode == AxisMode::free) {
    render::paint_free_axis(figure, trace, free_axis());
  }
  if (mode == AxisMode::free)
    render::paint_dial(figure, render::dial_of(trace, figure.list.camera()), free_axis());
}

void Inspection::paint_answer(render::Figure& figure, const std::optional<OtherAnswer>& theirs) const {
  const Inspected& pair = *pair_;
  if (const auto& other = theirs ? theirs : pair.with_fault; other && other->is_drawn()) {
    figure.words.wrong = theirs ? theirs->whose : "with the fault";
    if (theirs) figure.words.right = "ours";
    render::paint_claim(figure, pair.a, pair.b, pair.right, other->claim, other->mistake == Mistake::none);
    return;
  }
  const PairAnswer& answer = pair.trace.answer;
  if (ghost && answer.depth > 0) {
    const Vec2 move = pair.trace.way_out.value_or(answer.normal * answer.depth);
    render::paint_ghost(figure, moved == Side::b ? pair.b : pair.a, moved == Side::b ? move : -move,
                        figure.color_of(moved));
  }
  render::paint_mtv(figure, pair.trace, moved);
  render::paint_way_out(figure, pair.trace, moved == Side::b ? pair.b : pair.a, moved);
}

void Inspection::paint(render::DrawList& list, const std::optional<OtherAnswer>& theirs) {
  render::Figure figure{list, hover.lit()};
  if (pair_) {
    const Trace& trace = pair_->trace;
    paint_misplaced_shapes(figure, *pair_);
    render::paint_deciding_pieces(figure, trace);
    if (view == NarrowPhase::sat)
      paint_axes(figure);
    else
      render::paint_support_vertices(figure, trace, shown_iteration());
    paint_answer(figure, theirs);
    if (clipping && trace.sat.clip) render::paint_clipping(figure, *trace.sat.clip);
  }
  hover.painted(std::move(figure.hotspots));
}

void Inspection::legend(const render::Palette& palette, std::vector<render::LegendEntry>& entries,
                        const std::optional<OtherAnswer>& theirs) const {
  if (!pair_) return;
  using Symbol = render::LegendEntry::Symbol;
  const PairAnswer& answer = pair_->trace.answer;
  const std::string body(name_of(moved));
  if (view == NarrowPhase::sat)
    entries.push_back({Symbol::line, answer.colliding ? palette.overlap : palette.gap,
                       answer.colliding ? "Overlap" : "Gap"});
  if (const auto& other = theirs ? theirs : pair_->with_fault; other && other->is_drawn()) {
    const bool agrees = other->mistake == Mistake::none;
    entries.push_back({Symbol::arrow, palette.good, "Right"});
    entries.push_back(
        {Symbol::arrow, agrees ? palette.accent : palette.error, agrees ? "Also right" : "Wrong"});
    return;
  }
  if (answer.depth <= 0) return;
  entries.push_back({Symbol::arrow, palette.mtv, "MTV"});
  if (ghost)
    entries.push_back({Symbol::dashes, moved == Side::a ? palette.body_a : palette.body_b, body + " moved"});
}

bool Inspection::pointer(const Pointer& pointer, const render::Camera& camera) {
  if (!pair_ || view != NarrowPhase::sat || mode != AxisMode::free) return false;
  const render::Dial dial = render::dial_of(pair_->trace, camera);
  if (pointer.phase == Pointer::Phase::press)
    return length(pointer.at - dial.handle(free_axis())) <= camera.units(handle_reach_pixels);
  free_angle = dial.angle_at(pointer.at);
  return true;
}

std::string_view mistake_in_words(Mistake mistake) {
  switch (mistake) {
    case Mistake::missed: return "it misses the collision";
    case Mistake::phantom: return "it reports a collision that is not there";
    case Mistake::wrong_normal: return "its normal is wrong";
    case Mistake::wrong_depth: return "its depth is wrong";
    case Mistake::wrong_fraction: return "its fraction is wrong";
    case Mistake::wrong_point: return "its point is wrong";
    case Mistake::none: break;
  }
  return "it is right";
}

}  // namespace sat::ui::inspector
