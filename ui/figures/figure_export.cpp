#include "ui/figures/figure_export.hpp"

#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "render/figures/svg.hpp"
#include "render/inspector/sat_painter.hpp"
#include "ui/frame/workbench.hpp"
#include "ui/widgets/file_dialog.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat {
namespace {

constexpr const char* stretch_dialog_title = "Export a stretch of the timeline";
constexpr const char* recording_dialog_title = "Exporting a GIF";

void choose_figure_file(Workbench& bench, const std::string& ending,
                        std::function<void(Workbench&, const std::string&)> chosen) {
  std::string name = bench.scene().name.empty() ? "figure" : bench.scene().name;
  std::ranges::replace(name, '/', '-');
  choose_file(bench, {"Export a figure", true, name + ending, {ending}, std::move(chosen)});
}

// In whole pixels, as a picture must be.
render::Camera figure_camera(const Workbench& bench) {
  render::Camera camera = bench.camera;
  camera.viewport = {std::floor(camera.viewport.x), std::floor(camera.viewport.y)};
  return camera;
}

Action still_export(const char* label, const char* ending,
                    std::string (*encode)(const Workbench&, const render::DrawList&)) {
  const auto write = [encode](Workbench& bench, const std::string& path) {
    render::DrawList list(figure_camera(bench), bench.palette());
    bench.paint_canvas(list);
    write_file(path, encode(bench, list));
    bench.message("Exported " + path);
  };
  return {.menu = "File/Export",
          .label = label,
          .run = [=](Workbench& bench) { choose_figure_file(bench, ending, write); },
          .anywhere = true};
}

bool begin_figure_dialog(const char* title) {
  ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({28 * ImGui::GetFontSize(), 0});
  return ImGui::BeginPopupModal(title, nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
}

}  // namespace

void FigureExport::contribute(Workbench&, Contributions& to) {
  to.actions.push_back(
      still_export("View as SVG...", ".svg", [](const Workbench& bench, const render::DrawList& list) {
        return render::svg::document(list, bench.scene().name);
      }));
  to.actions.push_back(
      still_export("View as PNG...", ".png", [](const Workbench&, const render::DrawList& list) {
        return render::encode_png(render::GlRenderer().draw_to_image(list, 2));
      }));
  to.actions.push_back({.menu = "File/Export",
                        .label = "Timeline as GIF...",
                        .run = [this](Workbench& bench) { ask_for_stretch(bench); },
                        .enabled = [](const Workbench& bench) { return !bench.substitute(); }});
  to.actions.push_back({.menu = "File/Export",
                        .label = "Axis-by-axis walk as GIF...",
                        .run =
                            [this](Workbench& bench) {
                              bench.pause();
                              choose_figure_file(
                                  bench, ".gif",
                                  [this](Workbench& on, const std::string& path) { begin_walk(on, path); });
                            },
                        .enabled = [](const Workbench& bench) { return bench.pair.has_value(); }});
}

void FigureExport::scene_opened(Workbench& bench) {
  if (recording_)
    bench.message("The export was stopped, because another scene was opened.", Severity::warning);
  recording_.reset();
}

void FigureExport::stop(Workbench&) { recording_.reset(); }

void FigureExport::update(Workbench& bench) {
  draw_stretch_dialog(bench);
  if (recording_) {
    bench.redraw();
    try {
      add_picture(bench);
    } catch (const std::exception& error) {
      end_recording(bench);
      bench.message(error.what(), Severity::error);
    }
  }
  draw_progress(bench);
}

// The last two seconds or so; or the next, where there is no past yet.
void FigureExport::ask_for_stretch(Workbench& bench) {
  bench.pause();
  const TimelineStatus& timeline = bench.timeline();
  const int now = static_cast<int>(timeline.frame);
  const int oldest = static_cast<int>(timeline.first_frame);
  stretch_.first = std::max(oldest, now - 120);
  stretch_.last = now > oldest ? now : now + 120;
  open_dialog_ = true;
}

void FigureExport::draw_stretch_dialog(Workbench& bench) {
  if (std::exchange(open_dialog_, false)) ImGui::OpenPopup(stretch_dialog_title);
  if (!begin_figure_dialog(stretch_dialog_title)) return;
  const double oldest = static_cast<double>(bench.timeline().first_frame);
  const double newest = static_cast<double>(bench.timeline().last_frame) + 600;
  slider_row("First frame", stretch_.first, static_cast<int>(oldest), {oldest, newest},
             "Where the GIF begins");
  slider_row("Last frame", stretch_.last, static_cast<int>(bench.timeline().last_frame), {oldest, newest},
             "Frames past the end of the recording are simulated");
  slider_row("Every", stretch_.every, 2, {1, 30},
             "Frames from one picture to the next. The GIF plays at the scene's own speed.");
  const bool valid = stretch_.first >= oldest && stretch_.last > stretch_.first && stretch_.every > 0;
  note(valid ? fmt::format("{:.1f} seconds of the canvas as it is now, with its layers.",
                           (stretch_.last - stretch_.first) * bench.settings().dt)
             : "The last frame must come after the first.");
  if (primary_button("Export GIF...", {}, valid)) {
    ImGui::CloseCurrentPopup();
    choose_figure_file(bench, ".gif",
                       [this](Workbench& on, const std::string& path) { begin_timeline(on, path); });
  }
  ImGui::SameLine();
  if (button("Cancel")) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

std::uint64_t FigureExport::frame_of_picture(std::size_t picture) const {
  return static_cast<std::uint64_t>(
      std::min(stretch_.last, stretch_.first + static_cast<int>(picture) * stretch_.every));
}

void FigureExport::begin_timeline(Workbench& bench, const std::string& path) {
  recording_ = std::make_unique<Recording>(path);
  recording_->camera = figure_camera(bench);
  const int pictures = (stretch_.last - stretch_.first + stretch_.every - 1) / stretch_.every + 1;
  recording_->pictures = static_cast<std::size_t>(pictures);
  recording_->return_to = bench.timeline().frame;
  bench.seek(frame_of_picture(0));
}

void FigureExport::begin_walk(Workbench& bench, const std::string& path) {
  std::optional<render::FigurePair> pair =
      bench.pair ? render::figure_pair(bench.world(), bench.pair->a, bench.pair->b) : std::nullopt;
  if (!pair) throw std::invalid_argument("The walk needs two selected bodies whose shapes can collide.");
  recording_ = std::make_unique<Recording>(path);
  recording_->camera = figure_camera(bench);
  recording_->camera.frame(render::figure_bounds(pair->trace), render::walk_margin);
  recording_->pictures = render::walk_frame_count(pair->trace);
  recording_->walk = std::move(pair);
}

void FigureExport::add_picture(Workbench& bench) {
  if (bench.busy() || bench.timeline().seeking) return;
  Recording& recording = *recording_;
  render::DrawList list(recording.camera, bench.palette());
  double seconds = stretch_.every * bench.settings().dt;
  if (recording.walk) {
    render::paint_walk_figure(list, bench.world(), bench.layers, *recording.walk, recording.done);
    seconds = render::walk_frame_seconds(recording.walk->trace, recording.done);
  } else {
    bench.paint_canvas(list);
    // The simulation's thread gets there while this picture is encoded.
    if (recording.done + 1 < recording.pictures) bench.seek(frame_of_picture(recording.done + 1));
  }
  recording.gif.add(recording.renderer.draw_to_image(list), seconds);
  if (++recording.done < recording.pictures) return;
  recording.file.write(recording.gif.finish());
  recording.file.commit();
  bench.message("Exported " + recording.path);
  end_recording(bench);
}

void FigureExport::draw_progress(Workbench& bench) {
  if (recording_ && !ImGui::IsPopupOpen(recording_dialog_title)) ImGui::OpenPopup(recording_dialog_title);
  if (!begin_figure_dialog(recording_dialog_title)) return;
  if (recording_) {
    ImGui::ProgressBar(static_cast<float>(recording_->done) / static_cast<float>(recording_->pictures));
    if (button("Cancel", "Nothing is written")) end_recording(bench);
  }
  if (!recording_) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

void FigureExport::end_recording(Workbench& bench) {
  if (!recording_->walk) bench.seek(recording_->return_to);
  recording_.reset();
}

}  // namespace sat
