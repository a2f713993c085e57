#include "ui/captures/capture_feature.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "core/analysis/diagnose/recorded_world.hpp"
#include "render/painters/capture_painter.hpp"
#include "render/painters/retrace_painter.hpp"
#include "render/painters/world_painter.hpp"
#include "scenes/formats/capture/capture_scene.hpp"
#include "scenes/io/files.hpp"
#include "scenes/io/json/output.hpp"
#include "ui/bug_lab/fault_card.hpp"
#include "ui/captures/recorded_answers.hpp"
#include "ui/captures/recorder_offer.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::captures {
namespace {

constexpr std::size_t sniffed_bytes = 4096;  // a capture is known by the start of its header

bool has_whole_frame(const std::string& path) {
  if (!is_plain_file(path)) return false;
  Warnings warnings;
  return capture::Reader(LineSource(path), warnings, capture::Reader::Growth::growing).next();
}

// A click on a body this small is meant for it, though rays cross it.
constexpr double most_shielded_pixels = 40;
constexpr double farthest_framed_point = 12;  // sizes of the finding's region

void draw_retrace(const diagnose::movement::Retrace& retrace, bool y_down, const render::Palette& palette) {
  const auto line = [&](std::string_view label, Vec2 move, render::Color color) {
    paragraph(fmt::format("{}: {}", label, diagnose::movement::move_text(move, {0, y_down ? -1 : 1})), color);
  };
  if (retrace.wanted) line("Wanted", *retrace.wanted, palette.warning);
  line("Went", retrace.went, palette.error);
  if (retrace.should) line("Should have gone", *retrace.should, palette.good);
}

bool has_sprite(const RecordedFrame& frame, BodyId body) {
  return body.index < frame.bodies.size() && frame.bodies[body.index].sprite;
}

}  // namespace

void CaptureFeature::contribute(Contributions& to) {
  to.topic = Topic::inspecting;
  to.actions.push_back({Menu::help, "Record my game…", "", [this] { offer_recorders(shell_, notices_); }});
  to.actions.push_back({.label = "Leave a capture's ray",
                        .keys = "Escape",
                        .run = [this] { ray_.reset(); },
                        .enabled = [this] { return inspected_ray().has_value(); }});
}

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
  ray_.reset();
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
  if (view_.pair || !view_.selection.empty()) ray_.reset();
  if (reveals_chosen_ && !player_->status().seeking) reveal_finding();
}

void CaptureFeature::reveal_finding() {
  reveals_chosen_ = false;
  const auto id = [&](std::size_t i) {
    return diagnose::recorded_body_id(static_cast<std::uint32_t>(chosen_->bodies[i]));
  };
  Aabb region = chosen_->region;
  if (chosen_->ray) {
    inspect_ray(*chosen_->ray);
  } else if (chosen_->retrace) {
    // SAT's axes would cover the move, and say nothing of it.
    view_.selection.clear();
    view_.pair.reset();
  } else if (view_.world().contains(id(0)) && id(0) == id(1)) {
    view_.selection = {id(0)};
    view_.pair.reset();
    if (has_sprite(player_->frame(), id(0)))
      for (const Vec2 corner : render::sprite_corners(player_->frame().bodies[id(0).index]))
        region.include(corner);
  } else if (view_.world().contains(id(0)) && view_.world().contains(id(1))) {
    view_.inspect(id(0), id(1));
    const render::StrayPoint* stray = player_->review().verdicts().stray_point_of(*inspected_slots());
    // Any further, and the pair would be a dot. The line to the point still says where it lies.
    if (stray && region.grown(farthest_framed_point * region.longest_side()).contains(stray->recorded))
      region.include(stray->recorded);
  }
  view_.frame(region);
  shell_.show_tab(TabId::problems);
}

void CaptureFeature::inspect_ray(std::size_t index) {
  ray_ = index;
  view_.selection.clear();
  view_.pair.reset();
  view_.redraw();
}

std::optional<std::size_t> CaptureFeature::inspected_ray() const {
  return player_ && ray_ && *ray_ < player_->frame().rays.size() ? ray_ : std::nullopt;
}

