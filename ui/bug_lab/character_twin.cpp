#include "ui/bug_lab/character_twin.hpp"

#include "core/dynamics/character_state.hpp"
#include "ui/bug_lab/twin_look.hpp"
#include "ui/character/shown_character.hpp"

namespace sat::ui::bug_lab {

bool has_character_twin(const View& view) {
  return character::shown_character(view) && view.world().settings().overrides->character != nullptr;
}

void paint_character_twin(render::DrawList& list, const View& view) {
  if (!has_character_twin(view)) return;
  const CharacterState* state = view.world().character_state(view.world().first_character().value());
  if (state == nullptr || !state->twin) return;
  BodyDef body = view.world().describe(state->body);
  const Vec2 apart = state->twin->position - body.position;
  if (length(apart) < list.camera().units(least_twin_pixels)) return;
  body.position += apart;
  paint_twin(list, body);
  const Aabb bounds = view.world().state(state->body).bounds;
  // Away from the character, whose own label is above it.
  const Vec2 up = list.camera().direction_to_screen({0, -1});
  label_twin(list, {bounds.min + apart, bounds.max + apart}, dot(apart, up) > bounds.size().y ? up : -up);
}

// A twin starts afresh whenever its character is placed.
void recall_twin(Document& document) {
  document.edit_aside([](Timeline& timeline) {
    const std::optional<BodyId> id = timeline.world().first_character();
    if (!id) return;
    const BodyState body = timeline.world().state(*id);
    timeline.apply({{SetPose{*id, body.pose.position, body.angle}}, 0, "Call the twin back", true});
  });
}

}  // namespace sat::ui::bug_lab
