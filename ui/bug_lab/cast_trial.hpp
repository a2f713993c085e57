// A ray or a swept shape on the canvas, for the faults that no step shows. The user drags it, and sees where
// it hits with the fault and without.
#pragma once

#include <optional>

#include "core/evidence/claim.hpp"
#include "scenes/builtin/fault_assets.hpp"
#include "ui/parts/feature.hpp"
#include "ui/parts/view.hpp"

namespace sat::ui::bug_lab {

class CastTrial {
 public:
  static constexpr std::size_t max_bodies = 2000;  // it is cast at every one, on the window's thread

  explicit CastTrial(WitnessCast cast) : cast_(std::move(cast)) {}

  Aabb bounds() const;
  // A press on an end takes that end, and one on the line takes both.
  bool pointer(const Pointer& pointer, const render::Camera& camera);
  void paint(render::DrawList& list, const View& view) const;
  void report(StateReport& state, const View& view) const;

 private:
  struct Answers {
    WitnessCast cast;
    std::uint64_t world_serial = 0;
    Claim right;
    std::optional<Claim> with_fault;  // none while the fault is off
  };
  enum class Grip : std::uint8_t { start, end, whole };

  const Answers& answers(const View& view) const;
  void paint_answer(render::DrawList& list, const Claim& claim, std::string_view who, render::Color color,
                    Vec2 side) const;

  WitnessCast cast_;
  Grip grip_ = Grip::whole;
  Segment path_at_press_;
  mutable std::optional<Answers> cached_;
};

}  // namespace sat::ui::bug_lab
