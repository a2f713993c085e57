#include "ui/sandbox/sandbox.hpp"

namespace sat {
namespace {

const bool sandbox_registered =
    register_feature({5, make_file_commands}) && register_feature({110, make_view_commands}) &&
    register_feature({200, make_scenes_panel}) && register_feature({9000, make_closing_commands});

}  // namespace
}  // namespace sat
