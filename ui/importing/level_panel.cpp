#include "ui/importing/level_panel.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "scenes/io/text.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::importing {
namespace {

using RuleKind = SolidRule::Kind;

const char* title_of(RuleKind kind, bool of_objects) {
  switch (kind) {
    case RuleKind::property: return "Cells by property";
    case RuleKind::tile_class: return of_objects ? "Objects by class" : "Cells by class";
    case RuleKind::value: return "Cells by value";
    default: return of_objects ? "Objects by layer" : "Cells by layer";
  }
}

// `auto` stays a rule while all that it chose is ticked, so that the flags are short.
std::vector<SolidRule> rules_for(const LevelSurvey& level, const std::set<SolidRule>& ticked) {
  const bool keeps_auto = std::ranges::all_of(level.choices, [&](const SolidChoice& choice) {
    return !choice.automatic || ticked.contains(choice.rule);
  });
  std::vector<SolidRule> rules;
  if (keeps_auto) rules.push_back({RuleKind::automatic});
  for (const SolidChoice& choice : level.choices)
    if (ticked.contains(choice.rule) && !(keeps_auto && choice.automatic)) rules.push_back(choice.rule);
  if (rules.empty()) rules.push_back({RuleKind::none});
  return rules;
}

bool has_choices(const LevelSurvey& level) {
  return !level.choices.empty() || !level.sensor_choices.empty() || !level.worlds.empty();
}

std::set<SolidRule> chosen_among(std::span<const SolidChoice> choices) {
  std::set<SolidRule> chosen;
  for (const SolidChoice& choice : choices)
    if (choice.chosen) chosen.insert(choice.rule);
  return chosen;
}

}  // namespace

const LevelSurvey* LevelPanel::survey() const {
  const LevelSurvey* level = document_.scene().source_notes.level.get();
  // Once it is saved as a scene file, reading the source again would give that file.
  const bool has_source = !document_.scene().files.empty() && document_.scene().save_path.empty();
  return level != nullptr && has_source && has_choices(*level) ? level : nullptr;
}

void LevelPanel::contribute(Contributions& to) {
  const auto applies = [this] { return survey() != nullptr; };
  to.tabs.push_back({.id = TabId::level, .draw = [this] { draw(); }, .applies = applies});
  to.actions.push_back({.menu = Menu::view,
                        .label = "What is solid in the level",
                        .run = [this] { shell_.show_tab(TabId::level); },
                        .enabled = applies});
}

void LevelPanel::scene_opened() {
  const LevelSurvey* level = survey();
  if (level == nullptr) return;
  for (const SolidChoice& choice : level->choices) need_characters(choice.rule.name);
  // Where every floor has a shape of its own, the ticks would only be in the way.
  if (!document_.scene().reopened && (level->solid_cells > 0 || level->shaped_cells == 0))
    shell_.show_tab(TabId::level);
}

void LevelPanel::update() {
  const LevelSurvey* level = survey();
  if (level == nullptr || files_.loading() || shell_.question) return;
  solids_ = chosen_among(level->choices);
  sensors_ = chosen_among(level->sensor_choices);
}

void LevelPanel::report(StateReport& state) const {
  const LevelSurvey* level = survey();
  if (level == nullptr) return;
  state["level"] = {{"solid_cells", level->solid_cells}, {"flags", flags_for(level->options)}};
}

void LevelPanel::toggle(const LevelSurvey& level, const SolidRule& rule, bool of_objects) {
  std::set<SolidRule>& chosen = of_objects ? sensors_ : solids_;
  if (chosen.erase(rule) == 0) chosen.insert(rule);
  // `all` takes more than its ticks can say, so it stands until one of them is touched.
  reloader_.read_with({of_objects ? level.options.solid : rules_for(level, solids_),
                       level.options.world,
                       {sensors_.begin(), sensors_.end()}});
}

