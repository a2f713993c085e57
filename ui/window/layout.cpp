// The areas, their tabs and the splitters between them.
#include <algorithm>

#include "ui/window/drawing.hpp"

namespace sat::ui {
namespace {

constexpr double narrowest_panel = 200;  // a row's label, its control and its reset button
constexpr double lowest_panel = 60;      // the smallest plot

ImVec2 panel_padding() { return {scaled(10), scaled(8)}; }
float tab_height() { return std::round(ImGui::GetFrameHeight() + scaled(6)); }
float row_height() { return std::round(ImGui::GetFrameHeight() + scaled(12)); }

void rule(const render::Palette& palette, ImVec2 from, ImVec2 to) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRectFullScreen();
  list.AddLine(from, to, to_packed(render::mix(palette.panel, palette.text, 0.12)));
  list.PopClipRect();
}

bool tab_button(const render::Palette& palette, TabId tab, const std::string& text, bool chosen,
                float padding) {
  const std::string title(name_of(tab));
  const ImVec2 size = ImGui::CalcTextSize(text.c_str());
  const bool pressed = ImGui::InvisibleButton(title.c_str(), {size.x + 2 * padding, tab_height()});
  name_item("tab " + title);
  const ImRect box(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddText({std::round(box.Min.x + padding), std::round(box.GetCenter().y - size.y / 2)},
               to_packed(chosen || ImGui::IsItemHovered() ? palette.text : palette.muted), text.c_str());
  if (chosen)
    list.AddRectFilled({box.Min.x + padding - 2, box.Max.y - scaled(2)}, {box.Max.x - padding + 2, box.Max.y},
                       to_packed(palette.accent));
  return pressed;
}

struct TabTitles {
  std::vector<std::pair<const Tab*, std::string>> tabs;
  float text_width = 0;

  TabTitles(const Shell& shell, Area area) {
    for (const Tab& tab : shell.tabs()) {
      if (area_of(tab.id) != area || !tab.is_there()) continue;
      const std::string badge = tab.badge ? tab.badge() : "";
      tabs.emplace_back(&tab, std::string(name_of(tab.id)) + (badge.empty() ? "" : " " + badge));
      text_width += ImGui::CalcTextSize(tabs.back().second.c_str()).x;
    }
  }

  float width_with(float padding) const {
    return text_width + 2 * padding * static_cast<float>(tabs.size()) + scaled(6);
  }
};

// Returns the tab to show. Tabs draw closer before they wrap to another line.
const Tab* draw_tab_strip(Shell& shell, const render::Palette& palette, Area area, float kept_free = 0) {
  const auto [tabs, text_width] = TabTitles(shell, area);
  if (tabs.empty()) return nullptr;
  const float room = ImGui::GetWindowWidth() - kept_free - scaled(6);
  const float padding =
      std::clamp(std::floor((room - text_width) / static_cast<float>(2 * tabs.size())), scaled(3), scaled(9));
  const Tab* shown = nullptr;
  ImVec2 at{scaled(3), ImGui::GetCursorPosY()};
  for (const auto& [tab, text] : tabs) {
    const float width = ImGui::CalcTextSize(text.c_str()).x + 2 * padding;
    if (at.x + width > room + scaled(4)) at = {scaled(3), at.y + tab_height()};
    ImGui::SetCursorPos(at);
    at.x += width;
    const bool chosen = shell.tab_showing(tab->id);
    if (chosen) shown = tab;
    if (!tab_button(palette, tab->id, text, chosen, padding)) continue;
    shell.show_tab(tab->id);
    if (chosen && area == Area::bottom) shell.bottom_folded = true;
  }
  ImGui::SetCursorPos({0, at.y + tab_height()});
  const ImVec2 start = ImGui::GetCursorScreenPos();
  rule(palette, start, {start.x + ImGui::GetWindowWidth() - 1, start.y});
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() + 1);
  return shown;
}

void draw_panel(Notices& notices, const char* id, const Callback& draw) {
  if (ImGui::GetContentRegionAvail().y < 4) return;
  if (imgui::begin_padded_child(id, {0, 0})) {
    const Callback kept = draw;  // it may end the takeover that owns it
    attempt_drawing(notices, [&] { kept(); });
  }
  ImGui::EndChild();
}

void draw_area(Workbench& bench, const char* id, const ImRect& box, Area area, const Callback& taken_over) {
  begin_region(id, box, {0, 0});
  if (taken_over) {
    draw_panel(bench.notices, "takeover", taken_over);
  } else if (const Tab* tab = draw_tab_strip(bench.shell, bench.view.palette(), area)) {
    draw_panel(bench.notices, std::string(name_of(tab->id)).c_str(), tab->draw);
  }
  if (area == Area::left) rule(bench.view.palette(), {box.Max.x - 1, box.Min.y}, {box.Max.x - 1, box.Max.y});
  if (area == Area::right) rule(bench.view.palette(), box.Min, {box.Min.x, box.Max.y});
  if (area == Area::bottom) rule(bench.view.palette(), box.Min, {box.Max.x - 1, box.Min.y});
  ImGui::End();
}

// The tuning strip shares the row of the bottom tabs, or has one above it.
class BottomArea {
 public:
  BottomArea(const Workbench& bench, float width)
      : has_tabs_(!bench.preferences.presentation || !bench.shell.bottom_folded) {
    const TabTitles titles(bench.shell, Area::bottom);
    const float beside = width - titles.width_with(scaled(4));
    if (has_tabs_ && beside >= scaled(420))
      strip_width_ =
          std::clamp(width - titles.width_with(scaled(9)), std::min(beside, scaled(470)), scaled(810));
  }

