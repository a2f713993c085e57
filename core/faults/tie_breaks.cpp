#include "core/faults/tie_breaks.hpp"

#include <algorithm>

namespace sat::faults {
namespace {

// These faults, and then the rest.
std::vector<Fault> starting_with(std::initializer_list<std::string_view> names) {
  std::vector<Fault> order;
  for (const std::string_view name : names) order.push_back(named(name));
  for (const Fault fault : all())
    if (std::find(order.begin(), order.end(), fault) == order.end()) order.push_back(fault);
  return order;
}

}  // namespace

const std::vector<FaultVariant>& all_variants() {
  static const auto variants = [] {
    // Late comes swapped-interval: some of its variants miss every pair, and so fit any list of misses.
    std::vector<FaultVariant> list;
    for (const Fault fault : starting_with(
             {"one-polygon-axes",     "edge-as-axis",      "missing-closing-edge", "missing-circle-axis",
              "missing-segment-axis", "zero-length-edge",  "unnormalized-axis",    "flipped-normal",
              "center-direction",     "unoriented-normal", "coincident-centers",   "containment-overlap",
              "projection-from-zero", "winding",           "concave-as-convex",    "epsilon-too-large",
              "unrotated-normals",    "scaled-normals",    "transform-order",      "swapped-interval"}))
      for (const Variant& variant : entry(fault).variants) list.push_back({fault, variant});
    return list;
  }();
  return variants;
}

const std::vector<FaultRetest>& all_retests() {
  static const auto retests = [] {
    std::vector<FaultRetest> list;
    for (const Fault fault :
         starting_with({"zero-length-edge", "coincident-centers", "missing-segment-axis", "float-precision",
                        "concave-as-convex", "winding", "one-polygon-axes"}))
      for (const Retest& retest : entry(fault).check.retests) list.push_back({fault, retest});
    return list;
  }();
  return retests;
}

std::size_t rank_in_recordings(Fault fault) {
  // A fault that needs special shapes comes before one that would spoil any pair: that the wrong answers all
  // have those shapes is evidence in itself.
  static const std::vector<Fault> order = starting_with(
      {"coincident-centers",   "missing-segment-axis", "zero-length-edge",    "concave-as-convex",
       "missing-circle-axis",  "flipped-normal",       "scaled-normals",      "center-cell-only",
       "stale-aabb",           "transform-order",      "containment-overlap", "center-direction",
       "missing-closing-edge", "one-polygon-axes",     "unrotated-normals",   "unoriented-normal",
       "unnormalized-axis",    "epsilon-too-large",    "float-precision",     "winding",
       "edge-as-axis",         "projection-from-zero", "swapped-interval"});
  return static_cast<std::size_t>(std::find(order.begin(), order.end(), fault) - order.begin());
}

}  // namespace sat::faults
