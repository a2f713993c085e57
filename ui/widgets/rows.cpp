// Labelled controls, one a row.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "scenes/io/text.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/imgui_compat.hpp"
#include "ui/widgets/widget_frame.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui {
namespace {

// Leaves the cursor at the start of the column of controls.
void row_label(std::string_view label, std::string_view help, double widest = 130) {
  label = label.substr(0, label.find("##"));
  need_characters(label);
  const float column =
      ImGui::GetCursorPosX() + std::min(ImGui::GetContentRegionAvail().x * 0.38F, scaled(widest));
  ImGui::TextColored(to_imgui(render::mix(widget_palette().muted, widget_palette().text, 0.45)), "%.*s",
                     static_cast<int>(label.size()), label.data());
  tooltip(help);
  ImGui::SameLine();
  ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), column));
}

template <class T>
bool finish_row(const char* label, std::string_view help, bool changed, T& value,
                const std::optional<T>& usual) {
  if (!usual) {
    name_item(label);
    tooltip(help);
    ImGui::PopID();
    return changed;
  }
  if (!end_row(label, help, value != *usual)) return changed;
  value = *usual;
  return true;
}

// Shades the slider up to its value, since a thin grab leaves the number legible.
template <class Draw>
bool filled_slider(double value, const SliderRange& range, Draw draw) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = ImGui::CalcItemWidth();
  const double share = range.logarithmic && range.low > 0 ? std::log(std::max(value, range.low) / range.low) /
                                                                std::log(range.high / range.low)
                                                          : (value - range.low) / (range.high - range.low);
  const bool plain = range.logarithmic && range.low <= 0;
  const auto filled = static_cast<float>(share > 0 ? std::min(share, 1.0) : 0) * width;
  const float bottom = corner.y + ImGui::GetFrameHeight();
  const float rounding = ImGui::GetStyle().FrameRounding;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(corner, {corner.x + width, bottom}, ImGui::GetColorU32(ImGuiCol_FrameBg), rounding);
  if (!plain) {
    list.AddRectFilled(corner, {corner.x + std::max(filled, 2 * rounding), bottom},
                       ImGui::GetColorU32(ImGuiCol_SliderGrab, 0.6F), rounding);
  }
  ImGui::PushStyleColor(ImGuiCol_FrameBg, 0);
  ImGui::PushStyleColor(ImGuiCol_FrameBgHovered, to_packed(widget_palette().text.faded(0.05)));
  ImGui::PushStyleColor(ImGuiCol_FrameBgActive, to_packed(widget_palette().text.faded(0.05)));
  ImGui::PushStyleColor(ImGuiCol_SliderGrab, plain ? ImGui::GetColorU32(ImGuiCol_SliderGrab) : 0);
  ImGui::PushStyleColor(ImGuiCol_SliderGrabActive, plain ? ImGui::GetColorU32(ImGuiCol_SliderGrab) : 0);
  const bool changed = draw();
  ImGui::PopStyleColor(5);
  return changed;
}

bool is_being_typed_in() { return ImGui::TempInputIsActive(ImGui::GetID("##value")); }

// ImGui's logarithmic sliders cannot tell values below the format's precision from zero, so this one slides
// over the exponent, and shows the value in place of it.
bool exponent_slider(double& value, const SliderRange& range) {
  const double low = std::log10(range.low);
  const double high = std::log10(range.high);
  double exponent = std::log10(std::max(value, range.low));
  std::array<char, 64> shown{};
  ImFormatString(shown.data(), shown.size(), range.format, value);
  std::string format;
  for (const char character : std::string_view(shown.data()))
    format.append(character == '%' ? 2 : 1, character);
  if (!ImGui::SliderScalar("##value", ImGuiDataType_Double, &exponent, &low, &high, format.c_str(),
                           ImGuiSliderFlags_NoRoundToFormat))
    return false;
  const double rounded = parse_number(fmt::format("{:.2g}", std::pow(10.0, exponent))).value_or(value);
  return std::exchange(value, std::clamp(rounded, range.low, range.high)) != value;
}

}  // namespace

