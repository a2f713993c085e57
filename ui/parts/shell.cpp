#include "ui/parts/shell.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "scenes/io/text.hpp"
#include "ui/parts/transport.hpp"
#include "ui/parts/view.hpp"

namespace sat::ui {

namespace {

Topic usual_topic(const Action& action) {
  if (!action.run) return Topic::mouse;
  switch (parent_of(action.menu) == Menu::none ? action.menu : parent_of(action.menu)) {
    case Menu::file: return Topic::files;
    case Menu::view: return Topic::view;
    case Menu::simulate: return Topic::playing;
    case Menu::learn: return Topic::lessons;
    case Menu::help: return Topic::help;
    default: return Topic::editing;
  }
}

bool is_browsers_own(std::string_view keys) { return keys == "Ctrl+N" || keys == "Ctrl+R" || keys == "F5"; }

}  // namespace

void Shell::add(Contributions contributions, const Feature& owner) {
  for (Tab& tab : contributions.tabs) tabs_.push_back(std::move(tab));
  for (Tool& tool : contributions.tools) tools_.push_back(std::move(tool));
  for (Action& action : contributions.actions) {
    if (page && is_browsers_own(action.keys)) action.keys.clear();
    const Topic topic = contributions.topic.value_or(usual_topic(action));
    actions_.push_back({std::move(action), &owner, topic});
  }
  std::ranges::sort(tabs_, {}, &Tab::id);
  std::ranges::sort(tools_, {}, &Tool::id);
}

void Shell::run_action(std::string_view label) const {
  const auto found =
      std::ranges::find_if(actions_, [&](const OwnedAction& owned) { return owned.action.label == label; });
  if (found == actions_.end()) throw std::out_of_range("There is no command \"" + std::string(label) + "\".");
  found->action.run();
}

void Shell::ask(Question asked) {
  question = std::move(asked);
  view_.redraw();
}

void Shell::show_tab(TabId tab) {
  chosen_tabs_[static_cast<std::size_t>(area_of(tab))] = tab;
  panels_hidden = false;
  if (area_of(tab) == Area::left) left_folded = false;
  if (area_of(tab) == Area::bottom) {
    bottom_folded = false;
    bottom_chosen = true;
  }
  view_.redraw();
}

bool Shell::tab_showing(TabId tab) const {
  const Area area = area_of(tab);
  if (panels_hidden || takeover_ || (area == Area::bottom && bottom_folded) ||
      (area == Area::left && left_folded))
    return false;
  const auto chosen = std::ranges::find(tabs_, chosen_tabs_[static_cast<std::size_t>(area)], &Tab::id);
  if (chosen != tabs_.end() && chosen->is_there()) return chosen->id == tab;
  const auto first = std::ranges::find_if(tabs_, [area](const Tab& one) { return area_of(one.id) == area; });
  return first != tabs_.end() && first->id == tab;
}

const Tool* Shell::find_tool(ToolId tool) const {
  const auto found = std::ranges::find(tools_, tool, &Tool::id);
  return found == tools_.end() ? nullptr : &*found;
}

const Tool* Shell::tool_in_use() const { return takeover_ ? nullptr : find_tool(chosen_tool_); }

void Shell::choose_tool(ToolId tool) {
  if (tool == chosen_tool_) return;
  const Tool* before = find_tool(std::exchange(chosen_tool_, tool));
  if (before != nullptr && before->cancel) before->cancel();
  view_.redraw();
}

bool Shell::key_down(std::string_view sdl_name) const { return keys_down.contains(lower_case(sdl_name)); }

void Shell::take_over(Takeover takeover) {
  if (waiting_) lift();
  if (!takeover_) view_.cover();
  transport_.lend_buttons(takeover.transport);
  takeover_ = std::move(takeover);
}

void Shell::end_takeover() {
  while (takeover_) lift();
}

void Shell::lay_over(Takeover takeover) {
  if (waiting_) lift();
  view_.cover();
  transport_.lend_buttons(takeover.transport);
  waiting_ = std::exchange(takeover_, std::move(takeover));
}

void Shell::lift() {
  view_.uncover();
  takeover_ = std::exchange(waiting_, std::nullopt);
  if (takeover_) {
    transport_.lend_buttons(takeover_->transport);
  } else {
    transport_.take_buttons_back();
  }
}

void Shell::choose_file(FileRequest request) {
  file_request_ = std::make_shared<const FileRequest>(std::move(request));
  view_.redraw();
}

}  // namespace sat::ui
