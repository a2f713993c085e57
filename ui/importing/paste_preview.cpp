#include "ui/importing/paste_preview.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <utility>

#include "core/dynamics/world.hpp"
#include "core/geometry/shape_parts.hpp"
#include "render/painters/world_painter.hpp"
#include "scenes/import/paste/paste.hpp"
#include "scenes/io/files.hpp"
#include "scenes/io/input_error.hpp"
#include "scenes/io/text.hpp"
#include "scenes/load/crossings.hpp"
#include "scenes/load/load.hpp"
#include "ui/importing/reading_rows.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::importing {
namespace {

// The preview is painted anew in every frame, and is for checking by eye.
constexpr std::size_t most_previewed = 2000;

// None is that of a warning or an error.
render::Color preview_color(const render::Palette& palette, std::size_t body) {
  const std::array colors{palette.body_a, palette.body_b, palette.gap, palette.overlap, palette.mtv};
  return colors[body % colors.size()];
}

std::string preview_title(const BodyDef& body, std::size_t index) {
  return body.name.empty() ? fmt::format("Shape {}", index + 1) : body.name;
}

bool is_missed(const paste::NumberUse& number) { return number.kind == paste::NumberUse::Kind::missed; }

}  // namespace

bool PastePreview::showing() const { return preview_ && shell_.taken_over_by(this); }

