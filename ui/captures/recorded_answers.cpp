#include "ui/captures/recorded_answers.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <array>

#include "core/analysis/diagnose/oddities.hpp"
#include "core/analysis/diagnose/recorded_world.hpp"
#include "render/painters/capture_painter.hpp"
#include "ui/inspector/answer_table.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::captures {
namespace {

// A concave pair may have hundreds.
constexpr std::size_t most_shown_contacts = 4;
constexpr std::size_t most_shown_points = 4;

std::string point_lines(std::span<const Vec2> points) {
  if (points.empty()) return inspector::table_point(std::nullopt);
  std::string lines;
  for (const Vec2 point : points.first(std::min(points.size(), most_shown_points)))
    lines += (lines.empty() ? "" : "\n") + inspector::table_point(point);
  if (points.size() > most_shown_points)
    lines += fmt::format("\nand {} more", points.size() - most_shown_points);
  return lines;
}

std::string body_name(const View& view, std::optional<std::uint32_t> slot) {
  return slot ? view.label_of(diagnose::recorded_body_id(*slot)) : "nothing";
}

std::string bits_text(std::uint32_t bits) {
  return bits == UINT32_MAX ? "all layers" : fmt::format("{0} (0x{0:X})", bits);
}

std::string review_in_words(const diagnose::ContactReview& review) {
  using Seam = diagnose::ContactReview::Seam;
  if (review.filtered) return "The engine is wrong: the layers forbid this contact.";
  if (review.seam == Seam::ghost) return "The engine took its normal from an edge that a neighbour buries.";
  if (review.mistake != Mistake::none)
    return fmt::format("The engine is wrong: {}.", inspector::mistake_in_words(review.mistake));
  if (review.seam == Seam::excused) return "That is no mistake: the true contact is buried in a seam.";
  return "The engine's answer is right, or near enough.";
}

void draw_filters(const diagnose::FrameGeometry& geometry, const diagnose::Touch& touch) {
  for (const auto& [name, piece] : {std::pair("A", touch.a), std::pair("B", touch.b)}) {
    fact(fmt::format("{}'s layer", name), bits_text(geometry.filter_of(piece).layer));
    fact(fmt::format("{}'s mask", name), bits_text(geometry.filter_of(piece).mask));
  }
}

void draw_review(const FrameReview& frame, std::size_t index, SlotPair bodies,
                 std::span<const Vec2> true_points, const render::Palette& palette) {
  using inspector::table_normal, inspector::table_number;
  const diagnose::ContactReview& stored = frame.verdicts().contacts[index];
  const diagnose::ContactReview review = stored.touch.bodies() == bodies ? stored : stored.reversed();
  const Separation& truth = review.touch.truth;
  const Mistake mistake = review.mistake;
  const bool buried = review.seam == diagnose::ContactReview::Seam::ghost;
  const render::StrayPoint* stray = frame.verdicts().stray_point_of(bodies);
  const char* verdict = truth.gap <= default_epsilon ? "colliding" : "apart";
  const std::array<inspector::AnswerRow, 4> rows{
      {{"Verdict", review.filtered ? "filtered out" : verdict, review.reported ? "listed" : "not listed",
        mistake == Mistake::missed || mistake == Mistake::phantom || review.filtered},
       {"Normal", table_normal(truth.normal), table_normal(review.claim.normal),
        mistake == Mistake::wrong_normal || buried},
       {"Depth", table_number(-truth.gap), table_number(review.claim.depth), mistake == Mistake::wrong_depth},
       {"Points", point_lines(true_points),
        point_lines(render::recorded_points(frame.geometry().frame(), bodies)), stray != nullptr}}};
  inspector::draw_answer_rows("true", "recorded", rows, palette);
  const bool wrong = diagnose::is_wrong(review);
  if (!frame.pardon_of(index).empty()) {
    paragraph(frame.pardon_of(index), palette.good);
  } else if (wrong || stray == nullptr) {
    paragraph(review_in_words(review), wrong ? palette.error : palette.good);
  }
  if (review.filtered) draw_filters(frame.geometry(), review.touch);
  if (stray != nullptr)
    paragraph(fmt::format("The engine's point is {:.6g} from where the two meet.",
                          length(stray->recorded - stray->truth)),
              palette.error);
}

bool is_masked_out(const diagnose::FrameGeometry& geometry, const RecordedRay& ray, std::uint32_t slot) {
  for (std::uint32_t piece = 0; piece < geometry.body(slot).solid->pieces.size(); ++piece)
    if (diagnose::can_meet(geometry, ray, {slot, piece})) return false;
  return true;
}

std::string ray_mistake_in_words(const FrameReview& frame, std::size_t index, const View& view) {
  const RecordedRay& ray = frame.geometry().frame().rays[index];
  const FrameReview::RayVerdict& verdict = frame.rays()[index];
  if (verdict.review.mistake == Mistake::missed)
    return fmt::format("it lets the ray through {}", body_name(view, verdict.true_hit));
  if (verdict.review.mistake != Mistake::phantom) return "the body is right, but not the fraction";
  return (is_masked_out(frame.geometry(), ray, *ray.hit) ? "the ray's mask leaves out "
                                                         : "between its ends, the ray never meets ") +
         body_name(view, ray.hit);
}

}  // namespace

