#pragma once

#include "app/cli/command.hpp"
#include "app/figures/figure_request.hpp"
#include "scenes/model/scene.hpp"

namespace sat::app::figures {

// The flags of `convert` that describe a figure, and the writing of it.
class FigureFlags {
 public:
  static bool is_figure(const std::string& path);

  void declare(Arguments& arguments);
  bool any_given() const { return request_ != FigureRequest{}; }
  // Throws InputError for flags that make no sense. An interrupted run leaves `path` as it was.
  ExitStatus write(Scene scene, const std::string& path) const;

 private:
  FigureRequest request_;
};

}  // namespace sat::app::figures
