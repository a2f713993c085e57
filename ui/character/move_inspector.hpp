// The Inspector's view of the character's last move, leg by leg, while no pair is being inspected.
#pragma once

#include "core/dynamics/character_state.hpp"
#include "ui/character/character_tool.hpp"
#include "ui/inspector/extension.hpp"
#include "ui/parts/shell.hpp"
#include "ui/parts/simulation.hpp"

namespace sat::ui::character {

class MoveInspector : public Feature, public inspector::Extension {
 public:
  MoveInspector(Simulation& simulation, View& view, Shell& shell, CharacterTool& tool)
      : simulation_(simulation), view_(view), shell_(shell), tool_(tool) {}

  void contribute(Contributions& to) override;
  void scene_opened() override;
  void update() override;
  render::Layers hidden_layers() const override;
  void paint(render::DrawList& list) override;
  void legend(std::vector<render::LegendEntry>& entries) override;
  void report(StateReport& state) const override;

  bool draw_in_place_of_pair() override;
  void draw_beside(const BodyPair& /*bodies*/, const inspector::Inspected& /*pair*/) override {}

 private:
  // Null unless a move has brought the character to where it is.
  const CharacterState* last_move() const;
  const CharacterState* move_on_canvas() const;
  std::optional<std::size_t> leg_of(const CharacterState& move) const;
  void gather_events();
  std::optional<std::uint64_t> nearest_event(int direction) const;
  void go_to(std::uint64_t step);
  void step_by(int legs);
  void zoom_in();
  void zoom_out();
  void draw_move(const CharacterState& move);
  void draw_events();

  Simulation& simulation_;
  View& view_;
  Shell& shell_;
  CharacterTool& tool_;

  std::vector<CharacterState::Event> events_;  // with those of the recorded future
  std::optional<std::size_t> leg_;             // none for the whole move
  std::uint64_t leg_frame_ = 0;                // at which it was chosen
  std::optional<render::Camera> before_zoom_;
};

}  // namespace sat::ui::character