  float heading_height() const { return (has_tabs_ && strip_width_ == 0 ? 2.0F : 1.0F) * tab_height() + 1; }

  void draw(Workbench& bench, const ImRect& box) const {
    begin_region("bottom", box, {0, 0});
    ImGui::SetCursorPos({strip_width_ > 0 ? box.GetWidth() - strip_width_ : panel_padding().x, scaled(4)});
    for (const auto& feature : bench.features.all())
      attempt_drawing(bench.notices, [&] { feature->tuning_strip(); });
    ImGui::NewLine();
    ImGui::SetCursorPosY(heading_height() - 1 - tab_height());
    if (const Tab* tab = has_tabs_
                             ? draw_tab_strip(bench.shell, bench.view.palette(), Area::bottom, strip_width_)
                             : nullptr)
      draw_panel(bench.notices, std::string(name_of(tab->id)).c_str(), tab->draw);
    ImGui::Dummy({});  // ImGui 1.92 wants an item after each move of the cursor
    rule(bench.view.palette(), box.Min, {box.Max.x - 1, box.Min.y});
    ImGui::End();
  }

 private:
  bool has_tabs_;
  float strip_width_ = 0;  // beside the tabs; 0 if there is no room there
};

// A thin handle along an area's edge. `size` grows by `sign` times the mouse's travel.
void splitter(const char* id, const ImRect& box, double& size, float shown, float sign) {
  const bool upright = box.GetHeight() > box.GetWidth();
  begin_region(id, box, {0, 0}, ImGuiWindowFlags_NoBackground);
  ImGui::InvisibleButton("handle", {std::max(box.GetWidth(), 1.0F), std::max(box.GetHeight(), 1.0F)});
  name_item(id);
  if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
    ImGui::SetMouseCursor(upright ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
    ImGui::GetWindowDrawList()->AddRectFilled(box.Min, box.Max,
                                              ImGui::GetColorU32(ImGuiCol_SeparatorHovered, 0.6F));
  }
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1)) {
    const ImVec2 mouse = ImGui::GetMousePos();
    const float past = upright ? mouse.x - box.GetCenter().x : mouse.y - box.GetCenter().y;
    size = std::max((shown + sign * past) / double{ui_scale()}, upright ? narrowest_panel : lowest_panel);
  }
  ImGui::End();
}

float panel_size(double wanted, double least, float most) {
  return std::round(std::min(scaled(std::max(wanted, least)), most));
}

// As on a tablet held upright, where panels at the sides would leave the canvas a sliver.
bool is_upright(const ImRect& box) { return box.GetHeight() > box.GetWidth(); }

// Side by side, under all else. Returns what is left above them.
ImRect draw_panels_beneath(Workbench& bench, ImRect rest, bool has_left, bool has_right,
                           const Takeover& takeover) {
  if (!has_left && !has_right) return rest;
  const float bottom = rest.Max.y;
  const float middle = !has_left ? 0 : (has_right ? std::round(rest.Max.x * 0.45F) : rest.Max.x);
  rest.Max.y -= std::round(rest.GetHeight() * 0.42F);
  const bool taken_over = bench.shell.takeover().has_value();
  if (has_left) draw_area(bench, "left", {0, rest.Max.y, middle, bottom}, Area::left, takeover.left);
  if (has_right && bench.shell.takeover().has_value() == taken_over)
    draw_area(bench, "right", {middle, rest.Max.y, rest.Max.x, bottom}, Area::right, takeover.right);
  return rest;
}

