#include "ui/character/move_inspector.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <ranges>
#include <utility>

#include "render/painters/move_painter.hpp"
#include "ui/character/move_words.hpp"
#include "ui/character/shown_character.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::character {

void MoveInspector::contribute(Contributions& to) {
  to.topic = Topic::character;
  for (const int direction : {-1, 1}) {
    const bool back = direction < 0;
    to.actions.push_back(
        {.menu = Menu::simulate,
         .label = back ? "Inspect the last landing or bump" : "Inspect the next landing or bump",
         .keys = back ? "E" : "Shift+E",
         .run = [this, direction] { go_to(nearest_event(direction).value()); },
         .enabled = [this, direction] { return nearest_event(direction).has_value(); }});
    to.actions.push_back({.label = back ? "Previous leg of the move" : "Next leg of the move",
                          .keys = back ? "[" : "]",
                          .run = [this, direction] { step_by(direction); },
                          .enabled = [this] { return last_move() != nullptr && !view_.pair; },
                          .repeats = true});
  }
}

void MoveInspector::scene_opened() {
  events_.clear();
  leg_.reset();
  before_zoom_.reset();
}

const CharacterState* MoveInspector::last_move() const {
  const std::optional<BodyId> id = shown_character(view_);
  const CharacterState* move = id ? view_.world().character_state(*id) : nullptr;
  return move != nullptr && move->start + move->result.moved == view_.world().state(*id).pose.position
             ? move
             : nullptr;
}

const CharacterState* MoveInspector::move_on_canvas() const {
  const bool wanted = simulation_.direction() == 0 && !view_.pair && view_.shows(render::Layer::inspector);
  return wanted ? last_move() : nullptr;
}

std::optional<std::size_t> MoveInspector::leg_of(const CharacterState& move) const {
  const bool holds = leg_ && *leg_ < move.result.legs.size() && leg_frame_ == simulation_.status().frame;
  return holds ? leg_ : std::nullopt;
}

void MoveInspector::update() {
  if (!shown_character(view_)) return;
  if (simulation_.direction() != 0) zoom_out();
  gather_events();
}

// A world knows only its past, so going back to one event would lose the way to the later ones.
void MoveInspector::gather_events() {
  const TimelineStatus status = simulation_.status();
  const CharacterState* move = view_.world().character_state(shown_character(view_).value());
  if (status.seeking) return;
  if (status.frame == status.last_frame || events_.empty())
    events_ = move != nullptr ? move->events : std::vector<CharacterState::Event>{};
  std::erase_if(events_, [&](const CharacterState::Event& event) {
    return event.step > status.last_frame || event.step < status.first_frame;
  });
}

std::optional<std::uint64_t> MoveInspector::nearest_event(int direction) const {
  if (!shown_character(view_)) return std::nullopt;
  // The present move counts as the last, until it has been looked at.
  const std::uint64_t frame = simulation_.status().frame + (direction < 0 && !before_zoom_ ? 1 : 0);
  std::optional<std::uint64_t> nearest;
  for (const CharacterState::Event& event : events_)
    if (direction < 0 ? event.step < frame : event.step > frame && !nearest) nearest = event.step;
  return nearest;
}

void MoveInspector::go_to(std::uint64_t step) {
  simulation_.seek(step);
  simulation_.on_timeline([](Timeline& /*timeline*/) {},
                          [this] {
                            leg_.reset();
                            view_.pair.reset();
                            zoom_in();
                          });
}

// The whole move comes before the first leg, and after the last.
void MoveInspector::step_by(int legs) {
  const CharacterState& move = *last_move();
  const std::optional<std::size_t> leg = leg_of(move);
  const int places = static_cast<int>(move.result.legs.size()) + 1;
  const int place = ((leg ? static_cast<int>(*leg) + 1 : 0) + legs + places) % places;
  leg_ = place == 0 ? std::nullopt : std::optional(static_cast<std::size_t>(place - 1));
  leg_frame_ = simulation_.status().frame;
  if (simulation_.direction() != 0) simulation_.pause();
  if (!before_zoom_) zoom_in();
  view_.redraw();
}

void MoveInspector::zoom_in() {
  const CharacterState* move = last_move();
  if (move == nullptr) return;
  if (!before_zoom_) before_zoom_ = view_.camera;
  // Enough of the body to tell which corner this is. A move is often a tenth of its size.
  const double margin = 0.1 * view_.world().state(move->body).bounds.longest_side();
  view_.frame(render::move_bounds(view_.world().describe(move->body), *move).grown(margin));
  view_.layers.set(render::Layer::inspector);
  shell_.show_tab(TabId::inspector);
}

