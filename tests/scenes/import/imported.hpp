// A level as it loads, for the importers' tests.
#pragma once

#include <algorithm>

#include "scenes/load/load.hpp"
#include "tests/scenes/shape_text.hpp"

namespace sat::test {

struct Imported {
  Warnings warnings;
  LoadedScene loaded;

  explicit Imported(const std::string& path) : loaded(load_source(path, warnings)) {}
  const BodyDef& body(std::size_t index) const { return loaded.scene.bodies.at(index); }
  Shape shape(std::size_t index, std::size_t shape = 0) const {
    return transformed(body(index).shapes.at(shape).shape, body(index).transform());
  }
  std::string text(std::size_t index, std::size_t which = 0) const { return shape_text(shape(index, which)); }
  bool warns(const std::string& words) const {
    return std::any_of(warnings.begin(), warnings.end(),
                       [&](const std::string& w) { return w.find(words) != std::string::npos; });
  }
};

inline std::string polygon_text(const Ring& ring) { return shape_text(Polygon{ring, {}}); }

}  // namespace sat::test
