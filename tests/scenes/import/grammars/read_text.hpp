// What the grammars make of a text, in forms that are short to write in a test.
#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/geometry/shape_parts.hpp"
#include "scenes/import/grammars/grammars.hpp"
#include "scenes/io/input_error.hpp"

namespace sat::test {

inline grammars::Reading reading_of(std::string_view text) {
  Warnings warnings;
  return grammars::read(text, "text", warnings).value();
}

// Such as "ship polygon 0,0 4,0 0,3 / 1,1 2,1 1,2; circle 1,2 r0". An error starts with "!", and a text that
// is left to other readers gives "-".
inline std::string sketch_of(std::string_view text) {
  const auto rounded = [](double value) { return std::round(value * 1e9) / 1e9 + 0.0; };
  Warnings warnings;
  std::optional<grammars::Reading> reading;
  try {
    reading = grammars::read(text, "text", warnings);
  } catch (const InputError& error) {
    return std::string("! ") + error.what();
  }
  if (!reading) return "-";
  std::string sketch;
  for (SourcedBody& sourced : reading->bodies) {
    Shape& shape = sourced.body.shapes.at(0).shape;
    sketch += (sketch.empty() ? "" : "; ") + sourced.body.name + (sourced.body.name.empty() ? "" : " ");
    sketch += names_of(ShapeKind{})[shape.index()];
    const std::vector<Ring*> rings = rings_of(shape);
    for (const Vec2* point : points_of(shape)) {
      for (std::size_t i = 1; i < rings.size(); ++i)
        if (point == rings[i]->data()) sketch += " /";
      sketch += fmt::format(" {},{}", rounded(point->x), rounded(point->y));
    }
    if (const double* radius = radius_of(shape)) sketch += fmt::format(" r{}", rounded(*radius));
  }
  return sketch;
}

inline std::string warnings_about(std::string_view text) {
  Warnings warnings;
  grammars::read(text, "text", warnings);
  std::string lines;
  for (const std::string& warning : warnings) lines += warning + '\n';
  return lines;
}

struct Sketched {
  std::string text;
  std::string sketch;  // of an error, a part of it
};

inline void expect_sketches(std::initializer_list<Sketched> cases) {
  for (const auto& [text, sketch] : cases) {
    if (sketch.starts_with("! ")) {
      EXPECT_THAT(sketch_of(text),
                  testing::AllOf(testing::StartsWith("!"), testing::HasSubstr(sketch.substr(2))))
          << text;
    } else {
      EXPECT_EQ(sketch_of(text), sketch) << text;
    }
  }
}

}  // namespace sat::test