void MoveInspector::zoom_out() {
  const std::optional<render::Camera> before = std::exchange(before_zoom_, std::nullopt);
  if (!before) return;
  view_.camera.center = before->center;
  view_.camera.zoom = before->zoom;
  view_.redraw();
}

// The step's contacts play no part in a move.
render::Layers MoveInspector::hidden_layers() const {
  if (!before_zoom_ || move_on_canvas() == nullptr) return {};
  return {render::Layer::contacts, render::Layer::speculative, render::Layer::mtv, render::Layer::colliding};
}

void MoveInspector::paint(render::DrawList& list) {
  if (const CharacterState* move = move_on_canvas())
    render::paint_move(list, view_.world().describe(move->body), *move, leg_of(*move));
}

void MoveInspector::legend(std::vector<render::LegendEntry>& entries) {
  if (const CharacterState* move = move_on_canvas()) render::add_move_legend(view_.palette(), *move, entries);
}

void MoveInspector::report(StateReport& state) const {
  const CharacterState* move = move_on_canvas();
  if (move == nullptr) return;
  const std::optional<std::size_t> leg = leg_of(*move);
  state["move"] = {{"legs", StateReport::array()}, {"leg", leg ? StateReport(*leg) : StateReport()}};
  for (const mover::Leg& each : move->result.legs)
    state["move"]["legs"].push_back(leg_text(each, *move, view_));
}

bool MoveInspector::draw_in_place_of_pair() {
  const std::optional<BodyId> id = shown_character(view_);
  if (!id || view_.pair) return false;
  if (const CharacterState* move = last_move()) {
    draw_move(*move);
  } else {
    paragraph("Press an arrow key to walk. Each move of the character shows here.");
  }
  if (section("Landings and bumps", true)) draw_events();
  if (section("Size and limits", false)) tool_.draw_settings();
  return true;
}

void MoveInspector::draw_move(const CharacterState& move) {
  const render::Palette& palette = view_.palette();
  const mover::Result& result = move.result;
  {
    const UseFace bold(Face::bold);
    paragraph(view_.label_of(move.body) + ": " + contact_text(move.request, result));
  }
  const auto surface = [&](const std::optional<mover::Hit>& hit) {
    return hit ? surface_text(*hit, move, view_) : "none";
  };
  fact("Floor", surface(result.floor), "What it stands on: a surface no steeper than its slope limit.");
  fact("Wall", surface(result.wall), "What it is pressed against.");
  fact("Ceiling", surface(result.ceiling), "What has stopped its jump.");
  fact("Velocity", offset_text(view_.world().state(move.body).velocity, view_), "After this move.");
  fact("Asked to move", offset_text(move.request.move, view_), "Its velocity times the length of a step.");
  fact("Moved", offset_text(result.moved, view_), "With what platforms did to it.");
  if (simulation_.direction() != 0)
    return note("Pause to see the legs of this move, or choose a move below.");
  if (move.right_moved)
    paragraph("Without the fault it would have moved " + offset_text(*move.right_moved, view_) + ".",
              palette.good);

  ImGui::Separator();
  if (icon_button("Previous leg", Icon::step_back, "Previous leg ([)")) step_by(-1);
  ImGui::SameLine(0, scaled(2));
  if (icon_button("Next leg", Icon::step, "Next leg (])")) step_by(1);
  ImGui::SameLine();
  if (toggle_button("Zoom to the move", before_zoom_.has_value(), "Playing zooms out again"))
    before_zoom_ ? zoom_out() : zoom_in();
  if (result.legs.empty()) note("It was not asked to move, and nothing moved it.");
  const std::optional<std::size_t> shown = leg_of(move);
  for (std::size_t i = 0; i < result.legs.size(); ++i) {
    const mover::Leg& leg = result.legs[i];
    if (!titled_row(fmt::format("leg {}", i + 1), fmt::format("{} {}", i + 1, name_of(leg.kind)),
                    leg_text(leg, move, view_), shown == i, palette.accent))
      continue;
    leg_.reset();
    step_by(shown == i ? 0 : static_cast<int>(i) + 1);
  }
}

void MoveInspector::draw_events() {
  if (events_.empty()) return note("None yet.");
  for (const CharacterState::Event& event : std::views::reverse(events_)) {
    const std::string label = fmt::format("Step {}: {}", event.step, event_text(event.kind));
    if (ImGui::Selectable(label.c_str(), event.step == simulation_.status().frame)) go_to(event.step);
    name_item(event_text(event.kind));
    tooltip("Goes to this move, and zooms to it. E and Shift+E go from one to the next.");
  }
}

}  // namespace sat::ui::character