// Each of these draws the areas, and returns what is left between them.
ImRect draw_takeover_areas(Workbench& bench, ImRect rest) {
  const Takeover takeover = *bench.shell.takeover();
  const float widest = rest.GetWidth() * 0.36F;
  if (takeover.bottom) {
    const float bottom = rest.Max.y;
    rest.Max.y -= panel_size(takeover.bottom_height, 0, rest.GetHeight() / 2);
    draw_area(bench, "bottom", {rest.Min.x, rest.Max.y, rest.Max.x, bottom}, Area::bottom, takeover.bottom);
  }
  if (is_upright(rest) && bench.shell.takeover())
    return draw_panels_beneath(bench, rest, takeover.left != nullptr, takeover.right != nullptr, takeover);
  if (takeover.left && bench.shell.takeover()) {
    rest.Min.x = panel_size(takeover.left_width, 0, widest);
    draw_area(bench, "left", {0, rest.Min.y, rest.Min.x, rest.Max.y}, Area::left, takeover.left);
  }
  if (takeover.right && bench.shell.takeover()) {
    const float right = rest.Max.x;
    rest.Max.x -= panel_size(takeover.right_width, 0, widest);
    draw_area(bench, "right", {rest.Max.x, rest.Min.y, right, rest.Max.y}, Area::right, takeover.right);
  }
  return rest;
}

ImRect draw_sandbox_areas(Workbench& bench, ImRect whole) {
  const bool upright = is_upright(whole);
  if (upright) whole = draw_panels_beneath(bench, whole, !bench.shell.left_folded, true, {});
  Preferences& preferences = bench.preferences;
  const bool folded = bench.shell.bottom_folded;
  const float left = upright || bench.shell.left_folded
                         ? 0
                         : panel_size(preferences.left_width, narrowest_panel, whole.GetWidth() * 0.35F);
  const float right =
      upright ? 0 : panel_size(preferences.right_width, narrowest_panel, whole.GetWidth() * 0.5F);
  const float bottom =
      folded ? 0 : panel_size(preferences.bottom_height, lowest_panel, whole.GetHeight() * 0.6F);
  const BottomArea bottom_area(bench, whole.Max.x - right);
  const float tabs_top = whole.Max.y - bottom - bottom_area.heading_height();
  const ImRect rest{left, whole.Min.y, whole.Max.x - right, tabs_top - row_height()};

  if (left > 0) draw_area(bench, "left", {0, rest.Min.y, left, rest.Max.y}, Area::left, {});
  if (right > 0)
    draw_area(bench, "right", {rest.Max.x, rest.Min.y, whole.Max.x, whole.Max.y}, Area::right, {});
  begin_region("transport", {0, rest.Max.y, rest.Max.x, tabs_top}, {scaled(10), scaled(6)});
  rule(bench.view.palette(), {0, rest.Max.y}, {rest.Max.x - 1, rest.Max.y});
  draw_transport(bench);
  ImGui::End();
  bottom_area.draw(bench, {0, tabs_top, rest.Max.x, whole.Max.y});

  const float grip = scaled(4);
  if (left > 0)
    splitter("left splitter", {left, rest.Min.y, left + grip, rest.Max.y}, preferences.left_width, left, 1);
  if (right > 0)
    splitter("right splitter", {rest.Max.x - grip, rest.Min.y, rest.Max.x, whole.Max.y},
             preferences.right_width, right, -1);
  if (!folded)
    splitter("bottom splitter", {0, rest.Max.y - grip, rest.Max.x, rest.Max.y}, preferences.bottom_height,
             bottom, -1);
  return rest;
}

// For what was last drawn in it.
float banner_height(const ImGuiWindow* banner) {
  if (banner == nullptr) return row_height();
  return std::max(row_height(), std::round(banner->DC.CursorMaxPos.y - banner->Pos.y + scaled(6)));
}

