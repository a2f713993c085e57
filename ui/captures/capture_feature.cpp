#include "ui/captures/capture_feature.hpp"

#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "core/analysis/diagnose/recorded_world.hpp"
#include "render/painters/capture_painter.hpp"
#include "scenes/formats/capture/capture_scene.hpp"
#include "scenes/io/files.hpp"
#include "ui/bug_lab/fault_card.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::captures {
namespace {

constexpr std::size_t sniffed_bytes = 4096;  // a capture is known by the start of its header

bool has_whole_frame(const std::string& path) {
  if (!is_plain_file(path)) return false;
  Warnings warnings;
  return capture::Reader(LineSource(path), warnings, capture::Reader::Growth::growing).next();
}

std::size_t count_wrong(const std::vector<diagnose::ContactReview>& reviews) {
  return static_cast<std::size_t>(std::count_if(reviews.begin(), reviews.end(), diagnose::is_wrong));
}

}  // namespace

bool CaptureFeature::open_file(const std::string& path) {
  const bool is_file = is_plain_file(path);
  const std::string start = is_file ? read_file_start(path, sniffed_bytes) : "";
  // The game may not have started yet.
  const bool may_come = follow_ && (is_file ? start.empty() : !path_exists(path) && !ending_of(path).empty());
  if (!capture::recognises(start) && !may_come) return false;
  if (follow_ && !has_whole_frame(path)) {
    files_.open_scene({.name = path}, {.then = [this, path] {
                        awaited_ = path;
                        view_.hint = fmt::format("Waiting for the first frame of {}", path);
                      }});
    return true;
  }
  open_capture(path, follow_, false);
  return true;
}

void CaptureFeature::open_capture(const std::string& path, bool follow, bool keep_camera) {
  const auto player = std::make_shared<CapturePlayer>(jobs_, path, follow);
  files_.open_scene(player->first_scene(),
                    {.source = path, .keep_camera = keep_camera, .then = [this, player] {
                       player_ = player;
                       transport_.show(player);
                       shell_.show_tab(TabId::problems);
                     }});
}

void CaptureFeature::scene_opened() { close(); }
void CaptureFeature::stop() { close(); }

void CaptureFeature::close() {
  if (player_) transport_.show_simulation();
  player_.reset();
  news_ = {};
  warnings_shown_ = 0;
  error_shown_ = reveals_chosen_ = false;
  awaited_.clear();
  chosen_.reset();
}

void CaptureFeature::await_first_frame() {
  const std::string path = std::exchange(awaited_, "");
  if (has_whole_frame(path)) return open_capture(path, true, player_ != nullptr);
  awaited_ = path;
}

void CaptureFeature::update() {
  if (!awaited_.empty()) await_first_frame();
  if (!player_) return;
  pass_on_news();
  if (news_.replaced) return;
  if (player_->is_busy()) view_.redraw();
  if (reveals_chosen_ && !player_->status().seeking) {
    reveals_chosen_ = false;
    const auto id = [&](std::size_t i) {
      return diagnose::recorded_body_id(static_cast<std::uint32_t>(chosen_->bodies[i]));
    };
    if (view_.world().contains(id(0)) && view_.world().contains(id(1))) view_.inspect(id(0), id(1));
    view_.frame(chosen_->region);
    shell_.show_tab(TabId::problems);
  }
}

bool CaptureFeature::working() const {
  return player_ && !news_.replaced &&
         (news_.diagnosed < 1 || news_.indexed < 1 || player_->status().seeking);
}

void CaptureFeature::pass_on_news() {
  const bool was_replaced = news_.replaced;
  news_ = player_->scan().news();
  for (; warnings_shown_ < news_.warnings.size(); ++warnings_shown_)
    notices_.post(news_.warnings[warnings_shown_], Severity::warning);
  if (!news_.error.empty() && !std::exchange(error_shown_, true))
    notices_.post(news_.error + ". The frames before that are shown.", Severity::error);
  if (news_.replaced && !was_replaced) awaited_ = player_->path();
}

void CaptureFeature::paint(render::DrawList& list) {
  if (!player_) return;
  std::optional<SlotPair> inspected;
  if (view_.pair) inspected = SlotPair{view_.pair->a.index, view_.pair->b.index};
  render::paint_capture(list, player_->geometry(), player_->reviews(), view_.layers, inspected);
  if (chosen_ && chosen_->kind == "tunneling" && chosen_->frame_index == player_->status().frame)
    render::paint_passage(list, diagnose::describe(player_->frame().bodies[chosen_->bodies[0]]),
                          chosen_->pose_before, chosen_->at);
}

void CaptureFeature::legend(std::vector<render::LegendEntry>& entries) {
  if (player_) render::add_capture_legend(view_.palette(), view_.layers, entries);
}

bool CaptureFeature::has_banner() const { return player_ != nullptr; }

void CaptureFeature::banner() {
  const bool follows = player_->scan().follows();
  if (toggle_button("Follow", follows, "Keep reading as a running game writes more frames"))
    player_->set_following(!follows);
  ImGui::SameLine();
  if (button("Edit this frame", "Open the bodies of this frame as a scene that you can change and run"))
    files_.open_scene(files_.to_scene(), {.keep_camera = true});
  ImGui::SameLine();
  const RecordedFrame& frame = player_->frame();
  std::string text = frame.claims_contacts ? fmt::format("Engine's contacts: {}", frame.contacts.size())
                                           : "This frame does not list its contacts";
  const std::size_t wrong = count_wrong(player_->reviews());
  if (wrong > 0) text += fmt::format(". Mistakes: {}", wrong);
  if (news_.indexed < 1) text += fmt::format(". Reading: {:.0f}%", 100 * news_.indexed);
  ImGui::TextColored(to_imgui(wrong > 0 ? view_.palette().error : view_.palette().muted), "%s", text.c_str());
}

void CaptureFeature::go_to_finding(const diagnose::CaptureFinding& finding) {
  chosen_ = finding;
  reveals_chosen_ = true;
  player_->seek(finding.frame_index);
  view_.redraw();
}

void CaptureFeature::draw_problems() {
  const render::Palette& palette = view_.palette();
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
    if (problems::finding_row(finding, i, is_chosen, palette.error)) go_to_finding(finding);
    if (is_chosen && !finding.candidates.empty()) bug_lab::draw_cause_and_fix(finding.candidates[0]);
  }
  if (!news_.diagnosis->notes.empty()) heading("Notes");
  for (const std::string& text : news_.diagnosis->notes) note(text);
}

void CaptureFeature::report(StateReport& state) const {
  if (!player_ || news_.replaced) return;
  StateReport named = StateReport::array();
  if (news_.diagnosis) {
    for (const diagnose::CaptureFinding& finding : news_.diagnosis->findings)
      named.push_back(finding.candidates.empty() ? StateReport()
                                                 : StateReport(name_of(finding.candidates[0])));
  }
  state["capture"] = {{"frame", player_->status().frame},
                      {"last_frame", player_->status().last_frame},
                      {"mistakes", count_wrong(player_->reviews())},
                      {"faults", named}};
}

}  // namespace sat::ui::captures
