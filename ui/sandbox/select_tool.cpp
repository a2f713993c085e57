// The plain pointer: select, move, turn and throw. And the Tools tab, which lists every tool.
#include <SDL_clipboard.h>
#include <imgui.h>

#include <algorithm>

#include "ui/frame/frame_state.hpp"
#include "ui/sandbox/sandbox.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat {
namespace {

constexpr double contact_pick_pixels = 6;

void draw_tools(Workbench& bench) {
  const FrameState& state = bench.frame_state();
  const float width = ImGui::GetContentRegionAvail().x;
  const float half = std::floor((width - ImGui::GetStyle().ItemSpacing.x) / 2);
  ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, {0, 0.5F});
  for (std::size_t i = 0; i < state.tools.size(); ++i) {
    const Tool& tool = state.tools[i];
    if (i % 2 == 1) ImGui::SameLine();
    ImGui::PushStyleColor(ImGuiCol_Button,
                          ImGui::GetColorU32(i == state.tool ? ImGuiCol_ButtonActive : ImGuiCol_FrameBg));
    if (ImGui::Button(tool.name.c_str(), {half, 0})) bench.choose_tool(tool.name);
    ImGui::PopStyleColor();
    name_item("tool " + tool.name);
    tooltip(tool.hint);
    const float key = ImGui::CalcTextSize(tool.keys.c_str()).x + scaled(7);
    if (key + ImGui::CalcTextSize(tool.name.c_str()).x + scaled(10) > half) continue;
    ImGui::GetWindowDrawList()->AddText(
        {ImGui::GetItemRectMax().x - key, ImGui::GetItemRectMin().y + ImGui::GetStyle().FramePadding.y},
        ImGui::GetColorU32(ImGuiCol_TextDisabled), tool.keys.c_str());
  }
  ImGui::PopStyleVar();
  const Tool& chosen = state.tools[state.tool];
  heading(chosen.name);
  if (chosen.options) {
    chosen.options(bench);
  } else {
    note(chosen.hint);
  }
}

std::optional<BodyPair> contact_near(const Workbench& bench, Vec2 at) {
  if (!bench.layers.has(render::Layer::contacts) && !bench.layers.has(render::Layer::speculative))
    return std::nullopt;
  double nearest = bench.camera.units(contact_pick_pixels);
  std::optional<BodyPair> found;
  bench.world().visit_contacts([&](const ContactView& contact) {
    if (!bench.layers.has(contact.colliding ? render::Layer::contacts : render::Layer::speculative)) return;
    for (const ContactPointView& point : std::span{contact.points}.first(contact.point_count)) {
      if (length(point.position - at) >= nearest) continue;
      nearest = length(point.position - at);
      found = BodyPair{contact.a, contact.b, point.position};
    }
  });
  return found;
}

// Two selected bodies are the inspected pair. A pair outlives the selection only while it holds all of it.
void pair_from_selection(Workbench& bench) {
  const std::vector<BodyId>& chosen = bench.selection;
  const auto in_pair = [&](BodyId id) { return bench.pair && (id == bench.pair->a || id == bench.pair->b); };
  if (std::all_of(chosen.begin(), chosen.end(), in_pair) &&
      (!chosen.empty() || bench.world().body_count() == 2))
    return;
  bench.pair.reset();
  if (chosen.size() == 2) bench.pair = BodyPair{chosen[0], chosen[1]};
}

// A body that is dragged into another is inspected with it.
void pair_with_neighbour(Workbench& bench, BodyId moved) {
  std::optional<BodyPair> met;
  bool kept = false;
  bench.world().visit_contacts([&](const ContactView& contact) {
    if (!contact.colliding || (contact.a != moved && contact.b != moved)) return;
    const BodyId other = contact.a == moved ? contact.b : contact.a;
    kept = kept || (bench.pair && (bench.pair->a == other || bench.pair->b == other));
    met = BodyPair{other, moved};
  });
  if (met && !kept) bench.pair = met;
}

void paste_clipboard(Workbench& bench) {
  const std::unique_ptr<char, void (*)(void*)> text(SDL_GetClipboardText(), SDL_free);
  if (!text || *text == '\0') {
    bench.message("There is no text on the clipboard.");
    return;
  }
  offer_paste(bench, text.get());
}

