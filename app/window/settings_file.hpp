#pragma once

#include <string>

#include "core/support/stopwatch.hpp"
#include "ui/frame/preferences.hpp"

namespace sat {

class Workbench;

// Keeps the workbench's preferences in $XDG_CONFIG_HOME/satscope/settings.json.
class SettingsFile {
 public:
  // Reads them. A file that cannot be read is warned about, and is then never written over.
  explicit SettingsFile(Workbench& bench);

  // Writes them if they have changed, but no more than once a second unless `now`.
  void save(bool now);

 private:
  Workbench& bench_;
  std::string path_;
  Preferences saved_;
  Stopwatch since_saved_;
};

}  // namespace sat
