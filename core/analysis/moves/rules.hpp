// What every right mover does, whether it sweeps and slides, takes one axis at a time, or goes in small
// steps.
#pragma once

#include "core/evidence/room.hpp"

namespace sat::moves {

enum class Breach : std::uint8_t { none, diverted, inside, through, stopped_short, snagged, overshot };
constexpr Names<7> names_of(Breach) {
  return {"none", "diverted", "inside", "through", "stopped-short", "snagged", "overshot"};
}

// The rooms are in pixels, and so are these.
struct Allowance {
  double gap = 1.05;     // from a surface: a skin, or the last of the steps of a pixel
  double overlap = 0.1;  // also the error of a free move
  double skin = 0;       // that the program is known to keep

  // For telling one model from another, where `gap` would hide a pixel.
  double likeness() const { return 3 * overlap + skin; }
};

class Rules {
 public:
  // A one-way obstacle is solid if A starts wholly on its solid side, and else is not there.
  Rules(const MoveQuery& query, const Allowance& allowance);

  Breach judge(Vec2 moved) const;

  bool starts_clear() const { return !is_inside({}); }
  bool is_inside(Vec2 position) const;
  bool is_blocked() const { return !is_clear({}, move_); }  // on the straight way
  // Whether A meets only flat faces along the axes.
  bool is_square() const { return square_; }
  // Whether an exposed face stands across the move on this axis.
  bool has_face_across(int axis) const { return reach_[axis] < std::abs(move_[axis]); }
  // Whether the move ends clear, on each axis alone and on both.
  bool ends_clear() const;

 private:
  bool is_covered(Vec2 position) const;
  bool is_clear(Vec2 from, Vec2 to) const;
  bool has_route(Vec2 moved) const;
  void find_corners();
  double first_face(int axis) const;
  Breach judge_by_axes(Vec2 moved) const;
  Breach judge_by_length(Vec2 moved) const;

  Vec2 move_;
  Allowance allowance_;
  bool round_;
  mover::Surroundings around_;
  Aabb swept_;                 // every position between the start and the asked end
  std::vector<Vec2> corners_;  // exposed, and near enough to matter
  Vec2 reach_{};               // how far it must get on each axis
  bool square_ = true;
};

}  // namespace sat::moves
