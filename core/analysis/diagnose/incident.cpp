#include "core/analysis/diagnose/incident.hpp"

#include <algorithm>

namespace sat::diagnose {

void IncidentGroup::add(const Incident& incident) {
  if (count++ == 0 || incident.place.index < first.place.index) first = incident;
  predicted += incident.is_predicted ? 1 : 0;
}

naming::Cause IncidentGroup::cause() const {
  if (!first.pattern.empty()) return {.pattern = first.pattern};
  const auto& all = faults::all();
  const Fault usual =
      *std::ranges::find(all, first.symptom, [](Fault fault) { return faults::entry(fault).symptom; });
  // A quarter is enough, since the bottom of a pile stays sunk even if each push is made in full.
  if (predicted * 4 >= count)
    return {
        usual, {usual}, {static_cast<std::size_t>(predicted), static_cast<std::size_t>(count - predicted)}};
  return {.candidates = {usual},
          .pattern = "the overlap stays much deeper than the swing, as when a solver has too few passes"};
}

}  // namespace sat::diagnose
