#include "ui/frame/feature.hpp"

#include <algorithm>

namespace sat {
namespace {

std::vector<FeatureEntry>& feature_entries() {
  static std::vector<FeatureEntry> entries;
  return entries;
}

}  // namespace

const std::vector<FeatureEntry>& registered_features() { return feature_entries(); }

bool register_feature(FeatureEntry entry) {
  auto& entries = feature_entries();
  const auto later = std::find_if(entries.begin(), entries.end(),
                                  [&](const FeatureEntry& other) { return other.order > entry.order; });
  entries.insert(later, std::move(entry));
  return true;
}

}  // namespace sat
