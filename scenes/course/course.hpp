// The lessons that ship with the program: the files under assets/lessons.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sat::course {

// In the course's order. assets/lessons/01-shadows.json is named "shadows".
std::vector<std::string> lesson_names();

// The file's text, or none if no lesson has that name.
std::optional<std::string_view> lesson_source(std::string_view name);

}  // namespace sat::course
