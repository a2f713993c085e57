// From a key to the action or the tool that it stands for.
#pragma once

#include <string>
#include <string_view>

#include "ui/parts/shell.hpp"

namespace sat::ui {

struct KeyPress {
  std::string name;  // SDL's, in lower case
  bool ctrl = false;
  bool shift = false;
  bool alt = false;
  bool repeat = false;
  std::string typed;  // the text that it gives on the user's layout, if any
};

// `keys` as in Action::keys.
bool matches_keys(std::string_view keys, const KeyPress& press);
// Runs the first enabled action that has this key, and lets through what that throws.
void press_key(Shell& shell, const KeyPress& press);

// A takeover shuts most actions out. One that is available may still be disabled.
bool is_available(const Shell& shell, const OwnedAction& owned);
bool is_enabled(const Shell& shell, const OwnedAction& owned);

}  // namespace sat::ui
