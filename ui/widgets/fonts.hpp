// Inter, else ImGui's own font; and a monospace for code.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace sat::ui {

enum class Face : std::uint8_t { body, bold, heading, small, mono };

// Uses a face until the end of the scope.
class UseFace {
 public:
  explicit UseFace(Face face);
  ~UseFace();
  UseFace(const UseFace&) = delete;
  UseFace& operator=(const UseFace&) = delete;
};

// Latin, Greek, Cyrillic, arrows and common mathematics are always there. This adds any other characters
// of `text`, from the system's CJK font, before the next frame. Cheap when they are all there already.
void need_characters(std::string_view text);
bool has_cjk_font();

// What to multiply sizes in pixels by: HiDPI, and presentation mode.
float ui_scale();
inline float scaled(double pixels) { return static_cast<float>(pixels) * ui_scale(); }

// For the window's loop, between frames. `density` is the framebuffer's pixels to each of ImGui's.
// Returns whether the atlas was rebuilt.
bool update_fonts(float scale, float density);

}  // namespace sat::ui
