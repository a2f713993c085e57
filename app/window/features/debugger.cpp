#include "ui/debugger/debugger.hpp"

#include "ui/debugger/edit_menu.hpp"
#include "ui/debugger/outliner.hpp"
#include "ui/debugger/stage_stepper.hpp"

namespace sat {
namespace {

const bool edit_menu_registered = register_feature<EditMenu>(90);
const bool debugger_registered =
    register_feature<Debugger>(400, {{"--at-step", "Open at this step, paused"},
                                     {"--break", "Set a breakpoint, as for run: KIND[=LIMIT][@BODIES]"}});
const bool stage_stepper_registered = register_feature<StageStepper>(401);
const bool outliner_registered = register_feature<Outliner>(402);

}  // namespace
}  // namespace sat
