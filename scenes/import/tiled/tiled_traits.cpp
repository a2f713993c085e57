#include "scenes/import/tiled/tiled_traits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>
#include <optional>

#include "scenes/import/level/vocabulary.hpp"
#include "scenes/import/tiled/tiled_element.hpp"
#include "scenes/io/text.hpp"

namespace sat::tiled {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, lower_case(trimmed(word))) > 0;
}

// Old maps have only strings, so "true" and "1" are how people wrote a flag.
std::optional<bool> truth_of(std::string_view value) {
  if (is_one_of(value, {"true", "1", "yes", "on"})) return true;
  if (is_one_of(value, {"false", "0", "no", "off", "none"})) return false;
  return std::nullopt;
}

Role role_of_name(const std::string& name, bool of_layer) {
  const bool one_way = vocabulary::means_one_way(name);
  const Ground weak = of_layer ? Ground::layer_name : Ground::name;
  if (vocabulary::means_trigger(name))
    return {of_layer ? Ground::layer_property : Ground::trigger_name, false};
  if (vocabulary::means_collision(name)) return {of_layer ? Ground::layer_property : weak, true, one_way};
  if (one_way || vocabulary::means_terrain(name)) return {weak, true, one_way};
  return vocabulary::means_marker(name) ? Role{weak, false} : Role{};
}

Traits gather_traits(const std::string& name, const std::string& tile_class,
                     const std::vector<Property>& properties, bool of_layer) {
  Traits traits{role_of_name(tile_class, of_layer).over(role_of_name(name, of_layer)), {}};
  if (!tile_class.empty())
    traits.marks.push_back({{SolidRule::Kind::tile_class, tile_class}, is_one_of(tile_class, {"solid"}), {}});
  std::optional<bool> solid;
  bool sensor = false;
  for (const auto& [key, value] : properties) {
    const std::optional<bool> truth = truth_of(value);
    const bool about_solidity = is_one_of(key, {"solid", "collides", "collidable"});
    if (truth && about_solidity) solid = *truth || solid.value_or(false);
    if (truth == true) {
      sensor |= is_one_of(key, {"sensor", "issensor", "is_sensor", "trigger", "istrigger", "is_trigger"});
      traits.role.one_way |= vocabulary::means_one_way(key);
      traits.marks.push_back({{SolidRule::Kind::property, key}, about_solidity, {}});
    } else if (!truth) {
      // An empty value may mean "set" or "not set", so it answers only to its full name.
      traits.marks.push_back({{SolidRule::Kind::property, fmt::format("{}={}", key, value)}, false, {}});
      if (!value.empty()) traits.marks.back().other_names = {key};
    }
  }
  if (sensor || solid)
    traits.role = {of_layer ? Ground::layer_property : Ground::property, !sensor && solid == true,
                   traits.role.one_way};
  return traits;
}

}  // namespace

// Tiled 1.9 alone calls it "class".
std::string class_of(const Element& element) {
  const std::string name = element.word("class");
  return name.empty() ? element.word("type") : name;
}

Role Role::over(Role outer) const {
  Role surer = ground >= outer.ground ? *this : outer;
  surer.one_way = one_way || outer.one_way;
  return surer;
}

Traits traits_of(const Element& element) {
  return gather_traits(element.word("name"), class_of(element), element.properties(), false);
}

Traits traits_of_properties(const std::vector<Property>& properties) {
  return gather_traits("", "", properties, false);
}

// In JSON a layer's "type" is its kind.
Traits traits_of_layer(const Element& layer) {
  return gather_traits(layer.word("name"), layer.word("class"), layer.properties(), true);
}

}  // namespace sat::tiled
