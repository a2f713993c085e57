// A box to walk about a level with the arrow keys, to feel for gaps, seams and missing walls.
#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "core/dynamics/body_def.hpp"
#include "ui/frame/feature.hpp"

namespace sat {

// Moves the body, and pushes it out of what it meets along the engine's own contact normals. So it
// slides along walls, and snags wherever the engine would.
void walk_body(Timeline& timeline, BodyId id, Vec2 move, std::uint64_t gesture);

class Probe : public Feature {
 public:
  void contribute(Workbench& bench, Contributions& to) override;
  void scene_opened(Workbench& bench) override;
  void update(Workbench& bench) override;
  void paint(const Workbench& bench, render::DrawList& list) override;

 private:
  bool present(const Workbench& bench) const;
  void drop(Workbench& bench, Vec2 at);
  void remove(Workbench& bench);
  void walk(Workbench& bench, Vec2 move);

  BodyId id_;
  std::string source_;  // of its scene, so that it outlasts a reload
  std::optional<Vec2> position_;
  double size_ = 1;
  Vec2 tapped_{};  // a press too short to be seen as held
  bool walking_ = false;
  std::uint64_t gesture_ = 0;
  std::chrono::steady_clock::time_point last_move_;
};

}  // namespace sat
