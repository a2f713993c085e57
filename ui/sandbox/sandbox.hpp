#pragma once

#include "ui/frame/feature.hpp"

namespace sat {

// Whether this names a built-in scene that is meant to be seen moving.
bool plays_when_opened(const std::string& source);

// The sandbox's own features.
std::unique_ptr<Feature> make_file_commands();
std::unique_ptr<Feature> make_view_commands();
std::unique_ptr<Feature> make_closing_commands();
std::unique_ptr<Feature> make_scenes_panel();
std::unique_ptr<Feature> make_layers_panel();
std::unique_ptr<Feature> make_body_panel();
std::unique_ptr<Feature> make_settings_panel();
std::unique_ptr<Feature> make_profiler_panel();
std::unique_ptr<Feature> make_select_tool();
std::unique_ptr<Feature> make_shape_tools();
std::unique_ptr<Feature> make_vertex_tool();

}  // namespace sat
