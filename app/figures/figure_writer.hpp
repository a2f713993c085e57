#pragma once

#include "app/figures/figure_request.hpp"
#include "scenes/model/scene.hpp"

namespace sat::app::figures {

// Steps the scene as asked, and returns the bytes of an ".svg", ".png" or ".gif" file. Throws InputError.
// After an interruption, what it returns is not to be used.
std::string draw_figure(const FigureRequest& request, Scene scene, const std::string& ending);

}  // namespace sat::app::figures
