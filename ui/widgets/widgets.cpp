// Text and buttons. The labelled rows are in rows.cpp.
#include "ui/widgets/widgets.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <utility>

#include "scenes/io/line_breaks.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/widget_frame.hpp"

namespace sat::ui {
namespace {

struct WidgetFrame {
  render::Palette palette = render::dark_palette();
  bool recording = false;
  std::map<std::string, Aabb> items;
  double mouse_moved_at = 0;
  int tooltip_frame = -2;
  ImGuiID held_control = 0;
  std::uint64_t gesture = std::uint64_t{1} << 48U;  // clear of Document::new_gesture's
};

WidgetFrame& widget_frame() {
  static WidgetFrame frame;
  return frame;
}

void plain_text(std::string_view text) {
  need_characters(text);
  if (text.empty()) text = "";
  ImGui::TextUnformatted(text.data(), text.data() + text.size());
}

bool finish_button(bool pressed, std::string_view label, std::string_view help) {
  name_item(label);
  tooltip(help);
  return pressed;
}

// In a square from -1 to 1.
void draw_icon(Icon icon, ImVec2 center, float unit, ImU32 color) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float flip = icon == Icon::step_back || icon == Icon::play_back ? -1 : 1;
  const auto at = [&](float x, float y) {
    return ImVec2{center.x + x * flip * unit, center.y + y * flip * unit};
  };
  const auto bar = [&](float left, float right) {
    const float x = std::round(std::min(at(left, 0).x, at(right, 0).x));
    list.AddRectFilled({x, center.y - 0.9F * unit},
                       {x + std::round((right - left) * unit), center.y + 0.9F * unit}, color);
  };
  switch (icon) {
    case Icon::play:
    case Icon::play_back: list.AddTriangleFilled(at(-0.7F, -1), at(1, 0), at(-0.7F, 1), color); break;
    case Icon::pause:
      bar(-0.8F, -0.2F);
      bar(0.2F, 0.8F);
      break;
    case Icon::step:
    case Icon::step_back:
      list.AddTriangleFilled(at(-0.9F, -0.9F), at(0.45F, 0), at(-0.9F, 0.9F), color);
      bar(0.5F, 0.9F);
      break;
    case Icon::restart:
    case Icon::reset:
      list.PathArcTo(center, unit * 0.9F, -2.3F, 2.6F, 16);
      list.PathStroke(color, 0, unit * 0.28F);
      list.AddTriangleFilled(at(-1.15F, -1.15F), at(-0.15F, -0.2F), at(-1.15F, -0.15F), color);
      break;
    case Icon::close:
      list.AddLine(at(-0.8F, -0.8F), at(0.7F, 0.7F), color, unit * 0.28F);
      list.AddLine(at(0.7F, -0.8F), at(-0.8F, 0.7F), color, unit * 0.28F);
      break;
  }
}

}  // namespace

void begin_widget_frame(const render::Palette& palette, bool record_items) {
  WidgetFrame& frame = widget_frame();
  frame.palette = palette;
  frame.recording = record_items;
  frame.items.clear();
  const ImGuiIO& io = ImGui::GetIO();
  if (io.MouseDelta.x != 0 || io.MouseDelta.y != 0 || ImGui::IsAnyMouseDown())
    frame.mouse_moved_at = ImGui::GetTime();
  if (std::exchange(frame.held_control, ImGui::GetActiveID()) != frame.held_control ||
      frame.held_control == 0)
    ++frame.gesture;
}

const render::Palette& widget_palette() { return widget_frame().palette; }
const std::map<std::string, Aabb>& named_items() { return widget_frame().items; }

std::uint64_t control_gesture() {
  WidgetFrame& frame = widget_frame();
  // A control that is pressed in this very frame goes on with the same gesture in the next.
  if (const ImGuiID active = ImGui::GetActiveID(); active != 0) frame.held_control = active;
  return frame.gesture;
}

