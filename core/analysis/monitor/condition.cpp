#include "core/analysis/monitor/condition.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "core/dynamics/world.hpp"
#include "core/support/from_chars.hpp"

namespace sat::monitor {
namespace {

template <class T>
std::optional<T> whole_word_as(std::string_view word) {
  T value{};
  const auto [end, error] = from_chars(word.data(), word.data() + word.size(), value);
  return error == std::errc{} && end == word.data() + word.size() ? std::optional(value) : std::nullopt;
}

BreakKind parse_kind(std::string_view word) {
  if (const auto kind = from_name<BreakKind>(word)) return *kind;
  std::string known;
  for (const std::string_view name : names_of(BreakKind{}))
    known += fmt::format("{}{}", known.empty() ? "" : ", ", name);
  throw std::invalid_argument(fmt::format("\"{}\" is not a condition; the conditions are {}", word, known));
}

double parse_limit(BreakKind kind, std::string_view word) {
  if (!default_limit(kind, {})) throw std::invalid_argument(fmt::format("{} takes no limit", name_of(kind)));
  const double most = kind == BreakKind::normal_flip ? 180 : max_coordinate;
  const auto limit = whole_word_as<double>(word);
  if (limit && *limit >= 0 && *limit <= most) return *limit;
  throw std::invalid_argument(
      fmt::format("the limit must be a number from 0 to {:g}, not \"{}\"", most, word));
}

std::vector<BodyId> bodies_named(std::string_view name, const World& world) {
  std::vector<BodyId> ids = world.bodies();
  std::erase_if(ids, [&](BodyId id) { return name.empty() || world.definition(id).name != name; });
  return ids;
}

std::vector<BodyId> parse_body(std::string_view word, const World& world) {
  if (const auto index = whole_word_as<std::size_t>(word)) {
    if (*index < world.body_count()) return {world.bodies()[*index]};
    throw std::invalid_argument(
        fmt::format("there is no body {}: the scene has {}, numbered from 0", *index, world.body_count()));
  }
  std::vector<BodyId> named = bodies_named(word, world);
  if (named.empty()) throw std::invalid_argument(fmt::format("no body is named \"{}\"", word));
  return named;
}

void parse_bodies(std::string_view list, const World& world, Breakpoint& breakpoint) {
  const bool is_list = list.find_first_of(",+") != std::string_view::npos;
  if (is_list) breakpoint.bodies = bodies_named(list, world);  // a name may hold either sign
  if (!breakpoint.bodies.empty()) return;
  breakpoint.between = list.find('+') != std::string_view::npos;
  if (breakpoint.between && list.find(',') != std::string_view::npos)
    throw std::invalid_argument(R"(join the bodies by "," or by "+", not by both)");
  for (std::size_t start = 0; start <= list.size();) {
    const std::size_t end = std::min(list.find_first_of(",+", start), list.size());
    for (const BodyId id : parse_body(list.substr(start, end - start), world))
      breakpoint.bodies.push_back(id);
    start = end + 1;
  }
}

}  // namespace

Breakpoint parse_condition(std::string_view text, const World& world) {
  try {
    const std::size_t at = text.find('@');
    const std::string_view head = text.substr(0, at);
    const std::size_t sign = head.find_first_of("=>:");
    Breakpoint breakpoint{.kind = parse_kind(head.substr(0, sign))};
    if (sign != std::string_view::npos)
      breakpoint.limit = parse_limit(breakpoint.kind, head.substr(sign + 1));
    if (at != std::string_view::npos) parse_bodies(text.substr(at + 1), world, breakpoint);
    return breakpoint;
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(fmt::format("--break {}: {}", text, error.what()));
  }
}

}  // namespace sat::monitor
