// What the window remembers from one run to the next.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "render/layers.hpp"

namespace sat::ui {

inline constexpr std::size_t most_recent_files = 8;  // a menu that is read at a glance

struct Preferences {
  bool light_theme = false;
  bool presentation = false;  // large type, thick lines and a light theme; not saved
  bool legend = true;
  double ui_scale = 0;  // 0: the display's
  double left_width = 280;
  double right_width = 350;
  double bottom_height = 140;
  int window_width = 1280;
  int window_height = 720;
  render::Layers layers = render::Layers::standard();
  std::vector<std::string> recent_files;
  // For features, under keys such as "lessons.language". Saved soon after any change.
  std::map<std::string, std::string> extra;

  bool operator==(const Preferences&) const = default;
};

// Makes in `saved` the changes that turned `before` into `now`. Another window may have saved its own there.
void merge_changes(const Preferences& before, const Preferences& now, Preferences& saved);

inline constexpr int preferences_format = 1;

std::string preferences_to_json(const Preferences& preferences);
// Throws InputError, naming `file`, for a malformed text or a newer format.
Preferences preferences_from_json(const std::string& text, const std::string& file);

}  // namespace sat::ui
