#include "assets/assets.hpp"

#include <stdexcept>
#include <string>

namespace sat {

std::vector<Asset> assets_under(std::string_view prefix) {
  std::vector<Asset> found;
  for (const Asset& entry : all_assets())
    if (entry.path.starts_with(prefix)) found.push_back(entry);
  return found;
}

std::string_view asset(std::string_view path) {
  for (const Asset& entry : all_assets())
    if (entry.path == path) return entry.content;
  throw std::out_of_range("no embedded asset named " + std::string(path));
}

}  // namespace sat
