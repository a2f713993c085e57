// The menu bar with its status line, and the transport's buttons.
#include <fmt/format.h>

#include <algorithm>

#include "core/faults/catalogue.hpp"
#include "ui/window/drawing.hpp"
#include "ui/window/keys.hpp"

namespace sat::ui {
namespace {

constexpr double least_unremarked_pace = 0.9;  // the clock's jitter alone costs a few percent

// The menu's items, and its submenus where their first items stand. A rule parts each feature's from the
// next.
void draw_menu_items(const Shell& shell, Notices& notices, Menu menu) {
  std::set<Menu> submenus;
  const Feature* last_owner = nullptr;
  for (const OwnedAction& owned : shell.actions()) {
    const Action& action = owned.action;
    const bool nested = parent_of(action.menu) == menu;
    if (!action.run || (action.menu != menu && !nested) || submenus.contains(action.menu)) continue;
    const std::string title = action.title();
    need_characters(title);
    if (title.empty()) continue;
    if (last_owner != nullptr && last_owner != owned.owner) ImGui::Separator();
    last_owner = owned.owner;
    if (nested) {
      submenus.insert(action.menu);
      const std::string name(name_of(action.menu));
      if (ImGui::BeginMenu(name.c_str())) {
        draw_menu_items(shell, notices, action.menu);
        ImGui::EndMenu();
      }
      name_item(name);
      continue;
    }
    const std::string key = action.keys.substr(0, action.keys.find('|'));
    ImGui::PushID(&action);
    const bool pressed = ImGui::MenuItem(title.c_str(), key.c_str(), action.checked && action.checked(),
                                         is_enabled(shell, owned));
    ImGui::PopID();
    name_item(action.label);
    if (pressed) notices.attempt([&] { action.run(); });
  }
}

// At the right of the menu bar. Parts are left out, from the last, until it fits.
void draw_status(const Workbench& bench) {
  const render::Palette& palette = bench.view.palette();
  std::vector<std::pair<std::string, render::Color>> parts;
  if (bench.files.loading()) parts.emplace_back("Loading…", palette.accent);
  if (bench.files.saving()) parts.emplace_back("Saving…", palette.accent);
  if (!bench.view.covered()) {
    const FrameSource& source = bench.view.source();
    const World& world = source.world();
    const std::string& name =
        bench.document.scene().name.empty() ? bench.document.scene().source : bench.document.scene().name;
    if (!source.editable()) {
      parts.emplace_back("Showing " + source.description(), palette.accent);
    } else {
      parts.emplace_back((name.empty() ? "Untitled" : name) + (bench.document.unsaved() ? " (edited)" : ""),
                         palette.text);
    }
    if (const auto fault = faults::active_in(world.settings()))
      parts.emplace_back(fmt::format("Fault on: {}", name_of(*fault)), palette.error);
    if (bench.simulation.direction() != 0 && bench.simulation.pace() < least_unremarked_pace)
      parts.emplace_back(fmt::format("Slowed to {:.0f}%", bench.simulation.pace() * 100), palette.warning);
    parts.emplace_back(with_commas(world.body_count()) + (world.body_count() == 1 ? " body" : " bodies"),
                       palette.muted);
    if (world.settings().detect_only && source.editable()) parts.emplace_back("Detect only", palette.muted);
  }
  const float gap = scaled(18);
  const auto width = [&] {
    float sum = 0;
    for (const auto& part : parts) sum += ImGui::CalcTextSize(part.first.c_str()).x + gap;
    return sum;
  };
  while (!parts.empty() && width() + gap > ImGui::GetContentRegionAvail().x) parts.pop_back();
  ImVec2 at{std::round(ImGui::GetWindowWidth() - width()), ImGui::GetStyle().FramePadding.y};
  if (const std::optional<Vec2> cursor = bench.view.cursor) {
    const int decimals = std::clamp(static_cast<int>(std::ceil(std::log10(bench.view.camera.zoom))), 0, 12);
    const std::string text = fmt::format("{:.{}f}, {:.{}f}", cursor->x, decimals, cursor->y, decimals);
    const float left = at.x - gap - ImGui::CalcTextSize(text.c_str()).x;
    if (left > ImGui::GetCursorPosX() + gap)
      ImGui::GetWindowDrawList()->AddText({left, at.y}, to_packed(palette.muted), text.c_str());
  }
  for (const auto& [text, color] : parts) {
    need_characters(text);
    ImGui::GetWindowDrawList()->AddText(at, to_packed(color), text.c_str());
    at.x += std::round(ImGui::CalcTextSize(text.c_str()).x + gap);
  }
}

}  // namespace

float draw_menu_bar(Workbench& bench) {
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {scaled(8), scaled(5)});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {scaled(10), scaled(6)});
  const float height = ImGui::GetFrameHeight();
  if (ImGui::BeginMainMenuBar()) {
    for (const Menu menu : all_values<Menu>()) {
      if (menu == Menu::none || parent_of(menu) != Menu::none) continue;
      const std::string name(name_of(menu));
      if (ImGui::BeginMenu(name.c_str())) {
        draw_menu_items(bench.shell, bench.notices, menu);
        if (imgui::escape_pressed()) ImGui::CloseCurrentPopup();
        ImGui::EndMenu();
      }
      name_item("menu " + name);
    }
    draw_status(bench);
    ImGui::GetWindowDrawList()->AddLine({0, height - 1}, {ImGui::GetWindowWidth(), height - 1},
                                        ImGui::GetColorU32(ImGuiCol_Border));
    ImGui::EndMainMenuBar();
  }
  ImGui::PopStyleVar(2);
  return std::round(height);
}

void draw_transport(Workbench& bench) {
  const bool playing = bench.transport.playing();
  const auto act = [&](TransportButton button) {
    bench.notices.attempt([&] { bench.transport.press(button); });
  };
  if (icon_button("Restart", Icon::restart, "Back to the first frame (R)")) act(TransportButton::restart);
  ImGui::SameLine(0, scaled(4));
  ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetColorU32(ImGuiCol_ButtonActive));
  if (icon_button("Play", playing ? Icon::pause : Icon::play, playing ? "Pause (Space)" : "Play (Space)"))
    act(playing ? TransportButton::pause : TransportButton::play);
  ImGui::PopStyleColor();
  ImGui::SameLine(0, scaled(4));
  if (icon_button("Step", Icon::step, "One step (O or .)")) act(TransportButton::step);
  ImGui::SameLine(0, scaled(10));
  bool filled = false;
  for (const auto& feature : bench.features.all())
    if (!filled) attempt_drawing(bench.notices, [&] { filled = feature->timeline_row(); });
  if (!filled) note("Step " + with_commas(bench.simulation.status().frame));
}

}  // namespace sat::ui
