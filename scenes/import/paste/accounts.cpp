#include "scenes/import/paste/accounts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "core/geometry/shape_parts.hpp"
#include "scenes/io/text.hpp"

namespace sat::paste {
namespace {

// By origin. Entries are computed from earlier ones, so one pass backward reaches all their operands.
std::vector<NumberUse> uses_of_entries(std::span<const Body> bodies, const Ledger& ledger) {
  std::vector<NumberUse> uses(ledger.size());
  for (std::size_t b = bodies.size(); b-- > 0;) {
    const std::vector<Origin>& sources = bodies[b].sources;
    for (std::size_t i = sources.size(); i-- > 0;)
      uses[sources[i]] = {{},
                          NumberUse::Kind::used,
                          static_cast<std::uint32_t>(b),
                          static_cast<std::uint32_t>(i / Body::sources_per_point)};
  }
  for (Origin origin = ledger.size(); origin-- > 1;) {
    if (uses[origin].kind != NumberUse::Kind::used) continue;
    for (const Origin operand : ledger[origin].from)
      if (uses[operand].kind != NumberUse::Kind::used) uses[operand] = uses[origin];
  }
  return uses;
}

struct MissedLine {
  std::string listed;
  std::size_t count = 0;
  bool all_zero = true;  // as a position or an angle that would change nothing
};

void warn_of_missed(const std::map<std::uint32_t, MissedLine>& lines, Report& report) {
  for (const auto& [line, missed] : lines) {
    if (missed.all_zero) continue;
    const std::string cause =
        fmt::format("{} like geometry, but went into no shape", missed.count == 1 ? "looks" : "look");
    report.doubt(line, missed.listed + ' ' + cause);
    report.note(line, fmt::format("unused: {} {}", missed.listed, cause));
  }
}

std::size_t number_length(std::string_view text) {
  constexpr std::size_t longest = 64;
  const std::optional<Number> number = scan_number(text.substr(0, longest), false);
  return number ? number->text.size() : 1;
}

}  // namespace

std::vector<NumberUse> settle_ledger(std::span<const Body> bodies, Report& report,
                                     FunctionRef<TextSpan(std::string_view)> span_of) {
  constexpr std::size_t most_listed = 8;
  const Ledger& ledger = report.ledger;
  std::vector<NumberUse> uses = uses_of_entries(bodies, ledger);
  std::map<std::uint32_t, MissedLine> lines;
  const char* last_listed = nullptr;
  for (Origin origin = 1; origin < ledger.size(); ++origin) {
    const Ledger::Entry& entry = ledger[origin];
    if (!entry.geometric || entry.excused || entry.text.empty() || uses[origin].kind == NumberUse::Kind::used)
      continue;
    uses[origin].kind = NumberUse::Kind::missed;
    MissedLine& missed = lines[entry.line];
    if (entry.text.data() == std::exchange(last_listed, entry.text.data())) continue;  // a vector's x and y
    if (++missed.count <= most_listed)
      missed.listed += (missed.count > 1 ? ", " : "") + printable(entry.text, 40);
    if (missed.count == most_listed + 1) missed.listed += " and more";
    missed.all_zero = missed.all_zero && entry.text.find_first_not_of("-0.f") == std::string_view::npos;
  }
  warn_of_missed(lines, report);

  std::vector<NumberUse> literals;
  for (Origin origin = ledger.size(); origin-- > 1;) {
    const Ledger::Entry& entry = ledger[origin];
    NumberUse& use = uses[origin];
    if (use.kind == NumberUse::Kind::missed) {
      const auto line = lines.find(entry.line);
      if (entry.literal && line != lines.end() && line->second.all_zero) continue;
      for (const Origin operand : entry.from)
        if (uses[operand].kind == NumberUse::Kind::unused) uses[operand].kind = NumberUse::Kind::missed;
    }
    if (!entry.literal || use.kind == NumberUse::Kind::unused) continue;
    use.span = span_of(entry.text);
    literals.push_back(use);
  }
  std::ranges::reverse(literals);
  return literals;
}

void add_other_numbers(std::vector<NumberUse>& numbers, std::string_view text) {
  std::ranges::stable_sort(numbers, {}, [](const NumberUse& number) { return number.span.begin; });
  std::vector<NumberUse> all;
  std::size_t at = 0;
  const auto scan_to = [&](std::size_t end) {
    for (; at < end; ++at) {
      // A character beyond ASCII may be a minus sign or a blank, and so does not make a name.
      const char before = at > 0 ? text[at - 1] : ' ';
      if (!is_digit(text[at]) || is_letter(before) || is_digit(before) || before == '_') continue;
      all.push_back({{at, at + number_length(text.substr(at, end - at))}});
      at = all.back().span.end - 1;
    }
  };
  for (const NumberUse& number : numbers) {
    if (number.span.begin < at) continue;  // it went into several shapes
    scan_to(number.span.begin);
    all.push_back(number);
    at = number.span.end;
  }
  scan_to(text.size());
  numbers = std::move(all);
}

}  // namespace sat::paste