std::optional<SlotPair> CaptureFeature::inspected_slots() const {
  if (!view_.pair) return std::nullopt;
  return SlotPair{view_.pair->a.index, view_.pair->b.index};
}

bool CaptureFeature::pointer(const Pointer& pointer) {
  if (!player_ || pointer.phase != Pointer::Phase::press) return false;
  ray_.reset();
  if (pointer.ctrl || !view_.shows(render::Layer::rays) || shell_.chosen_tool() != ToolId::select)
    return false;
  const std::optional<BodyId> body = view_.body_at(pointer.at);
  if (body && view_.world().state(*body).bounds.longest_side() < view_.camera.units(most_shielded_pixels) &&
      !view_.world().query_point(pointer.at, 0).empty())
    return false;
  const std::optional<std::size_t> ray =
      render::recorded_ray_at(player_->review().casts(), pointer.at, view_.camera);
  if (!ray) return false;
  inspect_ray(*ray);
  shell_.show_tab(TabId::inspector);
  return true;
}

bool CaptureFeature::draw_in_place_of_pair() {
  if (!player_ || view_.pair) return false;
  const std::size_t count = player_->frame().rays.size();
  const std::optional<std::size_t> ray = inspected_ray();
  if (!ray) {
    if (view_.selection.size() == 1 && has_sprite(player_->frame(), view_.selection[0]))
      draw_recorded_sprite(player_->review(), view_.selection[0].index, view_);
    if (count > 0 && button("Inspect a ray", "Or click one on the canvas")) inspect_ray(0);
    return false;
  }
  if (icon_button("Previous ray", Icon::step_back, "Previous ray")) inspect_ray((*ray + count - 1) % count);
  ImGui::SameLine(0, scaled(2));
  if (icon_button("Next ray", Icon::step, "Next ray")) inspect_ray((*ray + 1) % count);
  ImGui::SameLine();
  paragraph(fmt::format("Ray {} of {} in this frame", *ray + 1, count));
  draw_recorded_ray(player_->review(), *ray, view_);
  return true;
}

void CaptureFeature::draw_beside(const BodyPair& bodies, const inspector::Inspected& pair) {
  if (!player_ || !section("The engine's contact", true)) return;
  const FrameReview& review = player_->review();
  draw_recorded_contacts(review, {bodies.a.index, bodies.b.index}, pair, view_);
  for (const BodyId body : {bodies.a, bodies.b})
    if (std::ranges::binary_search(review.verdicts().misfits, body.index))
      draw_recorded_sprite(review, body.index, view_);
}

bool CaptureFeature::working() const {
  return player_ && !news_.replaced &&
         (news_.diagnosed < 1 || news_.indexed < 1 || player_->status().seeking);
}

void CaptureFeature::pass_on_news() {
  const bool was_replaced = news_.replaced;
  news_ = player_->scan().news();
  if (player_->set_diagnosis(news_.diagnosis)) view_.redraw();
  for (; warnings_shown_ < news_.warnings.size(); ++warnings_shown_)
    notices_.post(news_.warnings[warnings_shown_], Severity::warning);
  if (!news_.error.empty() && !std::exchange(error_shown_, true))
    notices_.post(news_.error + ". The frames before that are shown.", Severity::error);
  if (news_.replaced && !was_replaced) awaited_ = player_->path();
}

void CaptureFeature::paint(render::DrawList& list) {
  if (!player_) return;
  render::paint_capture(list, player_->review().geometry(), player_->review().verdicts(), view_.layers,
                        inspected_slots());
  if (view_.shows(render::Layer::rays)) paint_rays(list);
  if (const auto* retrace = shown_retrace())
    render::paint_retrace(list, diagnose::describe(player_->frame().bodies[chosen_->bodies[0]]), *retrace);
}

const diagnose::movement::Retrace* CaptureFeature::shown_retrace() const {
  const bool is_shown = chosen_ && chosen_->retrace && chosen_->frame_index == player_->status().frame;
  return is_shown ? &*chosen_->retrace : nullptr;
}

