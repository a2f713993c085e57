// The features that make the window a sandbox. Their classes are private to their files.
#pragma once

#include <memory>

#include "ui/parts/feature.hpp"

namespace sat::ui {

class Document;
class FeatureList;
class Notices;
class SceneFiles;
class Shell;
class Simulation;
class Transport;
class View;
struct Preferences;

}  // namespace sat::ui

namespace sat::ui::sandbox {

constexpr const char* ground_name = "ground";  // of the one body of a new scene

// Whether this names a built-in scene that is meant to be seen moving.
bool plays_when_opened(const std::string& source);

std::unique_ptr<Feature> make_body_panel(Document& document, View& view, Notices& notices);
std::unique_ptr<Feature> make_file_commands(View& view, Shell& shell, SceneFiles& files,
                                            Preferences& preferences);
std::unique_ptr<Feature> make_closing_commands(View& view, Shell& shell, SceneFiles& files, Notices& notices);
std::unique_ptr<Feature> make_layers_panel(View& view, Preferences& preferences);
std::unique_ptr<Feature> make_profiler_panel(const Document& document, const Simulation& simulation,
                                             const View& view, Shell& shell, SceneFiles& files,
                                             Notices& notices);
std::unique_ptr<Feature> make_scenes_panel(const Document& document, View& view, SceneFiles& files);
std::unique_ptr<Feature> make_select_tool(Document& document, const Simulation& simulation, View& view,
                                          Shell& shell, const FeatureList& features, Notices& notices);
std::unique_ptr<Feature> make_settings_panel(Document& document, const Simulation& simulation,
                                             Transport& transport, View& view);
std::unique_ptr<Feature> make_shape_tools(Document& document, const Simulation& simulation, View& view,
                                          Notices& notices);
std::unique_ptr<Feature> make_start_strip(const Document& document, const View& view, Shell& shell,
                                          SceneFiles& files, Preferences& preferences);
std::unique_ptr<Feature> make_tools_panel(Shell& shell);
std::unique_ptr<Feature> make_tuning_strip(Document& document, const Simulation& simulation, View& view,
                                           Shell& shell);
std::unique_ptr<Feature> make_vertex_tool(Document& document, View& view);
std::unique_ptr<Feature> make_view_commands(const Document& document, Transport& transport, View& view,
                                            Shell& shell, Preferences& preferences);

}  // namespace sat::ui::sandbox
