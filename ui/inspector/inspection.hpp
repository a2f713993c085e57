// A pair of shapes under the inspector: its trace, and how the user has chosen to look at it. No ImGui.
#pragma once

#include <optional>
#include <string>

#include "core/evidence/judge.hpp"
#include "ui/inspector/hover_link.hpp"
#include "ui/parts/feature.hpp"

namespace sat::ui::inspector {

enum class AxisMode : std::uint8_t { deciding, step, all, free };
constexpr Names<4> names_of(AxisMode) { return {"Deciding", "Step", "All", "Free"}; }

// An answer from somewhere else, and what is wrong with it.
struct OtherAnswer {
  Claim claim;
  Mistake mistake = Mistake::none;
  std::string_view whose = "theirs";  // a literal
  bool drawn_if_right = false;

  bool is_drawn() const { return drawn_if_right || mistake != Mistake::none; }
};

struct Inspected {
  PlacedShape a;
  PlacedShape b;
  Trace trace;        // with the fault, if one is switched on
  PairAnswer right;   // in double, and with no fault
  PairAnswer single;  // in float
  Mistake single_mistake = Mistake::none;
  std::optional<OtherAnswer> with_fault;
};

class Inspection {
 public:
  NarrowPhase view = NarrowPhase::sat;
  AxisMode mode = AxisMode::deciding;
  std::size_t step = 0;                  // the axis, in AxisMode::step
  double free_angle = 0;                 // radians
  std::optional<std::size_t> iteration;  // of GJK and EPA; none for the last
  Side moved = Side::b;
  bool ghost = true;
  bool clipping = false;
  HoverLink hover;

  // Traces the pair, unless it is the one held.
  void inspect(const PlacedShape& a, const PlacedShape& b, const PairOptions& options);
  void clear() { pair_.reset(); }
  const std::optional<Inspected>& pair() const { return pair_; }

  // The one drawn in full: the hovered, the stepped or the deciding one.
  std::optional<std::size_t> shown_axis() const;
  std::size_t shown_iteration() const;
  Vec2 free_axis() const { return {std::cos(free_angle), std::sin(free_angle)}; }
  void set_mode(AxisMode wanted);
  // Through the axes, or the iterations.
  void step_by(int direction);

  // `theirs` is another program's answer, to be drawn beside ours.
  void paint(render::DrawList& list, const std::optional<OtherAnswer>& theirs = std::nullopt);
  void legend(const render::Palette& palette, std::vector<render::LegendEntry>& entries,
              const std::optional<OtherAnswer>& theirs) const;
  // Swings the free axis by its handle.
  bool pointer(const Pointer& pointer, const render::Camera& camera);

 private:
  void paint_axes(render::Figure& figure) const;
  void paint_answer(render::Figure& figure, const std::optional<OtherAnswer>& theirs) const;

  std::optional<Inspected> pair_;
};

// A few words, such as "it misses the collision".
std::string_view mistake_in_words(Mistake mistake);

}  // namespace sat::ui::inspector