void delete_selection(Workbench& bench) {
  Change change;
  for (const BodyId id : bench.selection) change.edits.emplace_back(RemoveBody{id});
  bench.apply(std::move(change));
}

class SelectTool : public Feature {
  void contribute(Workbench& /*bench*/, Contributions& to) override {
    to.tabs.push_back({"Tools", Area::left, 20, draw_tools});
    to.tools.push_back(
        {.name = "Select",
         .keys = "1",
         .hint = "Drag a body to move it, or to throw it while playing. Shift-drag turns it. "
                 "Ctrl+click a second body, or click a contact, to inspect the pair.",
         .pointer = [this](Workbench& bench, const Pointer& pointer) { follow(bench, pointer); },
         .paint = [this](const Workbench& bench, render::DrawList& list) { paint_gesture(bench, list); }});
    to.actions = {
        {"Edit", "Paste shapes", "Ctrl+V", paste_clipboard},
        {"Edit", "Select all", "Ctrl+A", [](Workbench& bench) { bench.selection = bench.world().bodies(); }},
        {"Edit", "Delete", "Delete", delete_selection,
         [](const Workbench& bench) { return !bench.selection.empty(); }},
    };
  }

  void scene_opened(Workbench& /*bench*/) override { mode_ = Mode::none; }

  void update(Workbench& bench) override {
    const bool dragging = mode_ == Mode::move || mode_ == Mode::turn;
    if ((dragging || settling_) && held_.size() == 1 && bench.direction() == 0)
      pair_with_neighbour(bench, held_[0].id);
    settling_ = dragging || (settling_ && bench.busy());
    // An edit in the middle of a recorded drag cuts off its end, and would leave the body held for ever.
    const TimelineStatus& status = bench.timeline();
    if (mode_ != Mode::grab && bench.live_world().grab() && status.frame == status.last_frame &&
        bench.direction() > 0 && !bench.busy())
      bench.apply(SetGrab{});
  }

  enum class Mode : std::uint8_t { none, pressed, move, turn, grab, box };
  struct Held {
    BodyId id;
    Vec2 position{};
    double angle = 0;
  };

  void follow(Workbench& bench, const Pointer& pointer) {
    if (pointer.phase == Pointer::Phase::press) press(bench, pointer);
    if (mode_ == Mode::pressed && pointer.moved) begin_drag(bench, pointer);
    if (pointer.moved && pointer.at != last_.at) drag(bench, pointer);
    last_ = pointer;
    if (pointer.phase != Pointer::Phase::release) return;
    if (mode_ == Mode::pressed) click(bench, pointer);
    if (mode_ == Mode::grab) bench.apply(Change{{SetGrab{}}, gesture_, "Throw"});
    if (mode_ == Mode::box) select_box(bench, pointer);
    mode_ = Mode::none;
  }

  void press(Workbench& bench, const Pointer& pointer) {
    mode_ = Mode::pressed;
    gesture_ = bench.new_gesture();
    held_.clear();
    hit_ = bench.body_at(pointer.at);
    if (hit_) local_point_ = bench.world().state(*hit_).pose.undo(pointer.at);
  }

  void click(Workbench& bench, const Pointer& pointer) const {
    std::vector<BodyId>& chosen = bench.selection;
    const bool adding = pointer.ctrl || pointer.shift;
    // Among bodies a few pixels wide every click is near a contact, and is not meant for it.
    const bool roomy = !hit_ || !bench.world().contains(*hit_) ||
                       bench.world().state(*hit_).bounds.longest_side() * bench.camera.zoom > 24;
    if (const auto contact = adding || !roomy ? std::nullopt : contact_near(bench, pointer.at)) {
      bench.inspect(contact->a, contact->b);
      bench.pair = contact;
      bench.show_tab("Inspector");
      return;
    }
    if (!adding) chosen.clear();
    if (hit_ && bench.world().contains(*hit_) && std::erase(chosen, *hit_) == 0) chosen.push_back(*hit_);
    pair_from_selection(bench);
  }

