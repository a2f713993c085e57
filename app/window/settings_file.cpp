#include "app/window/settings_file.hpp"

#include "app/platform/user_folders.hpp"
#include "scenes/io/files.hpp"
#include "scenes/io/input_error.hpp"

namespace sat::app {

SettingsFile::SettingsFile(ui::Preferences& preferences, ui::Notices& notices)
    : preferences_(preferences), notices_(notices), path_(config_folder()) {
  if (path_.empty()) return;
  path_ += "/settings.json";
  if (!path_exists(path_)) return;
  try {
    preferences_ = saved_ = ui::preferences_from_json(read_file(path_, limits::mebibyte), path_);
  } catch (const InputError& error) {
    notices_.post(
        std::string(error.what()) + ". The usual settings are in use, and changes will not be kept.",
        ui::Severity::warning);
    path_.clear();
  }
}

void SettingsFile::save(bool now) {
  constexpr double least_interval_ms = 1000;  // dragging a splitter changes them in every frame
  if (path_.empty() || preferences_ == saved_ || (!now && since_saved_.elapsed_ms() < least_interval_ms))
    return;
  saved_ = preferences_;
  since_saved_ = {};
  try {
    write_file(path_, preferences_to_json(saved_));
  } catch (const InputError& error) {
    notices_.post(std::string(error.what()) + ". Changes to the settings will not be kept.",
                  ui::Severity::warning);
    path_.clear();
  }
}

}  // namespace sat::app