void fact(std::string_view label, std::string_view value, std::string_view help) {
  row_label(label, help);
  paragraph(value);
  tooltip(help);
}

void begin_row(const char* label, std::string_view help) {
  ImGui::PushID(label);
  ImGui::AlignTextToFramePadding();
  row_label(label, help);
  ImGui::SetNextItemWidth(
      std::max(ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() - scaled(2), scaled(30)));
}

bool end_row(const char* label, std::string_view help, bool can_reset) {
  name_item(label);
  tooltip(help);
  ImGui::SameLine(0, 0);
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                       std::max(ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight(), 0.0F));
  const bool reset = icon_button(fmt::format("Reset {}", label).c_str(), Icon::reset, "Reset", can_reset);
  ImGui::PopID();
  return reset;
}

bool slider_field(double& value, SliderRange range) {
  return filled_slider(value, range, [&] {
    // Ctrl+click types a number, which must be the value itself and not its exponent.
    const bool typing =
        is_being_typed_in() || (ImGui::GetIO().KeyCtrl && ImGui::GetActiveID() != ImGui::GetID("##value"));
    if (range.logarithmic && range.low > 0 && !typing) return exponent_slider(value, range);
    double moved = value;
    const bool edited = ImGui::SliderScalar(
        "##value", ImGuiDataType_Double, &moved, &range.low, &range.high, range.format,
        ImGuiSliderFlags_AlwaysClamp | (range.logarithmic ? ImGuiSliderFlags_Logarithmic : 0));
    if (edited && std::isfinite(moved)) value = moved;
    return edited;
  });
}

bool slider_field(int& value, SliderRange range) {
  const char* format =
      std::string_view(range.format).find("%d") == std::string_view::npos ? "%d" : range.format;
  return filled_slider(value, range, [&] {
    return ImGui::SliderInt(
        "##value", &value, static_cast<int>(range.low), static_cast<int>(range.high), format,
        ImGuiSliderFlags_AlwaysClamp | (range.logarithmic ? ImGuiSliderFlags_Logarithmic : 0));
  });
}

bool slider_row(const char* label, double& value, double usual, SliderRange range, std::string_view help) {
  begin_row(label, help);
  return finish_row<double>(label, help, slider_field(value, range), value, usual);
}

bool slider_row(const char* label, int& value, int usual, SliderRange range, std::string_view help) {
  begin_row(label, help);
  return finish_row<int>(label, help, slider_field(value, range), value, usual);
}

bool check_row(const char* label, bool& value, bool usual, std::string_view help) {
  begin_row(label, help);
  const bool changed = ImGui::Checkbox("##value", &value);
  return finish_row<bool>(label, help, changed, value, usual);
}

bool text_row(const char* label, std::string& text, const std::string& hint, std::string_view help) {
  ImGui::PushID(label);
  ImGui::AlignTextToFramePadding();
  row_label(label, help, 76);  // text needs more room than a number
  need_characters(text + hint);
  ImGui::SetNextItemWidth(-1);
  // The flag that reports Enter would hold back the text until then.
  ImGui::InputTextWithHint("##value", hint.c_str(), &text);
  const bool entered = ImGui::IsItemDeactivated() && imgui::enter_pressed();
  return finish_row<std::string>(label, help, entered, text, std::nullopt);
}

