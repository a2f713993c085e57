// The lesson file, format 1: see docs/lessons.md.
#pragma once

#include <span>

#include "scenes/course/lesson.hpp"

namespace sat::course {

inline constexpr int lesson_format = 1;

// `text` is UTF-8. Throws InputError with the line. `layer_names` are those that the canvas has; if there
// are none, any name passes.
Lesson read_lesson(std::string_view text, const std::string& file, Warnings& warnings,
                   std::span<const std::string_view> layer_names = {});

// The UTF-8 text of a built-in lesson, or of a file. Throws InputError, with the names, if it is neither.
std::string lesson_text(const std::string& name_or_path);

}  // namespace sat::course
