// The plain pointer: select, move, turn and throw.
#include <imgui.h>

#include <algorithm>

#include "ui/parts/document.hpp"
#include "ui/parts/feature_list.hpp"
#include "ui/parts/notices.hpp"
#include "ui/parts/shell.hpp"
#include "ui/parts/simulation.hpp"
#include "ui/parts/view.hpp"
#include "ui/sandbox/sandbox.hpp"

namespace sat::ui::sandbox {
namespace {

constexpr double contact_pick_pixels = 6;  // about twice a contact's dot
// Among bodies narrower than this every click is near a contact, and is not meant for it.
constexpr double least_roomy_pixels = 4 * contact_pick_pixels;

std::optional<BodyPair> contact_near(const View& view, Vec2 at) {
  if (!view.layers.has(render::Layer::contacts) && !view.layers.has(render::Layer::speculative))
    return std::nullopt;
  double nearest = view.camera.units(contact_pick_pixels);
  std::optional<BodyPair> found;
  view.world().visit_contacts([&](const ContactView& contact) {
    if (!view.layers.has(contact.colliding ? render::Layer::contacts : render::Layer::speculative)) return;
    for (const ContactPointView& point : std::span{contact.points}.first(contact.point_count)) {
      if (length(point.position - at) >= nearest) continue;
      nearest = length(point.position - at);
      found = BodyPair{contact.a, contact.b, point.position};
    }
  });
  return found;
}

// Two selected bodies are the inspected pair. A pair outlives the selection only while it holds all of it.
void pair_from_selection(View& view) {
  const std::vector<BodyId>& chosen = view.selection;
  const auto in_pair = [&](BodyId id) { return view.pair && (id == view.pair->a || id == view.pair->b); };
  if (std::all_of(chosen.begin(), chosen.end(), in_pair) &&
      (!chosen.empty() || view.world().body_count() == 2))
    return;
  view.pair.reset();
  if (chosen.size() == 2) view.pair = BodyPair{chosen[0], chosen[1]};
}

// A body that is dragged into another is inspected with it.
void pair_with_neighbour(View& view, BodyId moved) {
  std::optional<BodyPair> met;
  bool kept = false;
  view.world().visit_contacts([&](const ContactView& contact) {
    if (!contact.colliding || (contact.a != moved && contact.b != moved)) return;
    const BodyId other = contact.a == moved ? contact.b : contact.a;
    kept = kept || (view.pair && (view.pair->a == other || view.pair->b == other));
    met = BodyPair{other, moved};
  });
  if (met && !kept) view.pair = met;
}

void paste_clipboard(const FeatureList& features, Notices& notices) {
  const char* text = ImGui::GetClipboardText();
  if (text == nullptr) return;  // it could not be read, and the window has said why
  if (*text == '\0') {
    notices.post(
        "There is no text on the clipboard. Copy shapes from your code or a log, such as "
        "[(0, 0), (2, 0), (1, 2)], and paste again.");
    return;
  }
  features.offer_paste(text);
}

void delete_selection(Document& document, View& view) {
  Change change;
  for (const BodyId id : view.selection) change.edits.emplace_back(RemoveBody{id});
  document.apply(std::move(change));
}

class SelectTool : public Feature {
 public:
  SelectTool(Document& document, const Simulation& simulation, View& view, Shell& shell,
             const FeatureList& features, Notices& notices)
      : document_(document),
        simulation_(simulation),
        view_(view),
        shell_(shell),
        features_(features),
        notices_(notices) {}

 private:
  void contribute(Contributions& to) override {
    to.tools.push_back({.id = ToolId::select,
                        .keys = "1",
                        .hint = "Drag a body to move it, or to throw it while playing. Shift-drag turns it. "
                                "Ctrl+click a second body, or click a contact, to inspect the pair.",
                        .pointer = [this](const Pointer& pointer) { follow(pointer); },
                        .paint = [this](render::DrawList& list) { paint_gesture(list); }});
    to.actions = {
        {Menu::edit, "Paste shapes", "Ctrl+V", [this] { paste_clipboard(features_, notices_); }},
        {Menu::edit, "Select all", "Ctrl+A", [this] { view_.selection = view_.world().bodies(); }},
        {Menu::edit, "Delete", "Delete", [this] { delete_selection(document_, view_); },
         [this] { return !view_.selection.empty(); }},
    };
  }

