// A body's properties and vertices, to read and to type in.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/geometry/ring.hpp"
#include "ui/parts/document.hpp"
#include "ui/parts/notices.hpp"
#include "ui/parts/view.hpp"
#include "ui/sandbox/body_properties.hpp"
#include "ui/sandbox/fewest_vertices.hpp"
#include "ui/sandbox/sandbox.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/imgui_compat.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::sandbox {
namespace {

constexpr std::size_t most_listed_shapes = 200;  // a level's body has thousands, and each is a header

void draw_vertex_rows(Ring& ring, std::size_t fewest) {
  std::optional<std::size_t> removed;
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(ring.size()));
  while (clipper.Step()) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
      const auto index = static_cast<std::size_t>(row);
      ImGui::PushID(row);
      ImGui::AlignTextToFramePadding();
      ImGui::TextDisabled("%d", row);
      ImGui::SameLine(scaled(46));
      const float half = (ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight()) / 2 - scaled(4);
      for (const int axis : {0, 1}) {
        ImGui::SetNextItemWidth(half);
        number_field(axis == 0 ? "##x" : "##y", ring[index][axis]);
        name_item(fmt::format("Vertex {} {}", row, axis == 0 ? 'x' : 'y'));
        tooltip("In the body's frame, before its scale.");
        ImGui::SameLine(0, scaled(4));
      }
      if (icon_button("Remove vertex", Icon::close, "Remove this vertex", ring.size() > fewest))
        removed = index;
      ImGui::PopID();
    }
  }
  if (removed) ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(*removed));
  if (button("Add vertex", "Halfway between the last and the first", !ring.empty()))
    ring.push_back((ring.back() + ring.front()) * 0.5);
  ImGui::SameLine();
  if (button("Reverse", "Turn the winding around")) std::reverse(ring.begin(), ring.end());
}

// A shape's own value, shown only where the file gives one. Its reset hands it back to the body.
template <class T, class Row>
void draw_override(std::optional<T>& own, const T& inherited, Row row) {
  if (own && row(*own, inherited) && *own == inherited) own.reset();
}

void draw_overrides(ShapeDef& shape, const BodyDef& body) {
  constexpr const char* help = "This shape's own, in place of the body's.";
  const auto number = [](const char* label) {
    return [label](double& value, double usual) { return number_row(label, value, usual, help, 0); };
  };
  const auto bits = [](const char* label) {
    return [label](std::uint32_t& value, std::uint32_t usual) { return bits_row(label, value, usual, help); };
  };
  ShapeOverrides own = *shape.own;
  draw_override(own.density, body.density, number("Own density"));
  draw_override(own.friction, body.friction, number("Own friction"));
  draw_override(own.restitution, body.restitution, number("Own restitution"));
  draw_override(own.layer, body.filter.layer, bits("Own layer"));
  draw_override(own.mask, body.filter.mask, bits("Own mask"));
  draw_override(own.sensor, body.sensor,
                [](bool& value, bool usual) { return check_row("Own sensor", value, usual, help); });
  draw_override(own.one_way, body.one_way.value_or(Vec2{}),
                [](Vec2& value, Vec2 usual) { return vector_row("Own solid side", value, usual, help); });
  if (own.one_way == Vec2{}) own.one_way.reset();
  shape.own = own;
}

void draw_shape_fields(Shape& shape) {
  constexpr const char* local = "In the body's frame, before its scale.";
  const auto draw_ends = [](Vec2& a, Vec2& b) {
    vector_row("End a", a, std::nullopt, local);
    vector_row("End b", b, std::nullopt, local);
  };
  const std::size_t fewest = fewest_vertices(shape);
  match(
      shape,
      [fewest](Polygon& polygon) {
        draw_vertex_rows(polygon.vertices, fewest);
        for (std::size_t hole = 1; hole <= polygon.holes.size() && hole < most_listed_shapes; ++hole) {
          if (!ImGui::TreeNode(fmt::format("Hole {}", hole).c_str())) continue;
          draw_vertex_rows(polygon.holes[hole - 1], fewest);
          ImGui::TreePop();
        }
      },
      [](Circle& circle) {
        vector_row("Centre", circle.center, std::nullopt, local);
        number_row("Radius", circle.radius, std::nullopt, "0 makes it a point.", 0);
      },
      [&](Capsule& capsule) {
        draw_ends(capsule.a, capsule.b);
        number_row("Radius", capsule.radius, std::nullopt, "Around the line between the ends.", 0);
      },
      [&](Segment& segment) { draw_ends(segment.a, segment.b); },
      [fewest](Chain& chain) {
        check_row("Loop", chain.loop, false, "Joins the last vertex to the first.");
        draw_vertex_rows(chain.vertices, fewest);
      });
}

