// The characters of JSON, for the syntax check and for the accessors that rely on it.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "scenes/io/text.hpp"

namespace sat::json::scan {

// A table, since skipping values is most of the time that a large file takes to load.
class CharacterSet {
 public:
  constexpr explicit CharacterSet(std::string_view characters) {
    for (const char c : characters) members_[static_cast<unsigned char>(c)] = true;
  }
  constexpr bool has(char c) const { return members_[static_cast<unsigned char>(c)]; }

 private:
  std::array<bool, 256> members_{};
};

// Of numbers, and of words such as true and NaN.
inline constexpr CharacterSet word_characters{
    "0123456789.+-_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"};
// All that skipping a container has to notice.
inline constexpr CharacterSet structure_characters{"[]{}\"/"};

// Containers at least this long are indexed, so that skipping a value never takes long.
inline constexpr std::size_t long_container = 2048;

// Of a checked string, its quotes included.
std::string unescaped(std::string_view literal);

}  // namespace sat::json::scan