void draw_recorded_contacts(const FrameReview& frame, SlotPair bodies, const inspector::Inspected& pair,
                            const View& view) {
  if (!frame.geometry().frame().claims_contacts) return note("This frame does not list its contacts.");
  const std::vector<diagnose::ContactReview>& all = frame.verdicts().contacts;
  std::vector<std::size_t> shown;
  for (std::size_t i = 0; i < all.size(); ++i)
    if (all[i].touch.bodies().sorted() == bodies.sorted()) shown.push_back(i);
  if (shown.empty())
    return paragraph(pair.right.colliding ? "The engine listed no contact for this pair, and owes none."
                                          : "The engine listed no contact for this pair, rightly.",
                     view.palette().good);
  std::ranges::stable_partition(shown, [&](std::size_t i) { return diagnose::is_wrong(all[i]); });
  for (std::size_t i = 0; i < std::min(shown.size(), most_shown_contacts); ++i) {
    ImGui::PushID(static_cast<int>(i));
    draw_review(frame, shown[i], bodies, pair.right.points, view.palette());
    ImGui::PopID();
  }
  if (shown.size() > most_shown_contacts)
    note(fmt::format("And {} more.", shown.size() - most_shown_contacts));
}

void draw_recorded_ray(const FrameReview& frame, std::size_t index, const View& view) {
  using inspector::table_number, inspector::table_point;
  const render::Palette& palette = view.palette();
  const RecordedRay& ray = frame.geometry().frame().rays[index];
  const render::RecordedCast& cast = frame.casts()[index];
  const FrameReview::RayVerdict& verdict = frame.rays()[index];
  const std::optional<std::uint32_t> true_hit = verdict.true_hit;
  {
    const UseFace bold(Face::bold);
    paragraph(fmt::format("The ray meets {}{}.", body_name(view, true_hit), true_hit ? " first" : ""));
  }
  fact("From", table_point(ray.from));
  fact("To", table_point(ray.to));
  fact("Mask", bits_text(ray.mask));
  const bool same_body = ray.hit == true_hit;
  const std::array<inspector::AnswerRow, 4> rows{
      {{"Hit", body_name(view, true_hit), body_name(view, ray.hit), cast.wrong && !same_body},
       {"Fraction", table_number(cast.truth.fraction), table_number(ray.fraction), cast.wrong && same_body},
       {"Point", table_point(cast.truth.point),
        table_point(ray.hit && ray.fraction ? std::optional(cast.ray.at(*ray.fraction)) : std::nullopt)},
       {"Normal", inspector::table_normal(cast.truth.normal), inspector::table_normal(std::nullopt)}}};
  inspector::draw_answer_rows("true", "recorded", rows, palette);
  if (cast.wrong) {
    paragraph(fmt::format("The engine is wrong: {}.", ray_mistake_in_words(frame, index, view)),
              palette.error);
  } else {
    paragraph(verdict.pardon.empty() ? "The engine's answer is right, or near enough." : verdict.pardon,
              palette.good);
  }
  if (const auto& crossings = verdict.review.crossings; !crossings.empty() && crossings.front().optional)
    note(
        fmt::format("Engines differ on whether {} counts: the ray only grazes it or starts in it, or it is a "
                    "sensor.",
                    body_name(view, crossings.front().piece.slot)));
}

void draw_recorded_sprite(const FrameReview& frame, std::uint32_t slot, const View& view) {
  const RecordedBody& body = frame.geometry().frame().bodies[slot];
  const std::string name = body_name(view, slot);
  if (!std::ranges::binary_search(frame.verdicts().misfits, slot))
    return note(fmt::format("The sprite of {} is {:.4g} by {:.4g}.", name, body.sprite->size().x,
                            body.sprite->size().y));
  paragraph(fmt::format("The collider of {} does not fit its sprite: {}.", name,
                        diagnose::sprite_misfit(body, frame.geometry().traits().y_down)),
            view.palette().error);
}

}  // namespace sat::ui::captures