std::string shape_title(const Shape& shape) {
  std::string title(name_of(kind_of(shape)));
  title[0] = static_cast<char>(title[0] - 'a' + 'A');
  // The sign of the area tells the winding.
  if (const Polygon* outline = filled_outline(shape))
    title +=
        fmt::format(", {} vertices, area {:+.4g}", outline->vertices.size(), signed_area(outline->vertices));
  return title;
}

void draw_shapes(BodyDef& body) {
  for (std::size_t i = 0; i < std::min(body.shapes.size(), most_listed_shapes); ++i) {
    ImGui::PushID(static_cast<int>(i));
    const std::string title = shape_title(body.shapes[i].shape) + "###shape";
    if (ImGui::CollapsingHeader(title.c_str(),
                                body.shapes.size() <= 2 ? ImGuiTreeNodeFlags_DefaultOpen : 0)) {
      draw_shape_fields(body.shapes[i].shape);
      draw_overrides(body.shapes[i], body);
    }
    ImGui::PopID();
  }
  if (body.shapes.size() > most_listed_shapes)
    note(fmt::format("And {} more shapes.", body.shapes.size() - most_listed_shapes));
}

// `up` is the top of the view.
void draw_one_way(BodyDef& body, Vec2 up) {
  const Vec2 top = up * std::copysign(1, body.scale.y);
  if (bool is_on = body.one_way.has_value();
      check_row("One-way", is_on, false, "Stops only what arrives from its solid side, as a ledge does."))
    body.one_way = is_on ? std::optional(top + 0.0) : std::nullopt;
  if (!body.one_way) return;
  // No direction at all would have no solid side.
  if (Vec2 side = *body.one_way;
      vector_row("Solid side", side, top + 0.0, "A direction in the body's frame.") && length(side) > 0)
    body.one_way = side;
}

void draw_material(BodyDef& body) {
  const BodyDef usual;
  number_row("Density", body.density, usual.density, "Mass for each unit of area.", 0);
  slider_row("Friction", body.friction, usual.friction, {0, 2, false, "%.2f"},
             "Two shapes use the geometric mean of theirs.");
  slider_row("Restitution", body.restitution, usual.restitution, {0, 1, false, "%.2f"},
             "Bounce. Two shapes use the greater of theirs.");
  bits_row("Layer", body.filter.layer, usual.filter.layer, "The layers that the body is on.");
  bits_row("Mask", body.filter.mask, usual.filter.mask, "The layers that the body meets.");
  check_row("Sensor", body.sensor, usual.sensor, "Its contacts are reported, but push nothing.");
  check_row("Bullet", body.bullet, usual.bullet, "Continuous collision also against moving bodies.");
}

class BodyPanel : public Feature {
 public:
  BodyPanel(Document& document, View& view, Notices& notices)
      : document_(document), view_(view), notices_(notices) {}

 private:
  void contribute(Contributions& to) override {
    to.tabs.push_back({TabId::body, [this] { draw(); }});
  }

  void draw_pair_choice(const std::vector<BodyId>& two) {
    if (toggle_button("Both", edits_all_, "An edit goes to both bodies")) edits_all_ = true;
    for (std::size_t i = 0; i < 2; ++i) {
      same_line_if_room(view_.label_of(two[i]));
      if (!toggle_button(fmt::format("{}##{}", view_.label_of(two[i]), i).c_str(),
                         !edits_all_ && two[i] == shown_))
        continue;
      shown_ = two[i];
      edits_all_ = false;
    }
  }

  // Sets the body that is shown, and those that an edit goes to.
  void choose_bodies() {
    std::vector<BodyId> offered = view_.selection;
    if (offered.empty() && view_.pair) offered = {view_.pair->a, view_.pair->b};
    // A click on a contact selects its two bodies, but not in order to edit them alike.
    if (std::exchange(offered_, offered) != offered)
      edits_all_ = offered.size() > 2 || (view_.selection.size() == 2 && !(view_.pair && view_.pair->near));
    if (std::ranges::find(offered, shown_) == offered.end())
      shown_ = offered.empty() ? BodyId{} : offered.back();
    if (offered.size() == 2) draw_pair_choice(offered);
    edited_ = edits_all_ ? std::move(offered) : std::vector{shown_};
  }

  // A value that is shown already cannot be typed as a change, so each that differs has a button.
  void draw_differences(const BodyDef& shown) {
    if (edited_.size() < 2) return;
    note(fmt::format("An edit goes to {} bodies. The values shown, the name and the shapes are those of {}.",
                     edited_.size() == 2 ? "both" : "all " + with_commas(edited_.size()),
                     view_.label_of(shown_)));
    bool any = false;
    for (const BodyProperty& property : body_properties()) {
      const auto agrees = [&](BodyId id) {
        return !view_.world().contains(id) || property.same(shown, view_.world().definition(id));
      };
      if (property.is_motion || std::ranges::all_of(edited_, agrees)) continue;
      if (!std::exchange(any, true)) {
        ImGui::AlignTextToFramePadding();
        note("They differ in");
      }
      same_line_if_room(property.name);
      if (button(fmt::format("{}##differs", property.name).c_str(), "Gives them all the value that is shown"))
        edit(edited_, [&](BodyId /*id*/, BodyDef& body) { property.copy(shown, body); });
    }
  }

