// The files under assets/, embedded in the program.
#pragma once

#include <string_view>
#include <vector>

namespace sat {

struct Asset {
  std::string_view path;  // relative to assets/
  std::string_view content;
};

// Sorted by path.
const std::vector<Asset>& all_assets();

// Fonts, named by their roles. Only where the build bundles them: see bundle.cmake.
const std::vector<Asset>& bundled_assets();

// Those whose path starts with `prefix`, such as "lessons/".
std::vector<Asset> assets_under(std::string_view prefix);

// Throws std::out_of_range if there is no such asset.
std::string_view asset(std::string_view path);

}  // namespace sat