void draw_banners(Workbench& bench, ImRect& rest) {
  int count = 0;
  for (Feature* feature : bench.features.active()) {
    if (!feature->has_banner()) continue;
    const std::string id = "banner " + std::to_string(count++);
    const ImRect box{rest.Min.x, rest.Min.y, rest.Max.x,
                     rest.Min.y + banner_height(ImGui::FindWindowByName(id.c_str()))};
    begin_region(id.c_str(), box, {panel_padding().x, scaled(6)});
    rule(bench.view.palette(), {box.Min.x, box.Max.y - 1}, {box.Max.x - 1, box.Max.y - 1});
    ImGui::AlignTextToFramePadding();
    attempt_drawing(bench.notices, [&] { feature->banner(); });
    // The canvas gets its true size at once, and the banner in the next frame.
    rest.Min.y += banner_height(ImGui::GetCurrentWindow());
    if (rest.Min.y != box.Max.y) bench.view.redraw();
    ImGui::End();
  }
}

// Two lines high whatever it says, or the canvas would jump under a finger.
void draw_caption(Workbench& bench, ImRect& rest) {
  const float bottom = rest.Max.y;
  rest.Max.y -= std::round(2 * (ImGui::GetTextLineHeight() + panel_padding().y));
  begin_region("caption", {rest.Min.x, rest.Max.y, rest.Max.x, bottom}, panel_padding());
  for (Feature* feature : bench.features.active())
    attempt_drawing(bench.notices, [&] { feature->caption(); });
  ImGui::End();
}

// Above the canvas and not on it, since it stays as long as its scene.
void draw_scene_hint(const Workbench& bench, ImRect& rest) {
  const std::string& hint = bench.view.hint;
  if (hint.empty() || bench.preferences.presentation) return;
  const UseFace face(Face::small);
  need_characters(hint);
  const ImVec2 padding{std::round(scaled(10)), std::round(scaled(4))};
  const float wrap = std::max(rest.GetWidth() - 2 * padding.x, scaled(60));
  const float height = ImGui::CalcTextSize(wrapped(hint, wrap).c_str()).y + 2 * padding.y;
  begin_region("hint", {rest.Min.x, rest.Min.y, rest.Max.x, rest.Min.y + height}, padding);
  paragraph(hint, bench.view.palette().accent);
  ImGui::End();
  rest.Min.y += height;
}

}  // namespace

void begin_region(const char* id, const ImRect& box, ImVec2 padding, ImGuiWindowFlags more) {
  ImGui::SetNextWindowPos(box.Min);
  ImGui::SetNextWindowSize({std::max(box.GetWidth(), 1.0F), std::max(box.GetHeight(), 1.0F)});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  // Regions stay behind all that floats, except the splitters, which lie over their edges.
  const bool handle = std::string_view(id).ends_with("splitter");
  ImGui::Begin(id, nullptr,
               more | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoFocusOnAppearing |
                   (handle ? 0 : ImGuiWindowFlags_NoBringToFrontOnFocus));
  ImGui::PopStyleVar(4);
}

void attempt_drawing(Notices& notices, FunctionRef<void()> hook) {
  const imgui::Checkpoint checkpoint;
  try {
    hook();
  } catch (const std::exception& error) {
    checkpoint.recover();
    notices.post(error.what(), Severity::error);
  }
}

void draw_content(Workbench& bench, Canvas& canvas) {
  for (const auto& feature : bench.features.all()) attempt_drawing(bench.notices, [&] { feature->update(); });
  ImRect rest{{0, bench.shell.embedded ? 0 : draw_menu_bar(bench)}, ImGui::GetIO().DisplaySize};
  // A lesson is nothing without its panels.
  const bool bare = bench.shell.embedded && !bench.shell.takeover();
  if (bare) {
    draw_caption(bench, rest);
  } else {
    if (!bench.shell.panels_hidden)
      rest = bench.shell.takeover() ? draw_takeover_areas(bench, rest) : draw_sandbox_areas(bench, rest);
    draw_banners(bench, rest);
    draw_scene_hint(bench, rest);
  }
  const float bottom = rest.Max.y;
  if (!bare) rest.Max.y -= legend_height(bench, canvas, rest.GetWidth());
  draw_canvas(bench, canvas, rest);
  if (rest.Max.y < bottom)
    draw_legend(bench.view.palette(), canvas, {rest.Min.x, rest.Max.y, rest.Max.x, bottom});
  draw_notices(bench.notices, bench.view.palette(), canvas, rest);
  draw_key_list(bench.shell, bench.view.palette());
  draw_command_search(bench.shell, bench.notices);
  draw_question(bench.shell, bench.notices);
  if (bench.shell.page) {
    draw_page_file_dialog(bench.shell, bench.notices, bench.view.palette());
  } else {
    draw_file_dialog(bench.shell, bench.view.palette());
  }
}

}  // namespace sat::ui