bool number_field(const char* id, double& value, double low, double high) {
  // Short to read, but every digit to edit: leaving the field as it is must not round the value.
  const ImGuiID field = ImGui::GetID(id);
  static std::string typed;
  static ImGuiID typed_in = 0;
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const bool exact = ImGui::GetActiveID() == field || ImGui::GetIO().WantTextInput ||
                     (ImGui::IsMouseClicked(ImGuiMouseButton_Left) &&
                      ImGui::IsMouseHoveringRect(
                          corner, {corner.x + ImGui::CalcItemWidth(), corner.y + ImGui::GetFrameHeight()}));
  const std::string before = exact ? fmt::format("{}", value) : fmt::format("{:.7g}", value);
  std::string text = before;
  const bool editing = ImGui::GetActiveID() == field && typed_in == field;
  const auto acceptable = [&](std::optional<double> number) {
    return number && *number >= low && *number <= high;
  };
  const bool wrong = editing && !acceptable(parse_number(trimmed(typed)));
  ImGui::PushStyleColor(ImGuiCol_Text,
                        wrong ? to_packed(widget_palette().error) : ImGui::GetColorU32(ImGuiCol_Text));
  if (ImGui::InputText(id, &text, ImGuiInputTextFlags_AutoSelectAll)) {
    typed = text;
    typed_in = field;
  }
  ImGui::PopStyleColor();
  if (wrong) ImGui::SetTooltip("Type a number from %g to %g.", low, high);
  if (typed_in != field || ImGui::IsItemActive()) return false;
  typed_in = 0;
  const std::optional<double> number = parse_number(trimmed(typed));
  if (imgui::escape_pressed() || !acceptable(number)) return false;
  return std::exchange(value, *number) != value;
}

bool number_row(const char* label, double& value, std::optional<double> usual, std::string_view help,
                double low, double high) {
  begin_row(label, help);
  const bool changed = number_field("##value", value, low, high);
  return finish_row(label, help, changed, value, usual);
}

bool degrees_row(const char* label, double& radians, std::string_view help) {
  // To 13 digits, so that a right angle is not edited as 90.00000000000001.
  double degrees = parse_number(fmt::format("{:.13g}", radians * 180 / pi)).value_or(0);
  if (!number_row(label, degrees, 0.0, help)) return false;
  radians = degrees * pi / 180;
  return true;
}

bool vector_row(const char* label, Vec2& value, std::optional<Vec2> usual, std::string_view help) {
  begin_row(label, help);
  const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
  const float half = (ImGui::CalcItemWidth() - gap) / 2;
  ImGui::BeginGroup();
  ImGui::SetNextItemWidth(half);
  bool changed = number_field("##x", value.x);
  name_item(fmt::format("{} x", label));
  ImGui::SameLine(0, gap);
  ImGui::SetNextItemWidth(half);
  changed |= number_field("##y", value.y);
  name_item(fmt::format("{} y", label));
  ImGui::EndGroup();
  return finish_row(label, help, changed, value, usual);
}

bool bits_row(const char* label, std::uint32_t& value, std::uint32_t usual, std::string_view help) {
  begin_row(label, help);
  bool changed = false;
  const std::string shown =
      value == UINT32_MAX ? "all" : (value == 0 ? "none" : fmt::format("{} (0x{:X})", value, value));
  if (ImGui::BeginCombo("##value", shown.c_str(), ImGuiComboFlags_HeightLarge)) {
    const std::uint32_t before = value;
    for (unsigned bit = 0; bit < 32; ++bit) {
      if (bit % 8 != 0) ImGui::SameLine(0, scaled(3));
      if (toggle_button(fmt::format("{:02}", bit).c_str(), (value >> bit & 1U) != 0,
                        fmt::format("Bit {}: {}", bit, 1U << bit)))
        value ^= 1U << bit;
    }
    if (button("All")) value = UINT32_MAX;
    ImGui::SameLine();
    if (button("None")) value = 0;
    changed = value != before;
    ImGui::EndCombo();
  }
  return finish_row<std::uint32_t>(label, help, changed, value, usual);
}

bool choice_row(const char* label, std::size_t& index, std::size_t usual,
                std::span<const std::string_view> names, std::string_view help) {
  begin_row(label, help);
  const std::size_t before = index;
  const std::string shown(index < names.size() ? names[index] : "");
  if (ImGui::BeginCombo("##value", shown.c_str(), ImGuiComboFlags_HeightLarge)) {
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (ImGui::Selectable(std::string(names[i]).c_str(), i == before)) index = i;
      name_item(names[i]);
    }
    ImGui::EndCombo();
  }
  return finish_row<std::size_t>(label, help, index != before, index, usual);
}

}  // namespace sat::ui