  void edit(const std::vector<BodyId>& ids, FunctionRef<void(BodyId, BodyDef&)> change_body) {
    Change change{.gesture = control_gesture()};
    for (const BodyId id : ids) {
      if (!view_.world().contains(id)) continue;
      const BodyDef before = view_.world().describe(id);
      BodyDef body = before;
      change_body(id, body);
      if (about_center_ && !holds_its_origin(before))
        keep_center(before, view_.world().state(id).center_of_mass, body);
      if (body != before) change.edits.emplace_back(ReplaceBody{id, std::move(body)});
    }
    document_.apply(std::move(change));
  }

  void draw() {
    // A field that is left by a click on another body must give its number to the bodies that it was for.
    const bool typing = ImGui::GetIO().WantTextInput && view_.world().contains(shown_);
    const BodyId last_shown = shown_;
    const std::vector<BodyId> last_edited = typing ? edited_ : std::vector<BodyId>{};
    choose_bodies();
    const BodyId id = typing ? last_shown : shown_;
    if (!view_.world().contains(id)) {
      note(
          "Click a body to read and change its properties and vertices. Select several to change them all at "
          "once.");
      return;
    }
    const BodyDef before = view_.world().describe(id);
    BodyDef body = before;
    draw_differences(before);
    ImGui::PushID(static_cast<int>(id.index));
    draw_name(body);
    draw_motion(body, view_.world().state(id));
    draw_one_way(body, {0, view_.camera.y_down ? -1 : 1});
    if (view_.world().state(id).self_intersecting)
      paragraph("A polygon of this body crosses itself, and is left out of collisions.",
                view_.palette().error);
    ImGui::PopID();
    // Outside the body's id, so that it stays open from one body to the next.
    const bool material = ImGui::CollapsingHeader("Material and filter");
    name_item("Material and filter");
    ImGui::PushID(static_cast<int>(id.index));
    if (material) draw_material(body);
    draw_shapes(body);
    ImGui::PopID();
    if (body.scale.x == 0 || body.scale.y == 0) {
      if (body.scale != before.scale)
        notices_.post("A scale of 0 would flatten the body to nothing.", Severity::warning);
      body.scale = before.scale;
    }
    if (body == before) return;
    edit(typing ? last_edited : edited_, [&](BodyId other, BodyDef& changed) {
      if (other == id) {
        changed = body;
      } else {
        repeat_edit(before, body, changed);
      }
    });
  }

  void draw_name(BodyDef& body) {
    constexpr const char* help = "For your own use: it labels the body here and in reports.";
    begin_row("Name", help);
    std::string name = body.name;
    need_characters(name);
    if (ImGui::InputText("##name", &name)) typed_name_ = name;
    if (typed_name_ && !ImGui::IsItemActive()) body.name = *std::exchange(typed_name_, std::nullopt);
    if (end_row("Name", help, !body.name.empty())) body.name.clear();
  }

  void draw_motion(BodyDef& body, const BodyState& state) {
    choice_row("Type", body.type, BodyType::dynamic,
               "Static bodies never move, kinematic ones keep their velocity, and dynamic ones respond to "
               "contacts.");
    vector_row("Position", body.position, Vec2{}, "Of the body's origin, in the world.");
    degrees_row("Angle, °", body.angle,
                fmt::format("From +x toward +y. A file holds it in radians: {:.6g}.", body.angle));
    vector_row("Scale", body.scale, Vec2{1, 1}, "Applied before the rotation. A negative one mirrors.");
    if (!holds_its_origin(body))
      check_row("About its centre", about_center_, true,
                "Its origin is not within it. Angle and Scale then also change Position, so that it stays in "
                "place.");
    if (body.type != BodyType::fixed) {
      vector_row("Velocity", body.velocity, Vec2{}, "Of the centre of mass, in units a second.");
      degrees_row("Spin, °/s", body.angular_velocity, "Degrees a second. A file holds it in radians.");
    }
    if (body.type == BodyType::dynamic)
      note(fmt::format("Mass {:.4g}, inertia {:.4g}, {}", state.mass, state.inertia,
                       state.awake ? "awake" : "asleep"));
  }

  Document& document_;
  View& view_;
  Notices& notices_;

  std::vector<BodyId> offered_;
  BodyId shown_;
  std::vector<BodyId> edited_;
  bool edits_all_ = false;
  bool about_center_ = true;
  std::optional<std::string> typed_name_;
};

}  // namespace

std::unique_ptr<Feature> make_body_panel(Document& document, View& view, Notices& notices) {
  return std::make_unique<BodyPanel>(document, view, notices);
}

}  // namespace sat::ui::sandbox
