// Plays the character: turns the arrow keys into its controls, keeps it in view, and fetches it back when
// it falls out of the level.
#pragma once

#include "core/mover/controls.hpp"
#include "ui/parts/document.hpp"
#include "ui/parts/feature.hpp"
#include "ui/parts/shell.hpp"
#include "ui/parts/simulation.hpp"
#include "ui/parts/view.hpp"

namespace sat::ui::character {

class Pilot : public Feature {
 public:
  Pilot(Document& document, Simulation& simulation, View& view, const Shell& shell)
      : document_(document), simulation_(simulation), view_(view), shell_(shell) {}

  void contribute(Contributions& to) override;
  void scene_opened() override;
  void update() override;
  void paint(render::DrawList& list) override;
  void report(StateReport& out) const override;

 private:
  void press(std::size_t arrow);
  mover::Controls wanted_controls() const;
  void send_controls();
  void measure_level(BodyId character);
  void follow(Vec2 at);
  void rescue(BodyId id);

  Document& document_;
  Simulation& simulation_;
  View& view_;
  const Shell& shell_;

  // An arrow counts as held until a step has seen it, however short the press.
  unsigned tapped_ = 0;        // a bit for each
  std::uint64_t sent_at_ = 0;  // the frame at which the controls last changed
  std::uint64_t gesture_ = 0;

  bool painted_ = false;  // until then the window is still framing the scene
  Vec2 last_seen_{};
  Aabb level_;                // the bounds of all else
  std::optional<Vec2> home_;  // where the character was last put
  std::optional<std::uint64_t> measured_revision_;
};

}  // namespace sat::ui::character
