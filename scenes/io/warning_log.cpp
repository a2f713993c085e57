#include "scenes/io/warning_log.hpp"

#include <fmt/format.h>

namespace sat {

std::size_t WarningLog::add(const std::string& file, FunctionRef<std::string()> place,
                            const std::string& cause) {
  constexpr std::size_t most_causes = 100;  // nobody reads further, and each new cause may be slow to place
  const std::string key = file + '\n' + cause;
  auto found = entries_.find(key);
  const bool full = entries_.size() >= most_causes;
  if (found == entries_.end() && full) found = entries_.find("");
  if (found == entries_.end()) {
    const std::string where = place();
    warnings_.push_back(file + ": " + (where.empty() ? "" : where + ": ") + cause);
    entries_[full ? "" : key] = {warnings_.size() - 1, warnings_.back().size(), 0};
    return warnings_.size() - 1;
  }
  Entry& entry = found->second;
  ++entry.repeats;
  if (entry.index >= warnings_.size()) return entry.index;  // the owner has taken the warnings away
  std::string& warning = warnings_[entry.index];
  warning.resize(entry.length);
  warning += fmt::format(" (and {} more{})", entry.repeats, found->first.empty() ? " of other kinds" : "");
  return entry.index;
}

void WarningLog::add(const std::string& file, const std::string& place, const std::string& cause) {
  add(file, [&place] { return place; }, cause);
}

}  // namespace sat
