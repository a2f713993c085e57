// Every feature of the window, in order, with the parts that it is given. The order is that of the menus'
// items, of painting on the canvas, and of being offered a key, a press, a file or pasted text.
#include "app/window/features.hpp"

#include "app/platform/host.hpp"
#include "app/platform/process.hpp"
#include "app/platform/user_folders.hpp"
#include "app/window/check_runner.hpp"
#include "ui/broad/broad_overlay.hpp"
#include "ui/broad/compare_panel.hpp"
#include "ui/broad/query_tool.hpp"
#include "ui/bug_lab/bug_lab.hpp"
#include "ui/captures/capture_feature.hpp"
#include "ui/character/move_inspector.hpp"
#include "ui/character/pilot.hpp"
#include "ui/checking/check_feature.hpp"
#include "ui/checking/own_answer.hpp"
#include "ui/debugger/autosave.hpp"
#include "ui/debugger/edit_menu.hpp"
#include "ui/debugger/outliner.hpp"
#include "ui/debugger/quality_panel.hpp"
#include "ui/debugger/stage_stepper.hpp"
#include "ui/figures/figure_export.hpp"
#include "ui/figures/repro_export.hpp"
#include "ui/importing/level_panel.hpp"
#include "ui/importing/paste_preview.hpp"
#include "ui/importing/reloader.hpp"
#include "ui/inspector/inspector.hpp"
#include "ui/links/link_feature.hpp"
#include "ui/problems/problems_panel.hpp"
#include "ui/sandbox/sandbox.hpp"

namespace sat::app {
namespace {

// Empty for none.
std::string autosave_folder(bool wanted) {
  const std::string folder = wanted ? state_folder() : "";
  return folder.empty() ? "" : folder + "/autosave";
}

}  // namespace

void install_features(ui::Workbench& bench, const FeatureOptions& options) {
  ui::Document& document = bench.document;
  ui::Simulation& simulation = bench.simulation;
  ui::Transport& transport = bench.transport;
  ui::View& view = bench.view;
  ui::Shell& shell = bench.shell;
  ui::SceneFiles& files = bench.files;
  ui::FeatureList& features = bench.features;
  ui::Notices& notices = bench.notices;
  ui::Preferences& preferences = bench.preferences;
  ui::JobRunner& jobs = *bench.jobs;

  shell.page = page_of_window();
  shell.embedded = options.embedded;

  // First, because a link is no file.
  auto& links = features.add<ui::links::LinkFeature>(view, files, notices, site_address());
  // Next, because --follow waits for a missing file that the others would refuse.
  auto& captures = features.add<ui::captures::CaptureFeature>(transport, view, shell, files, notices, jobs,
                                                              options.follow);
  features.add(ui::sandbox::make_file_commands(view, shell, files, preferences));
  features.add(ui::sandbox::make_view_commands(document, transport, view, shell, preferences));
  features.add(ui::sandbox::make_start_strip(document, view, shell, files, preferences));
  auto& inspector = features.add<ui::inspector::Inspector>(view, shell, files);
  inspector.extend(captures);
  inspector.extend(features.add<ui::checking::OwnAnswer>(document, view, shell, files));
  auto& check = features.add<ui::checking::CheckFeature>(
      view, shell, notices, preferences, jobs, inspector,
      page_programs().value_or(ui::checking::Programs{check_child_program}));
  inspector.extend(check);
  links.set_course(features.add<ui::lessons::CourseFeature>(view, shell, files, notices, preferences, check,
                                                            options.lesson));
  // Before the paste preview, which would take copied bodies for a scene.
  features.add<ui::debugger::EditMenu>(document, simulation, view, notices);

  features.add(ui::sandbox::make_select_tool(document, simulation, view, shell, features, notices));
  features.add(ui::sandbox::make_vertex_tool(document, view));
  features.add(ui::sandbox::make_shape_tools(document, simulation, view, notices));
  features.add(ui::sandbox::make_tools_panel(shell));
  features.add(ui::sandbox::make_scenes_panel(document, view, files));
  features.add(ui::sandbox::make_layers_panel(view, preferences));
  features.add(ui::sandbox::make_body_panel(document, view, notices));
  features.add(ui::sandbox::make_settings_panel(document, simulation, transport, view));
  features.add(ui::sandbox::make_tuning_strip(document, simulation, view, shell));
  features.add(ui::sandbox::make_profiler_panel(document, simulation, view, shell, files, notices));

  features.add<ui::debugger::Debugger>(simulation, transport, view, shell, notices, preferences,
                                       options.debugger);
  features.add<ui::debugger::QualityPanel>(simulation, view, shell);
  features.add<ui::debugger::StageStepper>(simulation, transport, view, shell);
  features.add<ui::debugger::Outliner>(view, shell);
  features.add<ui::debugger::Autosave>(document, simulation, files, notices, jobs,
                                       autosave_folder(options.autosave));

  features.add<ui::importing::PastePreview>(document, view, shell, files);
  auto& reloader = features.add<ui::importing::Reloader>(document, view, files, notices);
  features.add<ui::importing::LevelPanel>(document, view, shell, files, reloader);

  auto& character = features.add<ui::character::CharacterTool>(document, view);
  features.add<ui::character::Pilot>(document, simulation, view, shell);
  inspector.extend(features.add<ui::character::MoveInspector>(simulation, view, shell, character));

  features.add<ui::broad::BroadOverlay>(view);
  features.add<ui::broad::ComparePanel>(document, simulation, view, shell, notices, jobs, thread_time_ms,
                                        options.compare);
  features.add<ui::broad::QueryTool>(view);

  features.add<ui::figures::FigureExport>(document, simulation, view, shell, features, notices);
  features.add<ui::bug_lab::BugLab>(document, simulation, view, shell, files);
  features.add<ui::problems::ProblemsPanel>(document, simulation, view, shell, jobs, captures);
  features.add<ui::figures::ReproExport>(document, view, shell, notices);
  // Last, so that Quit ends the File menu, and Esc goes first to whatever has something to cancel.
  features.add(ui::sandbox::make_closing_commands(view, shell, files, notices));
}

}  // namespace sat::app
