#include "ui/figures/figure_export.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "render/figures/svg.hpp"
#include "render/inspector/sat_painter.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::figures {
namespace {

constexpr const char* stretch_dialog_title = "Export a stretch of the timeline";
constexpr const char* recording_dialog_title = "Exporting a GIF";
constexpr int usual_stretch = 120;  // frames: two seconds at 60 Hz, which makes a GIF small enough to post
constexpr double most_frames_ahead = 600;  // of the recording's end, on the sliders

bool begin_dialog(const char* title) {
  ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({28 * ImGui::GetFontSize(), 0});
  return ImGui::BeginPopupModal(title, nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
}

}  // namespace

void FigureExport::choose_figure_file(const std::string& ending, bool can_crop,
                                      std::function<void(const std::string&)> chosen) {
  const std::string name = as_file_name(document_.scene().name.empty() ? "figure" : document_.scene().name);
  frame_.follow_canvas();
  const Callback options = [this, can_crop, has_density = ending == ".png"] {
    frame_.draw_size();
    if (has_density) frame_.draw_density();
    if (can_crop) frame_.draw_crop();
  };
  shell_.choose_file({"Export a figure", true, name + ending, {ending}, std::move(chosen), options});
}

void FigureExport::paint_canvas(render::DrawList& list) const {
  features_.paint(list);
  list.finish();
}

Action FigureExport::still_export(const char* label, const char* ending, Encode encode) {
  const auto write = [this, encode = std::move(encode)](const std::string& path) {
    render::DrawList list(frame_.camera(), view_.palette());
    paint_canvas(list);
    write_file(path, encode(list));
    notices_.post("Exported " + path);
  };
  return {.menu = Menu::file_export,
          .label = label,
          .run = [this, ending, write] { choose_figure_file(ending, true, write); },
          .anywhere = true};
}

void FigureExport::contribute(Contributions& to) {
  to.actions.push_back(still_export("View as SVG...", ".svg", [this](const render::DrawList& list) {
    return render::svg::document(list, document_.scene().name);
  }));
  to.actions.push_back(still_export("View as PNG...", ".png", [this](const render::DrawList& list) {
    return render::encode_png(render::GlRenderer().draw_to_image(list, frame_.density()));
  }));
  to.actions.push_back({.menu = Menu::file_export,
                        .label = "Timeline as GIF...",
                        .run = [this] { ask_for_stretch(); },
                        .enabled = [this] { return view_.source().editable(); }});
  to.actions.push_back({.menu = Menu::file_export,
                        .label = "Axis-by-axis walk as GIF...",
                        .run =
                            [this] {
                              simulation_.pause();
                              choose_figure_file(".gif", false,
                                                 [this](const std::string& path) { begin_walk(path); });
                            },
                        .enabled = [this] { return view_.pair.has_value(); }});
}

void FigureExport::scene_opened() {
  if (recording_)
    notices_.post("The export was stopped, because another scene was opened.", Severity::warning);
  recording_.reset();
}

void FigureExport::stop() { recording_.reset(); }

void FigureExport::update() {
  draw_stretch_dialog();
  if (recording_) {
    view_.redraw();
    try {
      add_picture();
    } catch (const std::exception& error) {
      end_recording();
      notices_.post(error.what(), Severity::error);
    }
  }
  draw_progress();
}

// The last two seconds or so; or the next, where there is no past yet.
void FigureExport::ask_for_stretch() {
  simulation_.pause();
  const TimelineStatus timeline = simulation_.status();
  const int now = static_cast<int>(timeline.frame);
  const int oldest = static_cast<int>(timeline.first_frame);
  stretch_.first = std::max(oldest, now - usual_stretch);
  stretch_.last = now > oldest ? now : now + usual_stretch;
  open_dialog_ = true;
}

void FigureExport::draw_stretch_dialog() {
  if (std::exchange(open_dialog_, false)) ImGui::OpenPopup(stretch_dialog_title);
  if (!begin_dialog(stretch_dialog_title)) return;
  const double oldest = static_cast<double>(simulation_.status().first_frame);
  const double newest = static_cast<double>(simulation_.status().last_frame) + most_frames_ahead;
  slider_row("First frame", stretch_.first, static_cast<int>(oldest), {oldest, newest},
             "Where the GIF begins");
  slider_row("Last frame", stretch_.last, static_cast<int>(simulation_.status().last_frame), {oldest, newest},
             "Frames past the end of the recording are simulated");
  slider_row("Every", stretch_.every, 2, {1, 30},
             "Frames from one picture to the next. The GIF plays at the scene's own speed.");
  const bool valid = stretch_.first >= oldest && stretch_.last > stretch_.first && stretch_.every > 0;
  note(valid ? fmt::format("{:.1f} seconds of the canvas as it is now, with its layers.",
                           (stretch_.last - stretch_.first) * document_.settings().dt)
             : "The last frame must come after the first.");
  if (primary_button("Export GIF...", {}, valid)) {
    ImGui::CloseCurrentPopup();
    choose_figure_file(".gif", true, [this](const std::string& path) { begin_timeline(path); });
  }
  ImGui::SameLine();
  if (button("Cancel")) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

std::uint64_t FigureExport::frame_of_picture(std::size_t picture) const {
  return static_cast<std::uint64_t>(
      std::min(stretch_.last, stretch_.first + static_cast<int>(picture) * stretch_.every));
}

void FigureExport::begin_timeline(const std::string& path) {
  recording_ = std::make_unique<Recording>(path);
  recording_->camera = frame_.camera();
  const int pictures = (stretch_.last - stretch_.first + stretch_.every - 1) / stretch_.every + 1;
  recording_->pictures = static_cast<std::size_t>(pictures);
  recording_->return_to = simulation_.status().frame;
  simulation_.seek(frame_of_picture(0));
}

void FigureExport::begin_walk(const std::string& path) {
  std::optional<render::FigurePair> pair =
      view_.pair ? render::figure_pair(view_.world(), view_.pair->a, view_.pair->b) : std::nullopt;
  if (!pair) throw std::invalid_argument("The walk needs two selected bodies whose shapes can collide.");
  recording_ = std::make_unique<Recording>(path);
  recording_->camera = frame_.camera();
  recording_->camera.frame(render::figure_bounds(pair->trace), render::walk_margin);
  recording_->pictures = render::walk_frame_count(pair->trace);
  recording_->walk = std::move(pair);
}

void FigureExport::add_picture() {
  if (simulation_.busy() || simulation_.status().seeking) return;
  Recording& recording = *recording_;
  render::DrawList list(recording.camera, view_.palette());
  double seconds = stretch_.every * document_.settings().dt;
  if (recording.walk) {
    render::paint_walk_figure(list, view_.world(), view_.layers, *recording.walk, recording.done);
    seconds = render::walk_frame_seconds(recording.walk->trace, recording.done);
  } else {
    paint_canvas(list);
    // The simulation gets there while this picture is encoded.
    if (recording.done + 1 < recording.pictures) simulation_.seek(frame_of_picture(recording.done + 1));
  }
  recording.gif.add(recording.renderer.draw_to_image(list), seconds);
  if (++recording.done < recording.pictures) return;
  recording.file.write(recording.gif.finish());
  recording.file.commit();
  notices_.post("Exported " + recording.path);
  end_recording();
}

void FigureExport::draw_progress() {
  if (recording_ && !ImGui::IsPopupOpen(recording_dialog_title)) ImGui::OpenPopup(recording_dialog_title);
  if (!begin_dialog(recording_dialog_title)) return;
  if (recording_) {
    ImGui::ProgressBar(static_cast<float>(recording_->done) / static_cast<float>(recording_->pictures));
    if (button("Cancel", "Nothing is written")) end_recording();
  }
  if (!recording_) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

void FigureExport::end_recording() {
  if (!recording_->walk) simulation_.seek(recording_->return_to);
  recording_.reset();
}

}  // namespace sat::ui::figures
