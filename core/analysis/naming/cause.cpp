#include "core/analysis/naming/cause.hpp"

#include <fmt/format.h>

namespace sat::naming {
namespace {

std::string listed_faults(std::span<const Fault> faults) {
  std::vector<std::string> names;
  for (const Fault fault : faults) names.emplace_back(name_of(fault));
  return listed(names);
}

}  // namespace

std::string listed(const std::vector<std::string>& items) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i)
    text += (i == 0 ? "" : i + 1 == items.size() ? " and " : ", ") + items[i];
  return text;
}

std::string capitalised(std::string text) {
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text;
}

std::string as_sentence(std::string clause) {
  if (!clause.ends_with('.')) clause += '.';
  return capitalised(std::move(clause));
}

void describe(Cause& cause, const std::string& pattern) {
  cause.pattern =
      cause.fitted.empty() ? pattern : fmt::format("it answers as if {}; {}", cause.fitted, pattern);
  cause.fitted.clear();
}

std::string grounds_text(const Cause& cause) {
  if (!cause.fault) {
    std::string text = cause.pattern.empty() ? "" : fmt::format("Pattern: {}. ", cause.pattern);
    if (cause.candidates.empty()) return text + "No known fault fits.";
    return text + fmt::format("No fault is proven, though {} would give much the same.",
                              listed_faults(cause.candidates));
  }
  std::string text = cause.fitted.empty() ? "" : as_sentence(cause.fitted) + ' ';
  text += fmt::format("Evidence: {} explained, {} contradicted.", cause.evidence.explained,
                      cause.evidence.contradicted);
  if (cause.candidates.size() > 1)
    text += fmt::format(" {} {} as well.", listed_faults(std::span(cause.candidates).subspan(1)),
                        cause.candidates.size() == 2 ? "fits" : "fit");
  return text;
}

bool are_strays(std::size_t unexplained, std::size_t named) {
  return unexplained <= 5 && unexplained * 40 <= named;
}

std::string strays_note(std::size_t count) {
  return fmt::format(
      "{} more wrong answer{} no model, which is too few to tell from a side effect of what is named. Mend "
      "that, and look again.",
      count, count == 1 ? " fits" : "s fit");
}

}  // namespace sat::naming
