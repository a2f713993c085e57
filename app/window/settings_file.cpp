#include "app/window/settings_file.hpp"

#include "app/platform/user_folders.hpp"
#include "scenes/io/files.hpp"
#include "scenes/io/input_error.hpp"
#include "ui/frame/workbench.hpp"

namespace sat {

SettingsFile::SettingsFile(Workbench& bench) : bench_(bench), path_(config_folder()) {
  if (path_.empty()) return;
  path_ += "/settings.json";
  if (!path_exists(path_)) return;
  try {
    bench.preferences() = saved_ = preferences_from_json(read_file(path_, limits::mebibyte), path_);
  } catch (const InputError& error) {
    bench.message(
        std::string(error.what()) + ". The usual settings are in use, and changes will not be kept.",
        Severity::warning);
    path_.clear();
  }
}

void SettingsFile::save(bool now) {
  if (path_.empty() || bench_.preferences() == saved_ || (!now && since_saved_.elapsed_ms() < 1000)) return;
  saved_ = bench_.preferences();
  since_saved_ = {};
  try {
    write_file(path_, preferences_to_json(saved_));
  } catch (const InputError& error) {
    bench_.message(std::string(error.what()) + ". Changes to the settings will not be kept.",
                   Severity::warning);
    path_.clear();
  }
}

}  // namespace sat
