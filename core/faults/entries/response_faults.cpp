// Parts of a step that a simple engine leaves out. They show in how bodies move, not in any one contact.
#include "core/faults/entries/entry.hpp"

namespace sat::faults {

std::vector<Entry> response_faults() {
  return {
      {.name = "tunneling",
       .site = Site::step,
       .step = {.continuous = false},
       .diagnose = {.symptom = MotionSymptom::tunneling,
                    .advice = R"(If the game put it there on purpose, mark it "teleported" in that frame.)"}},
      {.name = "ghost-seam",
       .site = Site::step,
       .step = {.mend_seams = false},
       .diagnose = {.symptom = MotionSymptom::ghost_seam}},
      {.name = "overcorrection",
       .site = Site::step,
       .step = {.soft_contacts = false},
       .diagnose = {.symptom = MotionSymptom::jitter}},
  };
}

}  // namespace sat::faults