  void begin_drag(Workbench& bench, const Pointer& pointer) {
    const World& world = bench.world();
    if (!hit_ || !world.contains(*hit_) || bench.substitute()) {
      mode_ = Mode::box;
      return;
    }
    std::vector<BodyId>& chosen = bench.selection;
    // Both of an inspected pair are selected, yet the point is to move one against the other.
    if (std::find(chosen.begin(), chosen.end(), *hit_) == chosen.end() || (bench.pair && chosen.size() == 2))
      chosen = {*hit_};
    pair_from_selection(bench);
    Aabb centers;
    for (const BodyId id : chosen) {
      const BodyState state = world.state(id);
      held_.push_back({id, state.pose.position, state.angle});
      centers.include(state.center_of_mass);
    }
    pivot_ = centers.center();
    turned_ = 0;
    const bool free = bench.direction() > 0 && !world.settings().detect_only && held_.size() == 1 &&
                      world.state(*hit_).type == BodyType::dynamic;
    mode_ = pointer.shift ? Mode::turn : (free ? Mode::grab : Mode::move);
  }

  void drag(Workbench& bench, const Pointer& pointer) {
    if (mode_ == Mode::grab)
      bench.apply(Change{{SetGrab{Grab{*hit_, local_point_, pointer.at}}}, gesture_, "Throw"});
    if (mode_ != Mode::move && mode_ != Mode::turn) return;
    if (mode_ == Mode::turn) {
      const Vec2 from = (turned_ == 0 ? pointer.pressed_at : last_.at) - pivot_;
      turned_ += std::atan2(cross(from, pointer.at - pivot_), dot(from, pointer.at - pivot_));
    }
    Change change{.gesture = gesture_, .label = mode_ == Mode::turn ? "Turn" : "Move"};
    for (const Held& body : held_) {
      const Vec2 position = mode_ == Mode::turn
                                ? pivot_ + Rotation::from_angle(turned_).apply(body.position - pivot_)
                                : body.position + (pointer.at - pointer.pressed_at);
      if (std::max(std::abs(position.x), std::abs(position.y)) > max_coordinate) return;
      change.edits.emplace_back(SetPose{body.id, position, body.angle + turned_});
      if (bench.direction() > 0 && bench.world().contains(body.id) &&
          bench.world().definition(body.id).type == BodyType::dynamic)
        change.edits.emplace_back(SetVelocity{body.id});
    }
    bench.apply(std::move(change));
  }

  static Aabb dragged_box(const Pointer& pointer) {
    Aabb box;
    box.include(pointer.pressed_at);
    box.include(pointer.at);
    return box;
  }

  static void select_box(Workbench& bench, const Pointer& pointer) {
    std::vector<BodyId> found = bench.world().query_box(dragged_box(pointer));
    if (pointer.ctrl || pointer.shift)
      found.insert(found.end(), bench.selection.begin(), bench.selection.end());
    std::sort(found.begin(), found.end());
    found.erase(std::unique(found.begin(), found.end()), found.end());
    bench.selection = std::move(found);
    pair_from_selection(bench);
  }

  void paint_gesture(const Workbench& bench, render::DrawList& list) const {
    const render::Color color = bench.palette().accent;
    if (mode_ == Mode::box) list.box(dragged_box(last_), color.faded(0.1), {color, 1});
    if (mode_ == Mode::turn) list.line(pivot_, last_.at, {color, 1, 4});
    if (const std::optional<Grab>& grab = bench.world().grab(); grab && bench.world().contains(grab->body)) {
      list.line(bench.world().state(grab->body).pose.apply(grab->local_point), grab->target, {color, 1.5F});
      list.dot(grab->target, 3, color);
    }
  }

  Mode mode_ = Mode::none;
  Pointer last_;
  std::uint64_t gesture_ = 0;
  std::optional<BodyId> hit_;
  Vec2 local_point_{};
  std::vector<Held> held_;
  Vec2 pivot_{};
  double turned_ = 0;
  bool settling_ = false;  // the drag's last edits are not showing yet
};

}  // namespace

std::unique_ptr<Feature> make_select_tool() { return std::make_unique<SelectTool>(); }

}  // namespace sat