void CaptureFeature::paint_rays(render::DrawList& list) const {
  const FrameReview& review = player_->review();
  const std::optional<std::size_t> ray = inspected_ray();
  const auto outline = [&](std::optional<std::uint32_t> slot, render::Color color) {
    if (slot)
      render::paint_body(list, diagnose::describe(player_->frame().bodies[*slot]), color.faded(0.12),
                         {color, 2});
  };
  if (ray) {
    const std::optional<std::uint32_t> claimed = player_->frame().rays[*ray].hit;
    const std::optional<std::uint32_t> truth = review.rays()[*ray].true_hit;
    const bool wrong = review.casts()[*ray].wrong;
    if (wrong && claimed != truth) outline(claimed, list.palette().error);
    outline(wrong ? truth : claimed, list.palette().good);
  }
  render::paint_recorded_rays(list, review.casts(), ray);
}

void CaptureFeature::legend(std::vector<render::LegendEntry>& entries) {
  if (!player_) return;
  render::add_capture_legend(view_.palette(), player_->frame(), player_->review().verdicts(), view_.layers,
                             inspected_slots(), entries);
  if (const auto* retrace = shown_retrace()) render::add_retrace_legend(view_.palette(), *retrace, entries);
  if (view_.shows(render::Layer::rays))
    render::add_recorded_ray_legend(view_.palette(), player_->review().casts(), entries);
}

bool CaptureFeature::has_banner() const { return player_ != nullptr; }

void CaptureFeature::banner() {
  const bool follows = player_->scan().follows();
  if (toggle_button("Follow", follows, "Keep reading as a running game writes more frames"))
    player_->set_following(!follows);
  same_line_if_room("Edit this frame");
  if (button("Edit this frame", "Open the bodies of this frame as a scene that you can change and run"))
    files_.open_scene(files_.to_scene(), {.keep_camera = true});
  ImGui::SameLine();
  const RecordedFrame& frame = player_->frame();
  std::string text = frame.claims_contacts ? fmt::format("Engine's contacts: {}", frame.contacts.size())
                                           : "This frame does not list its contacts";
  if (!frame.rays.empty()) text += fmt::format(". Rays: {}", frame.rays.size());
  const std::size_t wrong = player_->review().mistakes();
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
    paragraph(fmt::format("Nothing wrong was found in {} frames.", with_commas(news_.diagnosis->frames)),
              palette.good);
  } else {
    note("Click a finding to go to its first frame.");
  }
  for (std::size_t i = 0; i < findings.size(); ++i) {
    const diagnose::CaptureFinding& finding = findings[i];
    const bool is_chosen = chosen_ && chosen_->frame_index == finding.frame_index &&
                           chosen_->kind == finding.kind && chosen_->bodies == finding.bodies;
    Finding listed = static_cast<const Finding&>(finding);
    listed.message = bug_lab::with_grounds_apart(finding.message, finding.cause);
    if (problems::finding_row(listed, i, is_chosen, palette.error)) go_to_finding(finding);
    if (is_chosen && finding.retrace)
      draw_retrace(*finding.retrace, player_->review().geometry().traits().y_down, palette);
    if (is_chosen && !finding.retrace && button("Inspect", "What the engine recorded here, beside the truth"))
      shell_.show_tab(TabId::inspector);
    if (is_chosen && finding.cause.fault) bug_lab::draw_cause_and_fix(*finding.cause.fault);
  }
  if (!news_.diagnosis->notes.empty()) heading("Notes");
  for (const std::string& text : news_.diagnosis->notes) note(text);
}

void CaptureFeature::report(StateReport& state) const {
  if (!player_ || news_.replaced) return;
  StateReport kinds = StateReport::array();
  StateReport named = StateReport::array();
  if (news_.diagnosis) {
    for (const diagnose::CaptureFinding& finding : news_.diagnosis->findings) {
      kinds.push_back(finding.kind);
      named.push_back(finding.cause.fault ? StateReport(name_of(*finding.cause.fault)) : StateReport());
    }
  }
  state["capture"] = {{"frame", player_->status().frame},
                      {"last_frame", player_->status().last_frame},
                      {"mistakes", player_->review().mistakes()},
                      {"ray", json::or_null(inspected_ray())},
                      {"kinds", kinds},
                      {"faults", named}};
}

}  // namespace sat::ui::captures
