#include "scenes/reports/cause_json.hpp"

#include <nlohmann/json.hpp>

namespace sat {

json::Tree json_of(const naming::Cause& cause) {
  json::Tree out{{"fault", cause.fault ? json::Tree(name_of(*cause.fault)) : json::Tree()},
                 {"candidates", json::list_of(cause.candidates, [](Fault fault) { return name_of(fault); })}};
  if (cause.fault)
    out["evidence"] = {{"explained", cause.evidence.explained},
                       {"contradicted", cause.evidence.contradicted}};
  if (!cause.fitted.empty()) out["fitted"] = cause.fitted;
  if (!cause.fault) out["pattern"] = cause.pattern;
  return out;
}

}  // namespace sat
