#include "ui/importing/paste_preview.hpp"

#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/dynamics/world.hpp"
#include "core/geometry/shape_parts.hpp"
#include "render/painters/world_painter.hpp"
#include "scenes/io/files.hpp"
#include "scenes/io/input_error.hpp"
#include "scenes/io/text.hpp"
#include "scenes/load/crossings.hpp"
#include "scenes/load/load.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::importing {
namespace {

// The preview is painted and listed anew in every frame, and is for checking by eye.
constexpr std::size_t most_previewed = 2000;
constexpr std::size_t most_listed = 40;
constexpr std::size_t most_quoted_lines = 200;
constexpr std::size_t most_quoted_bytes = 20'000;

render::Color preview_color(const render::Palette& palette, std::size_t index) {
  return index % 2 == 0 ? palette.body_a : palette.body_b;
}

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", with_commas(count), count == 1 ? one : many);
}

std::string preview_title(const BodyDef& body, std::size_t index) {
  return body.name.empty() ? fmt::format("Shape {}", index + 1) : body.name;
}

// As read, to the last digit: this is where the user checks them against the text.
void list_vertices(const Ring& ring) {
  const UseFace mono(Face::mono);
  for (std::size_t i = 0; i < std::min(ring.size(), most_listed); ++i)
    note(fmt::format("{:>2}  {}, {}", i, ring[i].x, ring[i].y));
  if (ring.size() > most_listed) note(fmt::format("    and {} more", ring.size() - most_listed));
}

void list_shape(const Shape& shape) {
  match(
      shape,
      [](const Polygon& polygon) {
        paragraph("A polygon of " + counted(polygon.vertices.size(), "vertex", "vertices") +
                  (polygon.holes.empty() ? "" : ", with " + counted(polygon.holes.size(), "hole", "holes")));
        list_vertices(polygon.vertices);
      },
      [](const Chain& chain) {
        paragraph("A chain of " + counted(chain.vertices.size(), "vertex", "vertices"));
        list_vertices(chain.vertices);
      },
      [](const Circle& circle) {
        paragraph(fmt::format("A circle of radius {} at ({}, {})", circle.radius, circle.center.x,
                              circle.center.y));
      },
      [](const Capsule& capsule) {
        paragraph(fmt::format("A capsule of radius {}", capsule.radius));
        list_vertices({capsule.a, capsule.b});
      },
      [](const Segment& segment) {
        paragraph("A segment");
        list_vertices({segment.a, segment.b});
      });
}

void show_numbered_lines(std::string_view text) {
  const UseFace mono(Face::mono);
  for (std::size_t line = 1; !text.empty() && line <= most_quoted_lines; ++line) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    note(fmt::format("{:>3}  {}", line, printable(text.substr(0, end))));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
}

}  // namespace

bool PastePreview::showing() const { return reading_ && shell_.taken_over_by(this); }

void PastePreview::contribute(Contributions& to) {
  to.actions.push_back({.label = "Open the pasted shapes",
                        .keys = "Return|Keypad Enter",
                        .run = [this] { open_as_scene(); },
                        .enabled = [this] { return showing() && reading_->error.empty(); }});
  to.actions.push_back({.label = "Paste other text into the preview",
                        .keys = "Ctrl+V",
                        .run =
                            [this] {
                              if (const char* text = ImGui::GetClipboardText()) show(text, "");
                            },
                        .enabled = [this] { return showing(); }});
  to.actions.push_back({.label = "Cancel a paste",
                        .keys = "Escape",
                        .run = [this] { close(); },
                        .enabled = [this] { return showing(); }});
}

bool PastePreview::paste(const std::string& text) {
  show(text, "");
  return true;
}

bool PastePreview::open_file(const std::string& path) {
  // A file on the command line opens at once, as a script would expect.
  const bool text = started_ && is_plain_file(path) && kind_of_source(path) == SourceKind::pasted;
  if (text) show(read_file(path, limits::pasted_bytes), path);
  return text;
}

void PastePreview::show(const std::string& text, const std::string& path) {
  Reading reading{path};
  const std::string name = path.empty() ? "Pasted text" : path.substr(path.rfind('/') + 1);
  bool says_y_axis = false;
  try {
    reading.text = decode_text(text.substr(0, most_quoted_bytes), name);
    LoadedScene loaded = load_text(text, name, reading.warnings);
    says_y_axis = loaded.kind != SourceKind::pasted;
    reading.scene = std::move(loaded.scene);
    warn_of_crossings(reading.scene, name, reading.warnings);
  } catch (const InputError& error) {
    reading.error = error.what();
  }
  for (const BodyDef& body : reading.scene.bodies)
    for (const ShapeDef& def : body.shapes)
      reading.bounds.include(bounds_of(transformed(def.shape, body.transform())));
  need_characters(reading.text);
  reading_ = std::move(reading);
  shell_.take_over(Takeover{.owner = this, .left = [this] { draw_panel(); }});
  if (says_y_axis) view_.camera.y_down = reading_->scene.y_axis == YAxis::down;
  if (!reading_->bounds.empty()) view_.frame(reading_->bounds.grown(0.1 * reading_->bounds.longest_side()));
  view_.redraw();
}

void PastePreview::update() {
  if (!showing()) reading_.reset();
}

