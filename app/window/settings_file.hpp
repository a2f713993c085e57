#pragma once

#include <string>

#include "core/support/stopwatch.hpp"
#include "ui/parts/notices.hpp"
#include "ui/parts/preferences.hpp"

namespace sat::app {

// Keeps the window's preferences in $XDG_CONFIG_HOME/satscope/settings.json.
class SettingsFile {
 public:
  // Reads them. A file that cannot be read is warned about, and is then never written over.
  SettingsFile(ui::Preferences& preferences, ui::Notices& notices);

  // Writes what has changed, and keeps what other windows have written. No more than once a second unless
  // `now`.
  void save(bool now);

 private:
  ui::Preferences read() const;

  ui::Preferences& preferences_;
  ui::Notices& notices_;
  std::string path_;
  ui::Preferences saved_;
  Stopwatch since_saved_;
};

}  // namespace sat::app
