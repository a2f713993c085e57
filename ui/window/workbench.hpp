// The window's parts, wired together. Only the window itself and the list of features see this: a feature
// is given the few parts that it uses. It needs no display, so tests can make one.
#pragma once

#include "ui/jobs/runners.hpp"
#include "ui/parts/document.hpp"
#include "ui/parts/feature_list.hpp"
#include "ui/parts/preferences.hpp"
#include "ui/parts/scene_files.hpp"
#include "ui/parts/shell.hpp"
#include "ui/parts/simulation.hpp"
#include "ui/parts/transport.hpp"
#include "ui/parts/view.hpp"

namespace sat::ui {

// Each part uses only those above it.
struct Workbench {
  explicit Workbench(MakeRunner make_runner) : jobs(make_runner([this] { redraw.request(); })) {}
  Workbench(const Workbench&) = delete;
  Workbench& operator=(const Workbench&) = delete;

  Preferences preferences;
  Redraw redraw;
  std::unique_ptr<JobRunner> jobs;
  Notices notices{redraw};
  Simulation simulation{*jobs, notices};
  Transport transport{simulation, redraw};
  Document document{simulation, transport, notices};
  View view{transport, preferences, redraw};
  Shell shell{view, transport};
  FeatureList features{view, shell};
  SceneFiles files{{document, transport, view, shell, features, notices, preferences, *jobs}};

  // A frame begins with these two, and the user's input comes between them.
  void sync();     // takes in what the jobs have done
  void advance();  // lets the source of frames play

  // Whether some request's result is not showing yet.
  bool busy() const { return simulation.busy() || files.loading() || files.saving(); }
  // Blocks, in sync(), until nothing is busy(): for before there is a window, and for tests.
  void settle();
};

}  // namespace sat::ui