void PastePreview::contribute(Contributions& to) {
  to.topic = Topic::previews;
  to.actions.push_back({.label = "Open the pasted shapes",
                        .keys = "Return|Keypad Enter",
                        .run = [this] { open_as_scene(); },
                        .enabled = [this] { return showing() && preview_->error.empty(); }});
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

void PastePreview::read(Preview& preview, const std::string& bytes) {
  preview.text = TintedText(decode_text(bytes, preview.name));
  const std::string& text = preview.text.text();
  // The loader sees through a Markdown fence, and holds a .json file to that syntax.
  if (kind_of_text(text, preview.name) != SourceKind::pasted || text.starts_with("```") ||
      ending_of(preview.name).ends_with("json")) {
    LoadedScene loaded = load_text(bytes, preview.name, preview.warnings);
    if (loaded.kind != SourceKind::pasted) {
      preview.scene = std::move(loaded.scene);
      view_.camera.y_down = preview.scene.y_axis == YAxis::down;
      return;
    }
    preview.warnings.clear();
  }
  preview.reading = paste::interpret(text, preview.name, preview.warnings);
  preview.missed = static_cast<std::size_t>(std::ranges::count_if(preview.reading.numbers, is_missed));
  if (preview.reading.y_axis == YAxis::down) view_.camera.y_down = true;
}

void PastePreview::show(const std::string& text, const std::string& path) {
  Preview preview{path, path.empty() ? "Pasted text" : file_name_of(path)};
  try {
    read(preview, text);
  } catch (const InputError& error) {
    preview.error = error.what();
  }
  preview_ = std::move(preview);
  follow_reading();
  shell_.take_over(Takeover{.owner = this,
                            .left = [this] { draw_text(); },
                            .right = [this] { draw_shapes(); },
                            .left_width = 420,
                            .right_width = 290});
  frame_bodies();
}

void PastePreview::follow_reading() {
  Preview& preview = *preview_;
  if (!preview.reading.figures.empty()) preview.scene = preview.reading.scene();
  preview.first_bodies = preview.reading.first_bodies();
  preview.crossings.clear();
  warn_of_crossings(preview.scene, preview.name, preview.crossings).finish();
  preview.bounds = {};
  for (const BodyDef& body : preview.scene.bodies)
    for (const ShapeDef& def : body.shapes)
      preview.bounds.include(bounds_of(transformed(def.shape, body.transform())));
  view_.redraw();
}

void PastePreview::frame_bodies() {
  const Aabb& bounds = preview_->bounds;
  // A lone point has no size to go by.
  if (!bounds.empty()) view_.frame(bounds.grown(bounds.longest_side() > 0 ? 0.1 * bounds.longest_side() : 1));
}

std::size_t PastePreview::body_of(const paste::NumberUse& number) const {
  return preview_->first_bodies[number.figure] + preview_->reading.body_within_figure(number);
}

void PastePreview::update() {
  if (!showing()) preview_.reset();
}

void PastePreview::report(StateReport& state) const {
  if (!showing()) return;
  const Aabb& bounds = preview_->bounds;
  state["paste"] = {{"bodies", preview_->scene.bodies.size()},
                    {"refused", !preview_->error.empty()},
                    {"missed", preview_->missed},
                    {"min", {bounds.min.x, bounds.min.y}},
                    {"max", {bounds.max.x, bounds.max.y}}};
}

void PastePreview::paint(render::DrawList& list) {
  if (!showing()) return;
  const std::vector<BodyDef>& bodies = preview_->scene.bodies;
  for (std::size_t i = 0; i < std::min(bodies.size(), most_previewed); ++i) {
    const render::Color color = preview_color(list.palette(), i);
    render::paint_body(list, bodies[i], color.faded(0.25F), {color, preview_->hovered == i ? 4.0F : 2.0F});
    if (i >= most_listed || bodies[i].shapes.empty()) continue;
    const Shape shape = transformed(bodies[i].shapes[0].shape, bodies[i].transform());
    const Vec2 middle = bounds_of(shape).center();
    const bool point = bounds_of(shape).longest_side() == 0;
    if (point) list.dot(middle, preview_->hovered == i ? 7 : 4.5F, color);
    list.label(middle, preview_title(bodies[i], i),
               {.color = color, .side = point ? Vec2{1, 1} : Vec2{}, .priority = 1, .plate = true});
    const Polygon* polygon = filled_outline(shape);  // whose numbers show its winding
    for (std::size_t v = 0; polygon != nullptr && v < std::min(polygon->vertices.size(), most_listed); ++v) {
      list.dot(polygon->vertices[v], 3, color);
      list.label(polygon->vertices[v], std::to_string(v),
                 {.color = color, .side = polygon->vertices[v] - middle});
    }
  }
}

void PastePreview::draw_text() {
  if (!preview_) return;
  Preview& preview = *preview_;
  const std::vector<paste::NumberUse>& numbers = preview.reading.numbers;
  heading("The text");
  if (!numbers.empty()) note("Numbers have their shape's colour, or are struck out.");
  if (preview.missed > 0) {
    ImGui::AlignTextToFramePadding();
    paragraph(counted(preview.missed, "unused number looks", "unused numbers look") + " like geometry",
              view_.palette().error);
    same_line_if_room("Next");
    if (button("Next", "Scrolls to the next line that has one")) show_next_missed();
  }
  const paste::NumberUse* number = preview.text.draw(
      numbers, view_.palette(),
      [this](const paste::NumberUse& used) { return preview_color(view_.palette(), body_of(used)); });
  const bool used = number != nullptr && number->kind == paste::NumberUse::Kind::used;
  const std::optional<std::size_t> hovered = used ? std::optional(body_of(*number)) : std::nullopt;
  if (std::exchange(preview.hovered, hovered) != hovered) view_.redraw();
  if (number == nullptr) return;
  tooltip(used                 ? "In " + preview_title(preview.scene.bodies[*hovered], *hovered)
          : is_missed(*number) ? "In no shape, though it looks like geometry"
                               : "In no shape");
  if (used && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
    preview.first_listed = number->figure / most_listed * most_listed;
    preview.wanted = number->figure;
  }
}

void PastePreview::show_next_missed() {
  Preview& preview = *preview_;
  const std::vector<paste::NumberUse>& numbers = preview.reading.numbers;
  auto next = std::ranges::find_if(numbers, [&preview](const paste::NumberUse& number) {
    return is_missed(number) && number.span.begin >= preview.missed_from;
  });
  if (next == numbers.end()) next = std::ranges::find_if(numbers, is_missed);
  preview.text.scroll_to(next->span.begin);
  preview.missed_from = preview.text.text().find('\n', next->span.begin);
}

void PastePreview::draw_shapes() {
  if (!preview_) return;
  Preview& preview = *preview_;
  heading(preview.error.empty() ? "Preview of " + counted(preview.scene.bodies.size(), "body", "bodies")
                                : "Nothing was read");
  if (!preview.error.empty()) paragraph(preview.error, view_.palette().error);
  if (const std::size_t count = preview.warnings.size() + preview.crossings.size();
      count > 0 && section("Warnings", true))
    for (const Warnings* warnings : {&preview.warnings, &preview.crossings})
      for (const std::string_view warning : *warnings)
        paragraph(warning.substr(warning.starts_with(preview.name + ": ") ? preview.name.size() + 2 : 0),
                  view_.palette().warning);

  // A scene or a level has bodies, and no figures.
  const std::size_t count =
      preview.first_bodies.empty() ? preview.scene.bodies.size() : preview.first_bodies.size();
  const std::size_t end = std::min(count, preview.first_listed + most_listed);
  for (std::size_t i = preview.first_listed; i < end; ++i) draw_figure(i);
  if (count <= most_listed) return;
  ImGui::Separator();
  if (button("Earlier", "", preview.first_listed > 0)) preview.wanted = preview.first_listed -= most_listed;
  ImGui::SameLine();
  if (button("Later", "", end < count)) preview.wanted = preview.first_listed = end;
  note(fmt::format("{} in all. Click a number in the text to come to its shape.", with_commas(count)));
  if (preview.scene.bodies.size() > most_previewed)
    note(fmt::format("The preview draws the first {}.", with_commas(most_previewed)));
}

void PastePreview::draw_figure(std::size_t index) {
  constexpr std::size_t most_points = 8;
  Preview& preview = *preview_;
  paste::Figure* figure = preview.first_bodies.empty() ? nullptr : &preview.reading.figures[index];
  const std::size_t first = figure != nullptr ? preview.first_bodies[index] : index;
  const std::size_t count = figure != nullptr ? figure->body_count() : 1;
  ImGui::Separator();
  if (preview.wanted == index) {
    ImGui::SetScrollHereY(0);
    preview.wanted.reset();
  }
  for (std::size_t i = first; i < first + std::min(count, most_points); ++i) {
    paragraph(preview_title(preview.scene.bodies[i], i), preview_color(view_.palette(), i));
    list_body(preview.scene.bodies[i]);
  }
  if (count > most_points) note(fmt::format("And {} more", with_commas(count - most_points)));
  if (figure == nullptr) return;
  if (!figure->convention.empty()) note("Read as " + figure->convention);
  ImGui::PushID(static_cast<int>(index));
  if (reading_switches(*figure, index)) {
    follow_reading();
    if (!view_.camera.visible().contains(preview.bounds)) frame_bodies();
  }
  ImGui::PopID();
}

void PastePreview::banner() {
  const bool read = preview_->error.empty();
  if (!read) {
    ImGui::TextUnformatted("Correct the text, and paste it again");
    same_line_if_room("Cancel", 20);
  }
  bool open = false;
  bool add = false;
  if (read) {
    ImGui::Checkbox("y points down", &view_.camera.y_down);
    name_item("y points down");
    tooltip("As on a screen. It turns the view over, and changes no number.");
    same_line_if_room("Open as a new scene", 20);
    open = primary_button("Open as a new scene", "Enter");
    same_line_if_room("Add to this scene");
    const bool editable = view_.source().editable();
    add = button("Add to this scene",
                 editable ? "Beside the bodies that are there" : "A capture cannot be edited", editable);
    same_line_if_room("Cancel");
  }
  if (button("Cancel", "Esc")) close();
  if (open) open_as_scene();
  if (add) add_to_scene();
}

void PastePreview::open_as_scene() {
  // The preview stays until the scene is showing, since the user may decline to leave unsaved work.
  Scene scene = preview_->scene;
  scene.y_axis = view_.camera.y_down ? YAxis::down : YAxis::up;
  OpenOptions options{.source = preview_->path, .unsaved = preview_->path.empty()};
  if (!preview_->path.empty()) options.files = {preview_->path};
  options.then = [this] {
    if (view_.pair) shell_.show_tab(TabId::inspector);
  };
  files_.open_scene(std::move(scene), std::move(options));
}

void PastePreview::add_to_scene() {
  Change change{{}, 0, "Paste " + counted(preview_->scene.bodies.size(), "body", "bodies")};
  for (BodyDef& body : preview_->scene.bodies) change.edits.emplace_back(AddBody{std::move(body)});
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
  preview_.reset();
}

}  // namespace sat::ui::importing
