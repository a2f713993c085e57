#include "ui/captures/capture_feature.hpp"

#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>
#include <utility>

#include "core/analysis/diagnose/recorded_world.hpp"
#include "render/painters/capture_painter.hpp"
#include "scenes/formats/capture/capture_scene.hpp"
#include "scenes/formats/scene/write.hpp"
#include "scenes/io/files.hpp"
#include "ui/bug_lab/fault_card.hpp"
#include "ui/frame/workbench.hpp"
#include "ui/problems/problem_list.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat {
namespace {

bool has_whole_frame(const std::string& path) {
  if (!is_plain_file(path)) return false;
  Warnings warnings;
  return capture::Reader(LineSource(path), warnings, capture::Reader::Growth::growing).next();
}

std::size_t count_wrong(const std::vector<diagnose::ContactReview>& reviews) {
  return static_cast<std::size_t>(std::count_if(reviews.begin(), reviews.end(), diagnose::is_wrong));
}

}  // namespace

void CaptureFeature::contribute(Workbench& /*bench*/, Contributions& /*to*/) {
  set_problem_source(
      {[this](const Workbench&) { return player_ != nullptr; },
       [this](Workbench& bench) { draw_findings(bench); },
       [this](const Workbench&) { return news_.diagnosis ? news_.diagnosis->findings.size() : 0; }});
}

bool CaptureFeature::open_file(Workbench& bench, const std::string& path) {
  const bool follow = bench.option(follow_option).has_value();
  const bool is_file = is_plain_file(path);
  const std::string start = is_file ? read_file_start(path, 4096) : "";
  // The game may not have started yet.
  const bool may_come = follow && (is_file ? start.empty() : !path_exists(path) && !ending_of(path).empty());
  if (!capture::recognises(start) && !may_come) return false;
  if (follow && !has_whole_frame(path)) {
    bench.open_scene({.name = path}, {.then = [this, path](Workbench& opened) {
                       awaited_ = path;
                       opened.hint = fmt::format("Waiting for the first frame of {}", path);
                     }});
    return true;
  }
  open_capture(bench, path, follow, false);
  return true;
}

void CaptureFeature::open_capture(Workbench& bench, const std::string& path, bool follow, bool keep_camera) {
  const auto player = std::make_shared<CapturePlayer>(path, follow, [&bench] { bench.redraw(); });
  bench.open_scene(player->first_scene(),
                   {.source = path, .keep_camera = keep_camera, .then = [this, player](Workbench& opened) {
                      player_ = player;
                      publish_frame(opened);
                      opened.show_tab("Problems");
                    }});
}

void CaptureFeature::scene_opened(Workbench& bench) { stop(bench); }

void CaptureFeature::stop(Workbench& bench) {
  if (player_) bench.set_substitute(std::nullopt);
  *this = {};
}

void CaptureFeature::await_first_frame(Workbench& bench) {
  const std::string path = std::exchange(awaited_, "");
  if (has_whole_frame(path)) return open_capture(bench, path, true, player_ != nullptr);
  awaited_ = path;
}

void CaptureFeature::update(Workbench& bench) {
  const double seconds = std::min(since_update_.lap_ms() / 1000, 0.1) * bench.time_scale;
  if (!awaited_.empty()) await_first_frame(bench);
  if (!player_) return;
  pass_on_news(bench);
  if (news_.replaced) return;
  const bool was_playing = bench.substitute() && bench.substitute()->playing;
  if (player_->advance(seconds) || was_playing != (player_->direction() != 0)) publish_frame(bench);
  if (player_->is_busy()) bench.redraw();
  const TimelineStatus status = player_->status();
  if (news_.diagnosed < 1 || news_.indexed < 1 || status.seeking) bench.hold_screenshot();
  if (reveals_chosen_ && !status.seeking) {
    reveals_chosen_ = false;
    const auto id = [&](std::size_t i) {
      return diagnose::recorded_body_id(static_cast<std::uint32_t>(chosen_->bodies[i]));
    };
    if (bench.world().contains(id(0)) && bench.world().contains(id(1))) bench.inspect(id(0), id(1));
    bench.frame(chosen_->region);
    bench.show_tab("Problems");
  }
  if (bench.reporting()) report(bench);
}

void CaptureFeature::pass_on_news(Workbench& bench) {
  const bool was_replaced = news_.replaced;
  news_ = player_->scan().news();
  for (; warnings_shown_ < news_.warnings.size(); ++warnings_shown_)
    bench.message(news_.warnings[warnings_shown_], Severity::warning);
  if (!news_.error.empty() && !std::exchange(error_shown_, true))
    bench.message(news_.error + ". The frames before that are shown.", Severity::error);
  if (news_.replaced && !was_replaced) awaited_ = player_->path();
}