void PastePreview::report(StateReport& state) const {
  if (showing())
    state["paste"] = {{"bodies", reading_->scene.bodies.size()}, {"refused", !reading_->error.empty()}};
}

void PastePreview::paint(render::DrawList& list) {
  if (!showing()) return;
  const std::vector<BodyDef>& bodies = reading_->scene.bodies;
  for (std::size_t i = 0; i < std::min(bodies.size(), most_previewed); ++i) {
    const render::Color color = preview_color(list.palette(), i);
    render::paint_body(list, bodies[i], color.faded(0.25F), {color, 2});
    if (i >= most_listed || bodies[i].shapes.empty()) continue;
    const Shape shape = transformed(bodies[i].shapes[0].shape, bodies[i].transform());
    const Vec2 middle = bounds_of(shape).center();
    list.label(middle, preview_title(bodies[i], i), {.color = color, .priority = 1, .plate = true});
    const Polygon* polygon = filled_outline(shape);  // whose numbers show its winding
    for (std::size_t v = 0; polygon != nullptr && v < std::min(polygon->vertices.size(), most_listed); ++v) {
      list.dot(polygon->vertices[v], 3, color);
      list.label(polygon->vertices[v], std::to_string(v),
                 {.color = color, .side = polygon->vertices[v] - middle});
    }
  }
}

void PastePreview::draw_panel() const {
  if (!reading_) return;
  if (!reading_->error.empty()) {
    heading("Nothing was read");
    paragraph(reading_->error, view_.palette().error);
    heading("The text");
    show_numbered_lines(reading_->text);
    return;
  }
  heading("What was understood");
  for (const std::string& warning : reading_->warnings) paragraph(warning, view_.palette().warning);
  const std::vector<BodyDef>& bodies = reading_->scene.bodies;
  for (std::size_t i = 0; i < std::min(bodies.size(), most_listed); ++i) {
    const BodyDef& body = bodies[i];
    ImGui::Separator();
    paragraph(preview_title(body, i), preview_color(view_.palette(), i));
    if (body.transform() != Transform{})
      note(
          fmt::format("At ({}, {}), turned by {:.6g} radians", body.position.x, body.position.y, body.angle));
    if (body.shapes.size() == 1) {
      list_shape(body.shapes[0].shape);
    } else {
      paragraph(counted(body.shapes.size(), "shape", "shapes"));
    }
  }
  if (bodies.size() > most_listed) note(fmt::format("And {} more", with_commas(bodies.size() - most_listed)));
  if (bodies.size() > most_previewed)
    note(fmt::format("The preview draws the first {}.", with_commas(most_previewed)));
}

void PastePreview::banner() {
  const bool read = reading_->error.empty();
  ImGui::TextUnformatted(
      read ? ("Preview of " + counted(reading_->scene.bodies.size(), "body", "bodies")).c_str()
           : "Correct the text, and paste it again");
  ImGui::SameLine(0, scaled(20));
  bool open = false;
  bool add = false;
  if (read) {
    ImGui::Checkbox("y points down", &view_.camera.y_down);
    name_item("y points down");
    tooltip("As on a screen. It turns the view over, and changes no number.");
    ImGui::SameLine(0, scaled(20));
    open = primary_button("Open as a new scene", "Enter");
    ImGui::SameLine();
    const bool editable = view_.source().editable();
    add = button("Add to this scene",
                 editable ? "Beside the bodies that are there" : "A capture cannot be edited", editable);
    ImGui::SameLine();
  }
  if (button("Cancel", "Esc")) close();
  if (open) open_as_scene();
  if (add) add_to_scene();
}

void PastePreview::open_as_scene() {
  // The preview stays until the scene is showing, since the user may decline to leave unsaved work.
  Scene scene = reading_->scene;
  scene.y_axis = view_.camera.y_down ? YAxis::down : YAxis::up;
  OpenOptions options{.source = reading_->path, .unsaved = reading_->path.empty()};
  if (!reading_->path.empty()) options.files = {reading_->path};
  options.then = [this] {
    if (view_.pair) shell_.show_tab(TabId::inspector);
  };
  files_.open_scene(std::move(scene), std::move(options));
}

void PastePreview::add_to_scene() {
  Change change{{}, 0, "Paste " + counted(reading_->scene.bodies.size(), "body", "bodies")};
  for (BodyDef& body : reading_->scene.bodies) change.edits.emplace_back(AddBody{std::move(body)});
  const bool y_down = view_.camera.y_down;
  close();
  view_.camera.y_down = y_down;
  document_.apply(std::move(change), [this](const std::vector<BodyId>& added) {
    view_.selection = added;
    if (added.size() == 2) view_.inspect(added[0], added[1]);
    Aabb bounds;
    for (const BodyId id : added)
      if (view_.world().contains(id)) bounds.include(view_.world().state(id).bounds);
    const Aabb visible = view_.camera.visible();
    const bool plain_to_see =
        visible.contains(bounds) && bounds.longest_side() > visible.longest_side() / 100;
    if (!bounds.empty() && !plain_to_see) view_.frame(bounds.grown(0.25 * bounds.longest_side()));
  });
}

void PastePreview::close() {
  shell_.end_takeover();
  reading_.reset();
}

}  // namespace sat::ui::importing
