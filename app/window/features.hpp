#pragma once

#include "ui/debugger/debugger.hpp"
#include "ui/lessons/course_feature.hpp"
#include "ui/window/workbench.hpp"

namespace sat::app {

// What the features are told by the command line.
struct FeatureOptions {
  bool follow = false;
  ui::lessons::Flags lesson;
  ui::debugger::Flags debugger;
  bool compare = false;
  bool embedded = false;
  bool autosave = true;
};

void install_features(ui::Workbench& bench, const FeatureOptions& options);

}  // namespace sat::app
