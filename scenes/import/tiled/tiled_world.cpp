#include "scenes/import/tiled/tiled_world.hpp"

#include <fmt/format.h>

#include <regex>

#include "scenes/io/files.hpp"
#include "scenes/io/limits.hpp"
#include "scenes/io/text.hpp"

namespace sat::tiled {
namespace {

std::regex regex_of(const Element& pattern) {
  constexpr std::size_t longest = 256;  // as a file's name; the regex compiler recurses on its length
  const std::string text = pattern.text("regexp");
  if (text.size() > longest) pattern.fail(fmt::format("the regexp is longer than the limit of {}", longest));
  std::regex::flag_type flags = std::regex::ECMAScript;
#ifdef __GLIBCXX__
  flags |= std::regex_constants::__polynomial;  // libc++ gives up by itself on a search that explodes
#endif
  std::regex regex(text, flags);
  if (regex.mark_count() != 2) pattern.fail("the regexp needs two groups, for x and y: " + excerpt(text));
  return regex;
}

}  // namespace

bool is_world(const Element& root) {
  return root.is_json() && (root.kind() == "world" || root.marked("maps") || root.marked("patterns"));
}

std::vector<PlacedMap> maps_of_world(const Element& root, const Includes& includes) {
  std::vector<PlacedMap> maps;
  const auto add = [&](PlacedMap map) {
    if (maps.size() == limits::included_files)
      root.fail(fmt::format("more maps than the limit of {}", limits::included_files));
    maps.push_back(std::move(map));
  };
  root.each("", "maps", [&](const Element& map) {
    if (map.text("fileName").empty()) map.fail(R"(the map has no "fileName")");
    add({map.text("fileName"), map.vector("x", "y")});
  });
  if (!root.marked("patterns")) return maps;
  const std::vector<std::string> files = includes.files_beside(root.file(), false);
  root.each("", "patterns", [&](const Element& pattern) {
    try {
      const std::regex regex = regex_of(pattern);
      for (const std::string& path : files) {
        const std::string name = file_name_of(path);
        std::smatch groups;
        if (!std::regex_search(name, groups, regex)) continue;
        const Vec2 index{parse_number(groups.str(1)).value_or(0), parse_number(groups.str(2)).value_or(0)};
        add({name, index * pattern.vector("multiplierX", "multiplierY", {1, 1}) +
                       pattern.vector("offsetX", "offsetY")});
      }
    } catch (const std::regex_error& error) {
      pattern.fail(fmt::format("the regexp cannot be used: {}", error.what()));
    }
  });
  return maps;
}

}  // namespace sat::tiled