  void scene_opened() override { mode_ = Mode::none; }

  void update() override {
    const bool dragging = mode_ == Mode::move || mode_ == Mode::turn;
    if ((dragging || settling_) && held_.size() == 1 && simulation_.direction() == 0)
      pair_with_neighbour(view_, held_[0].id);
    settling_ = dragging || (settling_ && simulation_.busy());
    // An edit in the middle of a recorded drag cuts off its end, and would leave the body held for ever.
    const TimelineStatus status = simulation_.status();
    if (mode_ != Mode::grab && simulation_.world().grab() && status.frame == status.last_frame &&
        simulation_.direction() > 0 && !simulation_.busy())
      document_.apply(SetGrab{});
  }

  // The body under either finger or between them; or else the one that is selected.
  bool twist(const Twist& twist) override {
    if (twist.begins) {
      const auto [first, second] = twist.fingers;
      hit_ = view_.selection.size() == 1 ? std::optional(view_.selection[0]) : std::nullopt;
      for (const Vec2 at : {second, first, (first + second) / 2.0})
        if (const std::optional<BodyId> under = view_.body_at(at)) hit_ = under;
      held_.clear();
      gesture_ = document_.new_gesture();
      begin_drag({.shift = true});
      mode_ = Mode::none;
    }
    if (held_.empty()) return false;
    turned_ += twist.radians;
    place_held(true, {});
    return true;
  }

  enum class Mode : std::uint8_t { none, pressed, move, turn, grab, box };
  struct Held {
    BodyId id;
    Vec2 position{};
    double angle = 0;
  };

  void follow(const Pointer& pointer) {
    if (pointer.phase == Pointer::Phase::press) press(pointer);
    if (mode_ == Mode::pressed && pointer.moved) begin_drag(pointer);
    if (pointer.moved && pointer.at != last_.at) drag(pointer);
    last_ = pointer;
    if (pointer.phase != Pointer::Phase::release) return;
    if (mode_ == Mode::pressed) click(pointer);
    if (mode_ == Mode::grab) document_.apply(Change{{SetGrab{}}, gesture_, "Throw"});
    if (mode_ == Mode::box) select_box(pointer);
    mode_ = Mode::none;
  }

  void press(const Pointer& pointer) {
    mode_ = Mode::pressed;
    gesture_ = document_.new_gesture();
    held_.clear();
    hit_ = view_.body_at(pointer.at);
    if (hit_) local_point_ = view_.world().state(*hit_).pose.undo(pointer.at);
  }

  void click(const Pointer& pointer) const {
    std::vector<BodyId>& chosen = view_.selection;
    const bool adding = pointer.ctrl || pointer.shift;
    const bool roomy =
        !hit_ || !view_.world().contains(*hit_) ||
        view_.world().state(*hit_).bounds.longest_side() * view_.camera.zoom > least_roomy_pixels;
    if (const auto contact = adding || !roomy ? std::nullopt : contact_near(view_, pointer.at)) {
      view_.inspect(contact->a, contact->b);
      view_.pair = contact;
      shell_.show_tab(TabId::inspector);
      return;
    }
    if (!adding) chosen.clear();
    if (hit_ && view_.world().contains(*hit_) && std::erase(chosen, *hit_) == 0) chosen.push_back(*hit_);
    pair_from_selection(view_);
  }

