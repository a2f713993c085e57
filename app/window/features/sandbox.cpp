#include "ui/sandbox/sandbox.hpp"

namespace sat {
namespace {

// The File menu's first items come before any other feature's, and Quit after them all.
const bool sandbox_registered =
    register_feature({5, make_file_commands}) && register_feature({6, make_view_commands}) &&
    register_feature({120, make_select_tool}) && register_feature({130, make_vertex_tool}) &&
    register_feature({140, make_shape_tools}) && register_feature({200, make_scenes_panel}) &&
    register_feature({210, make_layers_panel}) && register_feature({220, make_body_panel}) &&
    register_feature({230, make_settings_panel}) && register_feature({300, make_profiler_panel}) &&
    register_feature({9000, make_closing_commands});

}  // namespace
}  // namespace sat
