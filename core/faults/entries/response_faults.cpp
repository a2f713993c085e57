// Parts of a step that a simple engine leaves out. They show over many contacts or frames, not in any one.
#include "core/faults/entries/character_movers.hpp"
#include "core/faults/entries/mover_spellings.hpp"
#include "core/faults/entries/simple_movers.hpp"
#include "core/faults/entries/subjects.hpp"

namespace sat::faults {

namespace {

void test_only_the_end(Imitation& program) { program.cast.tests_only_the_end = true; }

std::vector<Variant> loops_that_end_early(const Training& training) {
  std::vector<Variant> variants;
  if (!is_recorded(training) || training.wrong[0]->query.form != QueryForm::pair) return variants;
  struct Loop {
    const char* keeps;
    bool (*drops)(OtherHits);
  };
  const std::array<Loop, 5> loops{
      {{": the first in the list", [](OtherHits hits) { return hits.earlier; }},
       {": the first in the list, sensors included",
        [](OtherHits hits) { return hits.earlier_with_sensors; }},
       {" with the bodies that are listed after it", [](OtherHits hits) { return hits.between; }},
       {": the last in the list", [](OtherHits hits) { return hits.later; }},
       {"", [](OtherHits hits) { return hits.earlier || hits.later; }}}};
  for (const Subject& subject : subjects_in(training)) {
    for (const Loop& loop : loops) {
      const auto loses = [drops = loop.drops, includes = subject.includes](const Observation& seen) {
        for (const Side side : {Side::a, Side::b})
          if (includes(seen, side) && drops(seen.recorded->other_hits[static_cast<std::size_t>(side)]))
            return Loss::lost;
        return Loss::kept;
      };
      variants.push_back({[loses](Imitation& program) { program.losses.emplace_back(loses); },
                          subject.name + " gets only one contact in a frame" + loop.keeps,
                          subject.freedom + (&loop == loops.data() ? 0 : 1)});
    }
  }
  return variants;
}

}  // namespace

std::vector<Entry> response_faults() {
  return {
      {.name = "tunneling",
       .site = Site::step,
       .spoils_casts = true,
       .variants = {{test_only_the_end, "only the end of the move is tested"}},

       .step = {.continuous = false},
       .movers = {{move_by_testing_the_end, "only the end of the move is tested"}},
       .character = {push_out_at_the_end},
       .advice = {.diagnose = R"(If the game put it there on purpose, mark it "teleported" in that frame.)"}},
      {.name = "ghost-seam",
       .site = Site::step,
       .symptom = MotionSymptom::ghost_seam,
       .step = {.mend_seams = false},
       .movers = {{move_into_buried_edges,
                   "it sinks into the floor, and then meets the side of the next tile"},
                  {move_and_push_out, "each tile in turn pushes it out by the least overlap"}}},
      {.name = "overcorrection",
       .site = Site::step,
       .symptom = MotionSymptom::jitter,
       .step = {.soft_contacts = false}},
      {.name = "first-hit-only",
       .site = Site::step,
       .suit = loops_that_end_early,
       .step = {.continuous = false, .every_obstacle = false},
       .movers = movers_that_end_early()},
  };
}

}  // namespace sat::faults
