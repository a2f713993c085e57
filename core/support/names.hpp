// The names by which files, flags and panels know an enum's values.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace sat {

// Declare `constexpr auto names_of(Enum)` beside the enum, returning Names<N>{...} in the values' order.
template <std::size_t N>
using Names = std::array<std::string_view, N>;

template <class Enum>
constexpr std::string_view name_of(Enum value) {
  return names_of(value)[static_cast<std::size_t>(value)];
}

template <class Enum>
constexpr std::optional<Enum> from_name(std::string_view name) {
  const auto names = names_of(Enum{});
  for (std::size_t i = 0; i < names.size(); ++i)
    if (names[i] == name) return static_cast<Enum>(i);
  return std::nullopt;
}

template <class Enum>
constexpr auto all_values() {
  std::array<Enum, names_of(Enum{}).size()> values{};
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = static_cast<Enum>(i);
  return values;
}

}  // namespace sat
