// Actions: in the menu bar, on the keyboard, and in the list that F1 shows.
#include <fmt/core.h>

#include <algorithm>

#include "core/faults/catalogue.hpp"
#include "scenes/io/text.hpp"
#include "ui/shell/shell_parts.hpp"

namespace sat {
namespace {

bool is_available(const Workbench& bench, const OwnedAction& owned) {
  const auto& takeover = bench.takeover();
  return !takeover || owned.action.anywhere || takeover->owner == owned.owner;
}

bool is_enabled(const Workbench& bench, const OwnedAction& owned) {
  return is_available(bench, owned) && (!owned.action.enabled || owned.action.enabled(bench));
}

std::string title_of(const Workbench& bench, const Action& action) {
  std::string title = action.retitle ? action.retitle(bench) : action.label;
  need_characters(title);
  return title;
}

bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

// The items of `path`, and its submenus where their first items stand.
void draw_menu_items(Workbench& bench, const std::string& path) {
  std::vector<std::string> submenus;
  const Feature* last_owner = nullptr;
  for (const OwnedAction& owned : bench.frame_state().actions) {
    const Action& action = owned.action;
    const bool nested = action.menu.starts_with(path + "/");
    if (!action.run || (action.menu != path && !nested)) continue;
    if (nested && std::find(submenus.begin(), submenus.end(), action.menu) != submenus.end()) continue;
    const std::string title = title_of(bench, action);
    if (title.empty()) continue;
    if (last_owner != nullptr && last_owner != owned.owner) ImGui::Separator();
    last_owner = owned.owner;
    if (nested) {
      submenus.push_back(action.menu);
      const std::string name = action.menu.substr(path.size() + 1);
      if (ImGui::BeginMenu(name.c_str())) {
        draw_menu_items(bench, action.menu);
        ImGui::EndMenu();
      }
      name_item(name);
      continue;
    }
    const std::string key = action.keys.substr(0, action.keys.find('|'));
    ImGui::PushID(&action);
    const bool pressed = ImGui::MenuItem(title.c_str(), key.c_str(), action.checked && action.checked(bench),
                                         is_enabled(bench, owned));
    ImGui::PopID();
    name_item(action.label);
    if (pressed) guarded(bench, [&] { action.run(bench); });
  }
}

std::vector<std::string> menu_names(const FrameState& state) {
  std::vector<std::string> names{"File", "Edit", "View", "Simulate", "Learn", "Help"};
  std::set<std::string> used;
  for (const OwnedAction& owned : state.actions) {
    const std::string name = owned.action.menu.substr(0, owned.action.menu.find('/'));
    if (name.empty() || !used.insert(name).second) continue;
    if (std::find(names.begin(), names.end(), name) == names.end()) names.insert(names.end() - 1, name);
  }
  std::erase_if(names, [&](const std::string& name) { return !used.contains(name); });
  return names;
}

// At the right of the menu bar. Parts are left out, from the last, until it fits.
void draw_status(Workbench& bench) {
  const FrameState& state = bench.frame_state();
  const render::Palette& palette = bench.palette();
  std::vector<std::pair<std::string, render::Color>> parts;
  if (state.loading) parts.emplace_back("Loading…", palette.accent);
  if (!bench.takeover()) {
    const World& world = bench.world();
    const std::string& name = bench.scene().name.empty() ? bench.scene().source : bench.scene().name;
    if (bench.substitute()) {
      parts.emplace_back("Showing " + bench.substitute()->what, palette.accent);
    } else {
      parts.emplace_back((name.empty() ? "Untitled" : name) + (bench.unsaved() ? " (edited)" : ""),
                         palette.text);
    }
    if (const auto fault = faults::active_in(world.settings()))
      parts.emplace_back(fmt::format("Fault on: {}", name_of(*fault)), palette.error);
    if (bench.direction() != 0 && state.pace < 0.9)
      parts.emplace_back(fmt::format("Slowed to {:.0f}%", state.pace * 100), palette.warning);
    parts.emplace_back(with_commas(world.body_count()) + (world.body_count() == 1 ? " body" : " bodies"),
                       palette.muted);
    if (world.settings().detect_only && !bench.substitute()) parts.emplace_back("Detect only", palette.muted);
  }
  const float gap = scaled(18);
  const auto width = [&] {
    float sum = 0;
    for (const auto& part : parts) sum += ImGui::CalcTextSize(part.first.c_str()).x + gap;
    return sum;
  };
  while (!parts.empty() && width() + gap > ImGui::GetContentRegionAvail().x) parts.pop_back();
  ImVec2 at{std::round(ImGui::GetWindowWidth() - width()), ImGui::GetStyle().FramePadding.y};
  if (const std::optional<Vec2> cursor = bench.cursor()) {
    const int decimals = std::clamp(static_cast<int>(std::ceil(std::log10(bench.camera.zoom))), 0, 12);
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

bool matches_keys(std::string_view keys, const KeyPress& press) {
  while (!keys.empty()) {
    std::string_view key = keys.substr(0, keys.find('|'));
    keys.remove_prefix(std::min(key.size() + 1, keys.size()));
    const bool ctrl = take_prefix(key, "Ctrl+");
    const bool alt = take_prefix(key, "Alt+");
    const bool shift = take_prefix(key, "Shift+");
    if (ctrl == press.ctrl && alt == press.alt && shift == press.shift && lower_case(key) == press.name)
      return true;
  }
  return false;
}

void press_key(Workbench& bench, const KeyPress& press) {
  const FrameState& state = bench.frame_state();
  // The owner of a takeover has first claim on every key.
  for (const bool owner_only : {true, false}) {
    for (const OwnedAction& owned : state.actions) {
      const Action& action = owned.action;
      if (owner_only && !(bench.takeover() && bench.takeover()->owner == owned.owner)) continue;
      if (!action.run || !matches_keys(action.keys, press) || !is_enabled(bench, owned)) continue;
      if (!press.repeat || action.repeats) guarded(bench, [&] { action.run(bench); });
      return;
    }
  }
  for (const Tool& tool : state.tools) {
    if (bench.takeover() || !matches_keys(tool.keys, press)) continue;
    bench.choose_tool(tool.name);
    return;
  }
}

float draw_menu_bar(Workbench& bench) {
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {scaled(8), scaled(5)});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {scaled(10), scaled(6)});
  const float height = ImGui::GetFrameHeight();
  if (ImGui::BeginMainMenuBar()) {
    for (const std::string& name : menu_names(bench.frame_state())) {
      if (ImGui::BeginMenu(name.c_str())) {
        draw_menu_items(bench, name);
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

void draw_key_list(Workbench& bench) {
  FrameState& state = bench.frame_state();
  if (!state.showing_keys) return;
  std::vector<std::pair<std::string, std::string>> lines;
  for (const OwnedAction& owned : state.actions)
    if (!owned.action.keys.empty() && is_available(bench, owned))
      lines.emplace_back(owned.action.keys, owned.action.label);
  for (const Tool& tool : state.tools)
    if (!tool.keys.empty() && !bench.takeover()) lines.emplace_back(tool.keys, "Tool: " + tool.name);

  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float width = std::min(scaled(1160), screen.x - 40);
  const std::size_t columns = std::clamp<std::size_t>(static_cast<std::size_t>(width / scaled(370)), 1, 3);
  const std::size_t rows = (lines.size() + columns - 1) / columns;
  ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, screen.y - 60});
  ImGui::Begin("Mouse and keys", &state.showing_keys,
               ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_NoMove);
  if (ImGui::BeginTable("keys", static_cast<int>(columns * 2), ImGuiTableFlags_RowBg)) {
    for (std::size_t column = 0; column < columns * 2; ++column)
      ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, column % 2 == 0 ? 1 : 1.9F);
    for (std::size_t cell = 0; cell < rows * columns; ++cell) {
      const std::size_t index = cell % columns * rows + cell / columns;
      auto [keys, label] = index < lines.size() ? lines[index] : std::pair<std::string, std::string>{};
      for (std::size_t bar = keys.find('|'); bar != std::string::npos; bar = keys.find('|'))
        keys.replace(bar, 1, "  or  ");
      ImGui::TableNextColumn();
      paragraph(keys, bench.palette().accent);
      ImGui::TableNextColumn();
      paragraph(label);
    }
    ImGui::EndTable();
  }
  ImGui::End();
}

void draw_transport(Workbench& bench) {
  const bool playing = bench.substitute() ? bench.substitute()->playing : bench.direction() != 0;
  const auto act = [&](Transport action) { guarded(bench, [&] { bench.transport(action); }); };
  if (icon_button("Restart", Icon::restart, "Back to the first frame (R)")) act(Transport::restart);
  ImGui::SameLine(0, scaled(4));
  ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetColorU32(ImGuiCol_ButtonActive));
  if (icon_button("Play", playing ? Icon::pause : Icon::play, playing ? "Pause (Space)" : "Play (Space)"))
    act(playing ? Transport::pause : Transport::play);
  ImGui::PopStyleColor();
  ImGui::SameLine(0, scaled(4));
  if (icon_button("Step", Icon::step, "One step (O or .)")) act(Transport::step);
  ImGui::SameLine(0, scaled(10));
  bool filled = false;
  for (Feature* feature : bench.frame_state().features)
    if (!filled) guarded_drawing(bench, [&] { filled = feature->timeline_row(bench); });
  if (!filled) note("Step " + with_commas(bench.timeline().frame));
}

}  // namespace sat
