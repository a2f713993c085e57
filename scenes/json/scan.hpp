// The characters of JSON, for the syntax check and for the accessors that rely on it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "scenes/text/text.hpp"

namespace sat::json_scan {

// Numbers, and words such as true and NaN, are made of these.
constexpr bool is_word_character(char c) {
  return is_digit(c) || c == '.' || c == '-' || is_letter(c) || c == '+' || c == '_';
}

// Containers at least this long are indexed, so that skipping a value never takes long.
inline constexpr std::size_t long_container = 2048;

// Of a checked string, its quotes included.
std::string unescaped(std::string_view literal);

}  // namespace sat::json_scan
