#include "ui/bug_lab/fault_card.hpp"

#include <imgui.h>

#include "core/faults/catalogue.hpp"
#include "scenes/builtin/fault_assets.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::bug_lab {

void draw_cause_and_fix(Fault fault) {
  const FaultEntry& entry = fault_entry(fault);
  heading("Cause");
  paragraph(entry.cause);
  heading("Fix");
  const UseFace face(Face::mono);
  paragraph(entry.fix);
}

}  // namespace sat::ui::bug_lab
