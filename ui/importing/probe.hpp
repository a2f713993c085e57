// A box to walk about a level with the arrow keys, to feel for gaps, seams and missing walls.
#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "core/dynamics/body_def.hpp"
#include "core/history/timeline.hpp"
#include "ui/parts/document.hpp"
#include "ui/parts/feature.hpp"
#include "ui/parts/shell.hpp"
#include "ui/parts/simulation.hpp"
#include "ui/parts/view.hpp"

namespace sat::ui::importing {

// Moves the body, and pushes it out of what it meets along the engine's own contact normals. So it
// slides along walls, and snags wherever the engine would.
void walk_body(Timeline& timeline, BodyId id, Vec2 move, std::uint64_t gesture);

class Probe : public Feature {
 public:
  Probe(Document& document, const Simulation& simulation, View& view, const Shell& shell)
      : document_(document), simulation_(simulation), view_(view), shell_(shell) {}

  void contribute(Contributions& to) override;
  void scene_opened() override;
  void update() override;
  void paint(render::DrawList& list) override;
  void report(StateReport& state) const override;

 private:
  bool present() const;
  void drop(Vec2 at);
  void remove();
  void walk(Vec2 move);

  Document& document_;
  const Simulation& simulation_;
  View& view_;
  const Shell& shell_;

  BodyId id_;
  std::string source_;  // of its scene, so that it outlasts a reload
  std::optional<Vec2> position_;
  double size_ = 1;
  Vec2 tapped_{};  // a press too short to be seen as held
  bool walking_ = false;
  std::uint64_t gesture_ = 0;
  std::chrono::steady_clock::time_point last_move_;
};

}  // namespace sat::ui::importing
