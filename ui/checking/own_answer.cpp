#include "ui/checking/own_answer.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <nlohmann/json.hpp>

#include "scenes/builtin/fault_assets.hpp"
#include "scenes/formats/pairs/pair_file.hpp"
#include "ui/bug_lab/fault_card.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::checking {

bool OwnAnswer::is_about(const inspector::Inspected& pair) const {
  return given_ && given_->a == pair.a && given_->b == pair.b;
}

std::optional<inspector::OtherAnswer> OwnAnswer::answer_for(const inspector::Inspected& pair) const {
  if (!is_about(pair) || given_->review.mistake == Mistake::none) return std::nullopt;
  return inspector::OtherAnswer{given_->review.claim, given_->review.mistake, "yours"};
}

void OwnAnswer::draw_beside(const BodyPair& /*bodies*/, const inspector::Inspected& pair) {
  if (!is_about(pair)) given_.reset();
  if (!section("What did your code answer?", false)) return;
  draw_fields(pair);
  if (given_) draw_review(pair);
}

void OwnAnswer::draw_fields(const inspector::Inspected& pair) {
  std::optional<TypedAnswer> typed = given_ ? std::optional(given_->typed) : std::nullopt;
  for (const bool hit : {true, false}) {
    if (!hit) ImGui::SameLine(0, scaled(2));
    const bool on = typed && typed->hit == hit;
    if (toggle_button(hit ? "A hit" : "No hit", on, "What your code says of these two shapes, as they stand"))
      typed = on ? std::nullopt : std::optional(TypedAnswer{hit});
  }
  if (!typed) return given_.reset();
  if (typed->hit) {
    text_row("Normal", typed->normal, "optional: x, y", "From A to B. It may be rounded, or NaN.");
    text_row("Depth", typed->depth, "optional", "It may be rounded, or NaN.");
  }
  if (!given_ || given_->typed != *typed)
    given_ = Given{pair.a, pair.b, *typed, review_answer(pair.a, pair.b, *typed)};
}

void OwnAnswer::draw_review(const inspector::Inspected& pair) {
  const AnswerReview& review = given_->review;
  const render::Palette& palette = view_.palette();
  if (!review.unreadable.empty()) return paragraph(review.unreadable, palette.warning);
  if (review.mistake == Mistake::none) {
    paragraph(pair.right.concave ? "That verdict is right. Of a concave pair, only the verdict is judged."
                                 : "That is right.",
              palette.good);
  } else {
    paragraph(fmt::format("That is wrong: {}.", inspector::mistake_in_words(review.mistake)), palette.error);
  }
  note(review.mistake == Mistake::none ? "One pair proves nothing: most faults get most pairs right."
                                       : "One pair proves nothing: many mistakes give the same answer, and "
                                         "yours may be none that we know.");
  if (button("Go to the Check tab",
             "It asks your program about thousands of pairs, and names a fault only with evidence"))
    shell_.show_tab(TabId::check);
  if (review.mistake == Mistake::none) return;
  paragraph(review.faults.empty() ? "No known fault gives that answer on these shapes."
                                  : "Each of these faults gives that answer here:");
  for (const Fault fault : review.faults) draw_suspect(fault);
}

void OwnAnswer::draw_suspect(Fault fault) {
  const std::string name(name_of(fault));
  const bool open = opened_ == fault;
  if (titled_row(name, name, fault_entry(fault).mistake + ".", open, view_.palette().warning))
    opened_ = open ? std::nullopt : std::optional(fault);
  tooltip("Click for its cause and fix");
  if (!open) return;
  ImGui::Indent(scaled(10));
  const bool on = faults::active_in(document_.settings()) == fault;
  if (!view_.source().editable()) {
    if (button("Switch it on", "Opens these two shapes as a scene, in which our engine makes this mistake"))
      open_pair_with(fault);
  } else if (toggle_button(on ? "Switch it off" : "Switch it on", on,
                           "Make our engine commit this mistake, and see its axes below")) {
    Settings settings = document_.settings();
    faults::switch_on(settings, on ? std::nullopt : std::optional(fault));
    document_.set_settings(settings);
  }
  bug_lab::draw_cause_and_fix(fault);
  ImGui::Unindent(scaled(10));
}

void OwnAnswer::open_pair_with(Fault fault) {
  Scene scene = scene_of_pair({.a = given_->a.shape, .b = given_->b.shape});
  scene.y_axis = view_.camera.y_down ? YAxis::down : YAxis::up;
  // As poses, since some faults lie in applying them.
  const auto place = [](BodyDef& body, const Transform& transform) {
    body.position = transform.position;
    body.angle = transform.angle;
    body.scale = transform.scale;
  };
  place(scene.bodies[0], given_->a.transform);
  place(scene.bodies[1], given_->b.transform);
  faults::switch_on(scene.settings, fault);
  files_.open_scene(std::move(scene), {.keep_camera = true});
}

void OwnAnswer::report(StateReport& state) const {
  if (!given_ || !given_->review.unreadable.empty()) return;
  state["own_answer"] = {{"mistake", name_of(given_->review.mistake)}, {"faults", StateReport::array()}};
  for (const Fault fault : given_->review.faults) state["own_answer"]["faults"].push_back(name_of(fault));
}

}  // namespace sat::ui::checking
