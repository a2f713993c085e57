#include "ui/debugger/body_search.hpp"

#include <algorithm>
#include <string>

#include "core/geometry/shape_parts.hpp"

namespace sat::ui::debugger {
namespace {

char folded_letter(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

bool body_matches(const World& world, BodyId id, const std::string& word) {
  const BodyDef& body = world.definition(id);
  const auto same = [](char a, char b) { return folded_letter(a) == b; };
  if (std::search(body.name.begin(), body.name.end(), word.begin(), word.end(), same) != body.name.end())
    return true;
  if (word[0] >= '0' && word[0] <= '9') return word == std::to_string(id.index);
  if (word == "asleep") return body.type != BodyType::fixed && !world.state(id).awake;
  if (word == "faulty") return world.state(id).self_intersecting;
  if (word == "body" || word == name_of(body.type) || (word == "bullet" && body.bullet)) return true;
  return std::any_of(body.shapes.begin(), body.shapes.end(), [&](const ShapeDef& def) {
    return word == name_of(kind_of(def.shape)) || (word == "sensor" && body.is_sensor(def)) ||
           (word == "one-way" && body.one_way_of(def));
  });
}

}  // namespace

std::vector<BodyId> search_bodies(const World& world, std::string_view query) {
  std::vector<BodyId> found = world.bodies();
  for (std::size_t start = 0; start < query.size();) {
    const std::size_t end = std::min(query.find(' ', start), query.size());
    std::string word(query.substr(start, end - start));
    std::transform(word.begin(), word.end(), word.begin(), folded_letter);
    if (!word.empty()) std::erase_if(found, [&](BodyId id) { return !body_matches(world, id, word); });
    start = end + 1;
  }
  return found;
}

}  // namespace sat::ui::debugger