void name_item(std::string_view name) {
  if (!widget_frame().recording || !ImGui::IsItemVisible()) return;
  ImRect box(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
  box.ClipWithFull(ImGui::GetCurrentWindowRead()->ClipRect);
  name_box(name, {{box.Min.x, box.Min.y}, {box.Max.x, box.Max.y}});
}

void name_box(std::string_view name, const Aabb& pixels) {
  if (widget_frame().recording) widget_frame().items[std::string(name)] = pixels;
}

void heading(std::string_view text) {
  if (ImGui::GetCursorPosY() > ImGui::GetCursorStartPos().y + ImGui::GetScrollY() + 1)
    ImGui::Dummy({0, scaled(2)});
  const UseFace face(Face::bold);
  plain_text(text);
}

bool section(const char* title, bool open_at_first) {
  ImGui::Separator();
  need_characters(title);
  const UseFace bold(Face::bold);
  const bool is_open =
      ImGui::TreeNodeEx(title, ImGuiTreeNodeFlags_NoTreePushOnOpen | ImGuiTreeNodeFlags_SpanAvailWidth |
                                   (open_at_first ? ImGuiTreeNodeFlags_DefaultOpen : 0));
  name_item(title);
  return is_open;
}

float text_width(std::string_view text) {
  return ImGui::GetFont()
      ->CalcTextSizeA(ImGui::GetFontSize(), FLT_MAX, 0, text.data(), text.data() + text.size())
      .x;
}

std::string wrapped(std::string_view text, float width) {
  if (text.empty() || text_width(text) <= width) return std::string(text);
  return fmt::format(
      "{}",
      fmt::join(wrap_lines(text, width, [](std::string_view part) -> double { return text_width(part); }),
                "\n"));
}

void paragraph(std::string_view text) {
  plain_text(wrapped(text, ImGui::CalcWrapWidthForPos(ImGui::GetCursorScreenPos(), 0)));
}

void paragraph(std::string_view text, render::Color color) {
  ImGui::PushStyleColor(ImGuiCol_Text, to_packed(color));
  paragraph(text);
  ImGui::PopStyleColor();
}

void note(std::string_view text) { paragraph(text, widget_palette().muted); }

void tooltip(std::string_view text) {
  if (text.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsAnyMouseDown())
    return;
  WidgetFrame& frame = widget_frame();
  const bool showing = frame.tooltip_frame >= ImGui::GetFrameCount() - 1;
  if (!showing && ImGui::GetTime() - frame.mouse_moved_at < tooltip_delay_seconds) return;
  frame.tooltip_frame = ImGui::GetFrameCount();
  const UseFace face(Face::body);
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {scaled(9), scaled(6)});
  ImGui::PushStyleColor(ImGuiCol_Text, to_packed(frame.palette.text));
  ImGui::BeginTooltip();
  plain_text(wrapped(text, scaled(320)));
  ImGui::EndTooltip();
  ImGui::PopStyleColor();
  ImGui::PopStyleVar(2);
}

void same_line_if_room(std::string_view label, std::optional<double> gap) {
  const ImGuiStyle& style = ImGui::GetStyle();
  const float width =
      ImGui::CalcTextSize(label.data(), label.data() + label.size(), true).x + 2 * style.FramePadding.x;
  const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
  const float spacing = gap ? scaled(*gap) : style.ItemSpacing.x;
  if (ImGui::GetItemRectMax().x + spacing + width <= right) ImGui::SameLine(0, spacing);
}

bool button(const char* label, std::string_view help, bool enabled) {
  need_characters(label);
  ImGui::BeginDisabled(!enabled);
  const bool pressed = ImGui::Button(label);
  ImGui::EndDisabled();
  return finish_button(pressed, label, help);
}

bool primary_button(const char* label, std::string_view help, bool enabled) {
  if (!enabled) return button(label, help, false);  // dimmed, its colours could not be read
  const render::Palette& palette = widget_palette();
  ImGui::PushStyleColor(ImGuiCol_Button, to_packed(palette.accent));
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, to_packed(render::mix(palette.accent, palette.text, 0.25)));
  ImGui::PushStyleColor(ImGuiCol_Text, to_packed(palette.background));
  const bool pressed = button(label, help, enabled);
  ImGui::PopStyleColor(3);
  return pressed;
}

bool toggle_button(const char* label, bool on, std::string_view help) {
  ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetColorU32(on ? ImGuiCol_ButtonActive : ImGuiCol_Button));
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                        ImGui::GetColorU32(on ? ImGuiCol_ButtonActive : ImGuiCol_ButtonHovered));
  const bool pressed = button(label, help);
  ImGui::PopStyleColor(2);
  return pressed;
}

bool titled_row(const std::string& name, const std::string& title, const std::string& text, bool selected,
                render::Color title_color) {
  const float padding = scaled(4);
  const float width = ImGui::GetContentRegionAvail().x - 2 * padding;
  const float title_height = ImGui::GetTextLineHeight() + scaled(2);
  const std::string lines = wrapped(text, width);
  const float text_height = ImGui::CalcTextSize(lines.c_str()).y;
  const ImVec2 corner = ImGui::GetCursorScreenPos();

  const bool clicked =
      ImGui::Selectable(("##" + name).c_str(), selected, 0, {0, title_height + text_height + padding});
  name_item(name);
  if (!ImGui::IsItemVisible()) return clicked;
  need_characters(text);
  ImDrawList* const canvas = ImGui::GetWindowDrawList();
  const float left = corner.x + padding;
  const float top = corner.y + padding / 2;
  canvas->AddText({left, top + title_height}, ImGui::GetColorU32(ImGuiCol_Text), lines.c_str());
  const UseFace bold(Face::bold);
  canvas->AddText({left, top}, to_packed(title_color), title.c_str());
  return clicked;
}

bool icon_button(const char* name, Icon icon, std::string_view help, bool enabled) {
  const bool slight = icon == Icon::reset || icon == Icon::close;
  const float height = ImGui::GetFrameHeight();
  ImGui::PushID(name);
  ImGui::BeginDisabled(!enabled);
  ImGui::PushStyleColor(ImGuiCol_Button, slight ? 0 : ImGui::GetColorU32(ImGuiCol_Button));
  const bool pressed = ImGui::Button("##icon", {slight ? height : std::round(height * 1.35F), height});
  ImGui::PopStyleColor();
  const ImRect box(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
  draw_icon(icon, box.GetCenter(), height * (slight ? 0.22F : 0.26F),
            ImGui::GetColorU32(ImGuiCol_Text, enabled ? 1 : 0.5F));
  ImGui::EndDisabled();
  ImGui::PopID();
  return finish_button(pressed, name, help);
}

std::string with_commas(std::uint64_t count) {
  std::string digits = std::to_string(count);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

}  // namespace sat::ui
