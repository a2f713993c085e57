// What the canvas shows. Lessons, flags and the settings file know the layers by name.
#pragma once

#include <cstdint>
#include <initializer_list>

#include "core/support/names.hpp"

namespace sat::render {

enum class Layer : std::uint8_t {
  polygons,
  pieces,    // the convex pieces of concave shapes
  vertices,  // numbers and winding
  normals,
  origins,  // and centres of mass
  names,
  velocities,
  sleeping,
  aabbs,
  cells,  // the broad phase's structure
  candidates,
  colliding,
  contacts,
  speculative,
  mtv,
  epsilon,
  sweeps,
  inspector,  // the inspected pair's axes and intervals
  trails,
  rulers,  // the background's rulings and scale
  rays,    // these two are a capture's
  sprites,
};

constexpr Names<22> names_of(Layer) {
  return {"polygons",   "pieces",      "vertices", "normals", "origins",    "names",
          "velocities", "sleeping",    "aabbs",    "cells",   "candidates", "colliding",
          "contacts",   "speculative", "mtv",      "epsilon", "sweeps",     "inspector",
          "trails",     "rulers",      "rays",     "sprites"};
}

class Layers {
 public:
  constexpr Layers() = default;
  constexpr Layers(std::initializer_list<Layer> layers) {
    for (const Layer layer : layers) set(layer);
  }

  static constexpr Layers standard() {
    return {Layer::polygons, Layer::pieces,  Layer::sleeping, Layer::colliding, Layer::contacts,
            Layer::mtv,      Layer::epsilon, Layer::sweeps,   Layer::inspector, Layer::trails,
            Layer::rulers,   Layer::rays,    Layer::sprites};
  }

  constexpr bool has(Layer layer) const { return (bits_ & bit(layer)) != 0; }
  constexpr void set(Layer layer, bool on = true) { bits_ = on ? bits_ | bit(layer) : bits_ & ~bit(layer); }
  bool operator==(const Layers&) const = default;

 private:
  static constexpr std::uint32_t bit(Layer layer) { return 1U << static_cast<unsigned>(layer); }
  std::uint32_t bits_ = 0;
};

}  // namespace sat::render
