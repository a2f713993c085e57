#include "ui/bug_lab/fault_card.hpp"

#include <imgui.h>

#include "core/faults/catalogue.hpp"
#include "scenes/builtin/fault_assets.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::bug_lab {

std::string with_grounds_apart(std::string message, const naming::Cause& cause) {
  const std::size_t grounds = message.find(" " + naming::grounds_text(cause));
  if (grounds != std::string::npos) message.replace(grounds, 1, "\n\n");
  return message;
}

void draw_cause_and_fix(Fault fault) {
  const FaultEntry& entry = fault_entry(fault);
  heading("Cause");
  paragraph(entry.cause);
  heading("Fix");
  const UseFace face(Face::mono);
  paragraph(entry.fix);
}

}  // namespace sat::ui::bug_lab
