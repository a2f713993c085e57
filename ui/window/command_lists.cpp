// The two lists of what the window can do: F1's, by topic, and the one that is searched.
#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "scenes/io/text.hpp"
#include "ui/window/drawing.hpp"
#include "ui/window/keys.hpp"

namespace sat::ui {
namespace {

struct ListedCommand {
  Topic topic{};
  std::string label;
  std::string keys;
  Callback run;  // none for a line of help
  bool enabled = true;
  std::string help;
};

std::vector<ListedCommand> available_commands(Shell& shell) {
  std::vector<ListedCommand> commands;
  for (const OwnedAction& owned : shell.actions()) {
    const Action& action = owned.action;
    if (!is_available(shell, owned) || action.title().empty()) continue;
    const std::string menu =
        parent_of(action.menu) == Menu::none ? "" : fmt::format("{}: ", name_of(action.menu));
    commands.push_back({owned.topic, menu + (action.keys.empty() ? action.title() : action.label),
                        action.keys, action.run, is_enabled(shell, owned), action.help});
  }
  if (shell.takeover()) return commands;
  for (const Tool& tool : shell.tools())
    commands.push_back({Topic::tools, std::string(name_of(tool.id)), tool.keys,
                        [&shell, id = tool.id] { shell.choose_tool(id); }});
  for (const Tab& tab : shell.tabs())
    commands.push_back({Topic::view, fmt::format("Tab: {}", name_of(tab.id)), "",
                        [&shell, id = tab.id] { shell.show_tab(id); }, tab.is_there()});
  return commands;
}

std::string keys_in_words(std::string keys) {
  for (std::size_t bar = keys.find('|'); bar != std::string::npos; bar = keys.find('|'))
    keys.replace(bar, 1, " or ");
  return keys;
}

void draw_topic(Topic topic, std::span<const ListedCommand> commands, const render::Palette& palette) {
  heading(name_of(topic));
  name_item(fmt::format("topic {}", name_of(topic)));
  const UseFace face(Face::small);
  if (!ImGui::BeginTable(std::string(name_of(topic)).c_str(), 2, ImGuiTableFlags_RowBg)) return;
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, 1);
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, 1.7F);
  for (const ListedCommand& command : commands) {
    ImGui::TableNextColumn();
    paragraph(keys_in_words(command.keys), palette.accent);
    ImGui::TableNextColumn();
    paragraph(command.label);
  }
  ImGui::EndTable();
}

// Those that hold every word. One that cannot be run now comes last, and one that begins so comes first.
std::vector<ListedCommand> commands_matching(Shell& shell, const std::string& query) {
  const std::string wanted = lower_case(trimmed(query));
  std::vector<ListedCommand> commands = available_commands(shell);
  std::erase_if(commands, [&](const ListedCommand& command) {
    const std::string text =
        lower_case(fmt::format("{} {} {}", command.label, name_of(command.topic), command.help));
    std::istringstream words(wanted);
    for (std::string word; words >> word;)
      if (text.find(word) == std::string::npos) return true;
    return !command.run;
  });
  std::ranges::stable_sort(commands, {}, [&](const ListedCommand& command) {
    const std::string label = lower_case(command.label);
    return std::tuple(!command.enabled, !label.starts_with(wanted), label.find(wanted) == std::string::npos);
  });
  return commands;
}

bool draw_command_row(const ListedCommand& command, bool chosen) {
  ImGui::PushID(&command);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float right = corner.x + ImGui::GetContentRegionAvail().x;
  const bool clicked =
      ImGui::Selectable("##command", chosen, command.enabled ? 0 : ImGuiSelectableFlags_Disabled);
  ImGui::PopID();
  name_item("command " + command.label);
  if (!command.help.empty()) tooltip(command.help);
  if (!ImGui::IsItemVisible()) return clicked;
  need_characters(command.label);
  const std::string aside =
      command.keys.empty() ? std::string(name_of(command.topic)) : keys_in_words(command.keys);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddText(corner, ImGui::GetColorU32(command.enabled ? ImGuiCol_Text : ImGuiCol_TextDisabled),
               command.label.c_str());
  list.AddText({right - ImGui::CalcTextSize(aside.c_str()).x, corner.y},
               ImGui::GetColorU32(command.keys.empty() ? ImGuiCol_TextDisabled : ImGuiCol_CheckMark),
               aside.c_str());
  return clicked;
}

}  // namespace

void draw_key_list(Shell& shell, const render::Palette& palette) {
  if (!shell.showing_keys) return;
  std::vector<ListedCommand> lines = available_commands(shell);
  std::erase_if(lines, [](const ListedCommand& line) { return line.keys.empty(); });
  std::ranges::stable_sort(lines, {}, &ListedCommand::topic);

  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float width = std::min(scaled(1160), screen.x - 40);
  const auto columns = std::clamp<std::size_t>(static_cast<std::size_t>(width / scaled(370)), 1, 3);
  ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, screen.y - 40});
  ImGui::Begin("Mouse and keys", &shell.showing_keys,
               ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_NoMove);
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {scaled(5), scaled(0.5)});
  if (ImGui::BeginTable("topics", static_cast<int>(columns), ImGuiTableFlags_SizingStretchSame)) {
    std::size_t begun = 0;
    for (auto first = lines.begin(); first != lines.end();) {
      const auto last = std::ranges::upper_bound(lines, first->topic, {}, &ListedCommand::topic);
      // A topic goes in the column where its middle falls.
      const auto middle = static_cast<std::size_t>(first - lines.begin() + (last - first) / 2);
      for (; begun <= middle * columns / lines.size(); ++begun) ImGui::TableNextColumn();
      draw_topic(first->topic, {first, last}, palette);
      first = last;
    }
    ImGui::EndTable();
  }
  ImGui::PopStyleVar();
  ImGui::End();
}

void draw_command_search(Shell& shell, Notices& notices) {
  if (!shell.command_search || !begin_dialog("commands", scaled(560))) return;
  auto& [query, chosen] = *shell.command_search;
  if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-1);
  need_characters(query);
  if (ImGui::InputTextWithHint("##query", "Find a command, a scene, a layer or a lesson", &query)) chosen = 0;
  name_item("Command search");

  const std::vector<ListedCommand> commands = commands_matching(shell, query);
  const int travel = imgui::arrows_pressed_downward();
  chosen = std::max(std::min(chosen + travel, static_cast<int>(commands.size()) - 1), 0);
  Callback run;
  ImGui::BeginChild("matches", {0, std::min(scaled(330), ImGui::GetIO().DisplaySize.y * 0.6F)});
  for (const ListedCommand& command : commands) {
    const bool is_chosen = &command - commands.data() == chosen;
    if (draw_command_row(command, is_chosen) || (is_chosen && command.enabled && imgui::enter_pressed()))
      run = command.run;
    if (is_chosen && (travel != 0 || (chosen == 0 && !ImGui::IsWindowHovered()))) ImGui::SetScrollHereY();
  }
  if (commands.empty()) note("Nothing is called that.");
  ImGui::EndChild();
  const bool clicked_outside = ImGui::IsMouseClicked(ImGuiMouseButton_Left) &&
                               !ImGui::GetCurrentWindow()->Rect().Contains(ImGui::GetMousePos());
  if (run || clicked_outside || imgui::escape_pressed()) {
    ImGui::CloseCurrentPopup();
    shell.command_search.reset();
  }
  ImGui::EndPopup();
  if (run) notices.attempt([&] { run(); });
}

}  // namespace sat::ui