void LevelPanel::draw_summary(const LevelSurvey& level) {
  const auto preset = [&](const char* label, RuleKind kind, std::string_view help) {
    const LevelOptions options{{{kind}}, level.options.world, level.options.sensors};
    if (toggle_button(label, level.options == options, help)) reloader_.read_with(options);
    ImGui::SameLine();
  };
  preset("Auto", RuleKind::automatic, "What the file itself marks as solid");
  preset("None", RuleKind::none, "Only tiles that have collision shapes");
  preset("All", RuleKind::all, "Every cell that is not empty");
  if (const std::string flags = flags_for(level.options); !flags.empty()) {
    if (button("Copy flags", "For the same reading on the command line: " + flags))
      ImGui::SetClipboardText(flags.c_str());
    ImGui::SameLine();
  }
  ImGui::AlignTextToFramePadding();
  note(files_.loading()
           ? "Reading the level…"
           : fmt::format("Tick what is solid. Cells made solid: {}. Cells with shapes of their own: {}.",
                         with_commas(level.solid_cells), with_commas(level.shaped_cells)));
  if (level.worlds.empty()) return;
  const std::vector<std::string_view> names(level.worlds.begin(), level.worlds.end());
  auto index =
      static_cast<std::size_t>(std::ranges::find(names, level.options.world) - names.begin()) % names.size();
  if (choice_row("World", index, 0, names, "One of the project's worlds is read at a time"))
    reloader_.read_with({level.options.solid, index == 0 ? "" : level.worlds[index], level.options.sensors});
}

void LevelPanel::draw_tick(const LevelSurvey& level, const SolidChoice& choice, bool of_objects) {
  ImGui::PushID(&choice);
  ImGui::BeginGroup();
  bool on = of_objects ? !sensors_.contains(choice.rule) : solids_.contains(choice.rule);
  ImGui::Checkbox("##ticked", &on);
  ImGui::SameLine();
  ImGui::TextUnformatted(printable(choice.rule.name).c_str());
  ImGui::SameLine();
  ImGui::TextColored(to_imgui(view_.palette().muted), "%s", with_commas(choice.count).c_str());
  if (choice.automatic) {
    ImGui::SameLine();
    ImGui::TextColored(to_imgui(view_.palette().good), "auto");
  }
  ImGui::EndGroup();
  // The whole group takes the click, since the user's text cannot be the box's label.
  if (ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) && ImGui::IsMouseClicked(0))
    toggle(level, choice.rule, of_objects);
  name_item((of_objects ? "objects of " : "") + choice.rule.text());
  tooltip(of_objects ? "Unticked, they are sensors: " + flag_for(choice.rule, "--sensor")
                     : flag_for(choice.rule));
  ImGui::PopID();
}

void LevelPanel::draw_ticks(const LevelSurvey& level, std::span<const SolidChoice> of_a_kind,
                            bool of_objects) {
  constexpr std::size_t most_shown = 200;  // a property may have another value on every tile
  constexpr double gap = 18;
  ImGui::TableNextColumn();
  ImGui::AlignTextToFramePadding();
  ImGui::TextColored(to_imgui(view_.palette().muted), "%s", title_of(of_a_kind[0].rule.kind, of_objects));
  ImGui::TableNextColumn();
  for (const SolidChoice& choice : of_a_kind.first(std::min(of_a_kind.size(), most_shown))) {
    // The spaces stand for the box, and for the room between the words.
    if (&choice != of_a_kind.data())
      same_line_if_room(fmt::format("{:12}{}{}{}", "", printable(choice.rule.name), with_commas(choice.count),
                                    choice.automatic ? "  auto" : ""),
                        gap);
    draw_tick(level, choice, of_objects);
  }
  if (of_a_kind.size() > most_shown)
    note(fmt::format("{} rarer ones can be named with {}.", with_commas(of_a_kind.size() - most_shown),
                     of_objects ? "--sensor" : "--solid"));
}

void LevelPanel::draw() {
  const LevelSurvey& level = *survey();
  draw_summary(level);
  if (!ImGui::BeginTable("choices", 2, ImGuiTableFlags_BordersInnerH)) return;
  ImGui::TableSetupColumn("kind", ImGuiTableColumnFlags_WidthFixed);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {scaled(2), scaled(1)});
  for (const std::vector<SolidChoice>* all : {&level.choices, &level.sensor_choices}) {
    for (auto first = all->begin(); first != all->end();) {
      const auto last = std::partition_point(
          first, all->end(), [&](const SolidChoice& choice) { return choice.rule.kind == first->rule.kind; });
      draw_ticks(level, {first, last}, all != &level.choices);
      first = last;
    }
  }
  ImGui::PopStyleVar();
  ImGui::EndTable();
}

}  // namespace sat::ui::importing
