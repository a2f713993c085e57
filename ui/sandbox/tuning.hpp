// The settings that people turn most, for the Settings tab and for the strip that is always in reach.
#pragma once

#include <string_view>

#include "core/dynamics/settings.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui {
class Document;
class View;
}  // namespace sat::ui

namespace sat::ui::sandbox {

inline constexpr std::string_view epsilon_help =
    "Shapes this near count as touching. Make it large, and its band shows on the canvas.";
inline constexpr std::string_view cell_size_help =
    "The side of the grid's cells. Too small, and bodies span many; too large, and each holds a crowd. It "
    "changes the time "
    "that a search takes, and never the result. A large, calm scene seldom searches.";
inline constexpr std::string_view iterations_help =
    "Solver iterations: passes over the contacts within each sub-step. The Quality tab shows what they do.";
inline constexpr std::string_view substeps_help =
    "The parts into which each step is cut. They stiffen a stack more than iterations do.";

inline constexpr SliderRange iterations_range{1, max_solver_iterations, true};
inline constexpr SliderRange substeps_range{1, max_substeps, true};
SliderRange epsilon_range(const Settings& settings, const View& view);
SliderRange cell_size_range(const Settings& settings);

// Applies what a control has changed, and switches on the layer that shows it.
void tune(Document& document, View& view, const Settings& wanted);

}  // namespace sat::ui::sandbox
