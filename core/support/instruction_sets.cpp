#include "core/support/instruction_sets.hpp"

#include <hwy/targets.h>

namespace sat {

std::string_view instruction_set_in_use() {
  return hwy::TargetName(hwy::SupportedAndGeneratedTargets().front());
}

void for_each_instruction_set(FunctionRef<void(std::string_view name)> visit) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    visit(hwy::TargetName(target));
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace sat
