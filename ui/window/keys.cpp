#include "ui/window/keys.hpp"

#include <algorithm>

#include "scenes/io/text.hpp"

namespace sat::ui {
namespace {

bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

}  // namespace

bool is_available(const Shell& shell, const OwnedAction& owned) {
  return !shell.takeover() || owned.action.anywhere || shell.taken_over_by(owned.owner);
}

bool is_enabled(const Shell& shell, const OwnedAction& owned) {
  return is_available(shell, owned) && (!owned.action.enabled || owned.action.enabled());
}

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

void press_key(Shell& shell, const KeyPress& press) {
  // The owner of a takeover has first claim on every key.
  for (const bool owner_only : {true, false}) {
    for (const OwnedAction& owned : shell.actions()) {
      const Action& action = owned.action;
      if (owner_only && !shell.taken_over_by(owned.owner)) continue;
      if (!action.run || !matches_keys(action.keys, press) || !is_enabled(shell, owned)) continue;
      if (!press.repeat || action.repeats) action.run();
      return;
    }
  }
  if (shell.takeover()) return;
  for (const Tool& tool : shell.tools())
    if (matches_keys(tool.keys, press)) return shell.choose_tool(tool.id);
}

}  // namespace sat::ui
