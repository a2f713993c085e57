// Controls that look and act alike in every panel. Those that return bool say whether the value changed,
// or the button was pressed. Tests find each by its label (see name_item).
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/geometry/aabb.hpp"
#include "core/geometry/vec2.hpp"
#include "core/support/names.hpp"
#include "render/palette.hpp"

struct ImVec4;

namespace sat::ui {

ImVec4 to_imgui(render::Color color);
std::uint32_t to_packed(render::Color color);  // an ImU32

void heading(std::string_view text);  // of a group of controls
// A heading under a rule, which folds what follows it away. Returns whether it is open.
bool section(const char* title, bool open_at_first);
float text_width(std::string_view text);  // in the present face
// With line breaks put in. ImGui's own would also fall after a decimal point, and so misstate a number.
std::string wrapped(std::string_view text, float width);
void paragraph(std::string_view text);
void paragraph(std::string_view text, render::Color color);
void note(std::string_view text);     // a muted paragraph
void tooltip(std::string_view text);  // for the last item
void fact(std::string_view label, std::string_view value, std::string_view help = {});
// Continues the line if an item with this label fits on it. `gap` is in pixels, before ui_scale().
void same_line_if_room(std::string_view label, std::optional<double> gap = std::nullopt);

bool button(const char* label, std::string_view help = {}, bool enabled = true);
bool primary_button(const char* label, std::string_view help = {}, bool enabled = true);
bool toggle_button(const char* label, bool on, std::string_view help = {});

// A bold title over wrapped text, to be clicked. Tests find it by `name`.
bool titled_row(const std::string& name, const std::string& title, const std::string& text, bool selected,
                render::Color title_color);

enum class Icon : std::uint8_t { play, pause, step, step_back, play_back, restart, reset, close };
bool icon_button(const char* name, Icon icon, std::string_view help, bool enabled = true);

// One row each: the label, the control, and a button that resets it to `usual`. `help` is the tooltip.
struct SliderRange {
  double low = 0;
  double high = 1;
  bool logarithmic = false;
  const char* format = "%.3g";
};
bool slider_row(const char* label, double& value, double usual, SliderRange range, std::string_view help);
bool slider_row(const char* label, int& value, int usual, SliderRange range, std::string_view help);
bool check_row(const char* label, bool& value, bool usual, std::string_view help);
// Typed exactly, and changed on Enter or on leaving the field. Only a number within the range is taken.
bool number_row(const char* label, double& value, std::optional<double> usual, std::string_view help,
                double low = -max_coordinate, double high = max_coordinate);
bool degrees_row(const char* label, double& radians, std::string_view help);
bool vector_row(const char* label, Vec2& value, std::optional<Vec2> usual, std::string_view help);
bool bits_row(const char* label, std::uint32_t& value, std::uint32_t usual, std::string_view help);
bool choice_row(const char* label, std::size_t& index, std::size_t usual,
                std::span<const std::string_view> names, std::string_view help);
template <class Enum>
bool choice_row(const char* label, Enum& value, Enum usual, std::string_view help) {
  auto index = static_cast<std::size_t>(value);
  const bool changed = choice_row(label, index, static_cast<std::size_t>(usual), names_of(value), help);
  value = static_cast<Enum>(index);
  return changed;
}
// Changes `text` as it is typed, and returns whether Enter was pressed. `hint` shows while it is empty.
bool text_row(const char* label, std::string& text, const std::string& hint, std::string_view help);
// For a row of your own: between these, the next item has the right width. The second returns whether
// reset was pressed.
void begin_row(const char* label, std::string_view help);
bool end_row(const char* label, std::string_view help, bool can_reset);
// The bare controls of slider_row, one to an id, and of number_row.
bool slider_field(double& value, SliderRange range);
bool slider_field(int& value, SliderRange range);
bool number_field(const char* id, double& value, double low = -max_coordinate, double high = max_coordinate);

// The same for as long as one control is held, and never 0: a Change's gesture.
std::uint64_t control_gesture();

// Puts the last item's rectangle in --report-state's "items", so that a test can click it.
void name_item(std::string_view name);
void name_box(std::string_view name, const Aabb& pixels);

std::string with_commas(std::uint64_t count);  // "12,345"

}  // namespace sat::ui
