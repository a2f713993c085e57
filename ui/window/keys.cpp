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

// Returns whether any action has the key.
bool run_action_of(const Shell& shell, const KeyPress& press) {
  // The owner of a takeover has first claim on every key.
  for (const bool owner_only : {true, false}) {
    for (const OwnedAction& owned : shell.actions()) {
      const Action& action = owned.action;
      if (owner_only && !shell.taken_over_by(owned.owner)) continue;
      if (!action.run || !matches_keys(action.keys, press) || !is_enabled(shell, owned)) continue;
      if (!press.repeat || action.repeats) action.run();
      return true;
    }
  }
  return false;
}

bool take_key(Shell& shell, const KeyPress& press) {
  if (run_action_of(shell, press)) return true;
  const auto tool =
      std::ranges::find_if(shell.tools(), [&](const Tool& one) { return matches_keys(one.keys, press); });
  if (shell.takeover() || tool == shell.tools().end()) return false;
  shell.choose_tool(tool->id);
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
  // A sign or a digit goes by what is typed, however the layout makes it: "]" is AltGr+9 in German, and "."
  // is Shift+; in French. Such a sign never falls back to its key, or it would choose tool 9.
  if (press.typed.size() == 1 && !is_letter(press.typed[0]) && !is_blank(press.typed[0]) && !press.alt) {
    const KeyPress sign{.name = press.typed, .repeat = press.repeat};
    const auto has_it = [&](const OwnedAction& owned) { return matches_keys(owned.action.keys, sign); };
    if (take_key(shell, sign) || std::ranges::any_of(shell.actions(), has_it)) return;
  }
  take_key(shell, press);
}

}  // namespace sat::ui