  void begin_drag(const Pointer& pointer) {
    const World& world = view_.world();
    if (!hit_ || !world.contains(*hit_) || !view_.source().editable()) {
      mode_ = Mode::box;
      return;
    }
    std::vector<BodyId>& chosen = view_.selection;
    // Both of an inspected pair are selected, yet the point is to move one against the other.
    if (std::find(chosen.begin(), chosen.end(), *hit_) == chosen.end() || (view_.pair && chosen.size() == 2))
      chosen = {*hit_};
    pair_from_selection(view_);
    Aabb centers;
    for (const BodyId id : chosen) {
      const BodyState state = world.state(id);
      held_.push_back({id, state.pose.position, state.angle});
      centers.include(state.center_of_mass);
    }
    pivot_ = centers.center();
    turned_ = 0;
    const bool free = simulation_.direction() > 0 && !world.settings().detect_only && held_.size() == 1 &&
                      world.state(*hit_).type == BodyType::dynamic;
    mode_ = pointer.shift ? Mode::turn : (free ? Mode::grab : Mode::move);
  }

  void drag(const Pointer& pointer) {
    if (mode_ == Mode::grab)
      document_.apply(Change{{SetGrab{Grab{*hit_, local_point_, pointer.at}}}, gesture_, "Throw"});
    if (mode_ != Mode::move && mode_ != Mode::turn) return;
    if (mode_ == Mode::turn) {
      const Vec2 from = (turned_ == 0 ? pointer.pressed_at : last_.at) - pivot_;
      turned_ += std::atan2(cross(from, pointer.at - pivot_), dot(from, pointer.at - pivot_));
    }
    place_held(mode_ == Mode::turn, pointer.at - pointer.pressed_at);
  }

  void place_held(bool turning, Vec2 moved) {
    Change change{.gesture = gesture_, .label = turning ? "Turn" : "Move"};
    for (const Held& body : held_) {
      const Vec2 position = turning ? pivot_ + Rotation::from_angle(turned_).apply(body.position - pivot_)
                                    : body.position + moved;
      if (std::max(std::abs(position.x), std::abs(position.y)) > max_coordinate) return;
      change.edits.emplace_back(SetPose{body.id, position, body.angle + turned_});
      if (simulation_.direction() > 0 && view_.world().contains(body.id) &&
          falls(view_.world().definition(body.id)))
        change.edits.emplace_back(SetVelocity{body.id});
    }
    document_.apply(std::move(change));
  }

  static bool falls(const BodyDef& body) { return body.type == BodyType::dynamic || body.drive->character; }

  static Aabb dragged_box(const Pointer& pointer) {
    Aabb box;
    box.include(pointer.pressed_at);
    box.include(pointer.at);
    return box;
  }

  void select_box(const Pointer& pointer) {
    std::vector<BodyId> found = view_.world().query_box(dragged_box(pointer));
    if (pointer.ctrl || pointer.shift)
      found.insert(found.end(), view_.selection.begin(), view_.selection.end());
    std::sort(found.begin(), found.end());
    found.erase(std::unique(found.begin(), found.end()), found.end());
    view_.selection = std::move(found);
    pair_from_selection(view_);
  }

  void paint_gesture(render::DrawList& list) const {
    const render::Color color = view_.palette().accent;
    if (mode_ == Mode::box) list.box(dragged_box(last_), color.faded(0.1), {color, 1});
    if (mode_ == Mode::turn) list.line(pivot_, last_.at, {color, 1, 4});
    if (const std::optional<Grab>& grab = view_.world().grab(); grab && view_.world().contains(grab->body)) {
      list.line(view_.world().state(grab->body).pose.apply(grab->local_point), grab->target, {color, 1.5F});
      list.dot(grab->target, 3, color);
    }
  }

  Document& document_;
  const Simulation& simulation_;
  View& view_;
  Shell& shell_;
  const FeatureList& features_;
  Notices& notices_;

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

std::unique_ptr<Feature> make_select_tool(Document& document, const Simulation& simulation, View& view,
                                          Shell& shell, const FeatureList& features, Notices& notices) {
  return std::make_unique<SelectTool>(document, simulation, view, shell, features, notices);
}

}  // namespace sat::ui::sandbox
