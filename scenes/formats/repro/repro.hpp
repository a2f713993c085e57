// A few bodies, in a form that can go into a bug report or a test suite.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "scenes/model/scene.hpp"

namespace sat::repro {

enum class Format : std::uint8_t { scene, pair, cpp, csharp, javascript, python, gdscript };
constexpr Names<7> names_of(Format) {
  return {"scene", "pair", "cpp", "csharp", "javascript", "python", "gdscript"};
}

// Such as ".py".
std::string_view file_ending(Format format);

inline constexpr std::size_t most_bodies = 200;  // in every format but a scene

// `excerpt` holds just the bodies wanted. Geometry is exact to the bit. Every format but a scene gives
// the right answer for the two bodies, whatever the scene's fault or EPSILON; of more than two, for
// each pair that is near, unless both are static. Throws InputError if that leaves no pair.
std::string export_text(const Scene& excerpt, Format format);

}  // namespace sat::repro