void CaptureFeature::publish_frame(Workbench& bench) {
  Substitute substitute{player_->world(), "a capture", player_->direction() != 0};
  // These would show what our own engine makes of the frame, as if the recorded one had.
  substitute.hidden = {render::Layer::cells,  render::Layer::candidates, render::Layer::speculative,
                       render::Layer::sweeps, render::Layer::aabbs,      render::Layer::mtv};
  substitute.playback = player_.get();
  bench.set_substitute(std::move(substitute));
}

bool CaptureFeature::transport(Workbench& bench, Transport action) {
  if (!player_) return false;
  if (action == Transport::step) {
    player_->step();
  } else if (action == Transport::restart) {
    player_->seek(0);
  } else {
    player_->play(action == Transport::play ? 1 : 0);
  }
  since_update_.lap_ms();
  bench.redraw();
  return true;
}

void CaptureFeature::paint(const Workbench& bench, render::DrawList& list) {
  if (!player_) return;
  std::optional<SlotPair> inspected;
  if (bench.pair) inspected = SlotPair{bench.pair->a.index, bench.pair->b.index};
  render::paint_capture(list, player_->geometry(), player_->reviews(), bench.layers, inspected);
  if (chosen_ && chosen_->kind == "tunneling" && chosen_->frame_index == player_->status().frame)
    render::paint_passage(list, diagnose::describe(player_->frame().bodies[chosen_->bodies[0]]),
                          chosen_->pose_before, chosen_->at);
}

void CaptureFeature::legend(const Workbench& bench, std::vector<render::LegendEntry>& entries) {
  if (player_) render::add_capture_legend(bench.palette(), bench.layers, entries);
}

bool CaptureFeature::has_banner(const Workbench& /*bench*/) { return player_ != nullptr; }

void CaptureFeature::banner(Workbench& bench) {
  const bool follows = player_->scan().follows();
  if (toggle_button("Follow", follows, "Keep reading as a running game writes more frames"))
    player_->set_following(!follows);
  ImGui::SameLine();
  if (button("Edit this frame", "Open the bodies of this frame as a scene that you can change and run"))
    bench.open_scene(bench.to_scene(), {.keep_camera = true});
  ImGui::SameLine();
  const RecordedFrame& frame = player_->frame();
  std::string text = frame.claims_contacts ? fmt::format("Engine's contacts: {}", frame.contacts.size())
                                           : "This frame does not list its contacts";
  const std::size_t wrong = count_wrong(player_->reviews());
  if (wrong > 0) text += fmt::format(". Mistakes: {}", wrong);
  if (news_.indexed < 1) text += fmt::format(". Reading: {:.0f}%", 100 * news_.indexed);
  ImGui::TextColored(to_imgui(wrong > 0 ? bench.palette().error : bench.palette().muted), "%s", text.c_str());
}

void CaptureFeature::go_to_finding(Workbench& bench, const diagnose::CaptureFinding& finding) {
  chosen_ = finding;
  reveals_chosen_ = true;
  player_->seek(finding.frame_index);
  bench.redraw();
}

void CaptureFeature::draw_findings(Workbench& bench) {
  const render::Palette& palette = bench.palette();
  if (news_.diagnosed < 1) {
    const std::string label = fmt::format("Diagnosing: {:.0f}%", 100 * news_.diagnosed);
    ImGui::ProgressBar(static_cast<float>(news_.diagnosed), {-1, 0}, label.c_str());
  }
  if (!news_.error.empty()) paragraph(news_.error, palette.error);
  if (!news_.diagnosis) return;
  const std::vector<diagnose::CaptureFinding>& findings = news_.diagnosis->findings;
  if (findings.empty()) {
    paragraph(fmt::format("Nothing is wrong in {} frames.", with_commas(news_.diagnosis->frames)),
              palette.good);
  } else {
    note("Click a finding to go to its first frame.");
  }
  for (std::size_t i = 0; i < findings.size(); ++i) {
    const diagnose::CaptureFinding& finding = findings[i];
    const bool is_chosen = chosen_ && chosen_->frame_index == finding.frame_index &&
                           chosen_->kind == finding.kind && chosen_->bodies == finding.bodies;
    if (finding_row(finding, i, is_chosen, palette.error)) go_to_finding(bench, finding);
    if (is_chosen && !finding.candidates.empty()) draw_cause_and_fix(finding.candidates[0]);
  }
  if (!news_.diagnosis->notes.empty()) heading("Notes");
  for (const std::string& text : news_.diagnosis->notes) note(text);
}

void CaptureFeature::report(const Workbench& bench) const {
  const TimelineStatus status = player_->status();
  std::string faults;
  if (news_.diagnosis) {
    for (const diagnose::CaptureFinding& finding : news_.diagnosis->findings)
      faults += (faults.empty() ? "" : ", ") +
                (finding.candidates.empty() ? "null" : json_string(name_of(finding.candidates[0])));
  }
  bench.report("capture",
               fmt::format(R"({{"frame": {}, "last_frame": {}, "mistakes": {}, "faults": [{}]}})",
                           status.frame, status.last_frame, count_wrong(player_->reviews()), faults));
}

}  // namespace sat
