#include "app/window/settings_file.hpp"

#include <SDL.h>

#include <cerrno>
#include <utility>

#include "app/platform/user_folders.hpp"
#include "scenes/io/file_lock.hpp"
#include "scenes/io/files.hpp"
#include "scenes/io/input_error.hpp"

namespace sat::app {

SettingsFile::SettingsFile(ui::Preferences& preferences, ui::Notices& notices)
    : preferences_(preferences), notices_(notices), path_(config_folder()) {
  if (path_.empty()) return;
  path_ += "/settings.json";
  try {
    preferences_ = saved_ = read();
  } catch (const InputError& error) {
    notices_.post(
        std::string(error.what()) + ". The usual settings are in use, and changes will not be kept.",
        ui::Severity::warning);
    path_.clear();
  }
}

ui::Preferences SettingsFile::read() const {
  return path_exists(path_) ? ui::preferences_from_json(read_file(path_, limits::mebibyte), path_)
                            : ui::Preferences{};
}

void SettingsFile::save(bool now) {
  constexpr double least_interval_ms = 1000;  // dragging a splitter changes them in every frame
  if (path_.empty() || preferences_ == saved_ || (!now && since_saved_.elapsed_ms() < least_interval_ms))
    return;
  // Another window holds it only while it writes. If it cannot be had at all, writing will say why.
  constexpr double patience_ms = 500;
  std::optional<FileLock> lock = FileLock::try_to_take(path_ + ".lock");
  for (const Stopwatch waited; !lock && errno == EWOULDBLOCK && waited.elapsed_ms() < patience_ms;
       SDL_Delay(5))
    lock = FileLock::try_to_take(path_ + ".lock");
  since_saved_ = {};
  try {
    ui::Preferences merged = read();
    merge_changes(std::exchange(saved_, preferences_), preferences_, merged);
    write_file(path_, preferences_to_json(merged));
  } catch (const InputError& error) {
    notices_.post(std::string(error.what()) + ". Changes to the settings will not be kept.",
                  ui::Severity::warning);
    path_.clear();
  }
}

}  // namespace sat::app
