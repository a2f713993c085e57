// What differs between windowing systems, beyond what SDL hides.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/geometry/vec2.hpp"

struct SDL_Window;

namespace sat::app::display {

// Before SDL starts.
void set_hints();
// Before each window is made: asks SDL for the kind of OpenGL that render/gl/api.hpp has.
void choose_gl();
// Whole sentences, for when that cannot be had.
std::string_view gl_advice();

// What the interface must scale itself by, on the screen that the window is on: 1 where the system does that.
double scale_of(SDL_Window* window);
// At `size`, if it has a say in that.
void show(SDL_Window* window, Vec2 size);

// Whether the clipboard can be read now. A page reads it only as the user pastes: if not, it asks them to,
// and Ctrl+V then comes as an event.
bool ask_for_clipboard();

// SDL 2 loses some of the text that X11 hands over. These give nothing where SDL can be trusted.

// Empty if it holds no text. Throws InputError if its owner stops answering, or sends too much.
std::optional<std::string> clipboard_text();
// All that was last dropped on the window.
std::optional<std::string> dropped_text(SDL_Window* window);

}  // namespace sat::app::display
