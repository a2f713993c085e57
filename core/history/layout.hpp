// A scene as it was built: its first world with the edits that build, and no steps.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "core/dynamics/world.hpp"
#include "core/history/edit.hpp"

namespace sat {

class Layout {
 public:
  explicit Layout(World first) : world_(std::move(first)) {}

  // Every building change of a timeline, in order, so that its ids hold here too.
  void build(std::span<const Edit> edits);
  // With the settings of `present`, and its poses for the bodies that were poured.
  World finish(const World& present) &&;

 private:
  void replace(const ReplaceBody& edit);

  World world_;
  std::vector<BodyId> poured_;
};

}  // namespace sat
