#include "ui/inspector/pair_pager.hpp"

#include <fmt/core.h>
#include <imgui.h>

#include "render/inspector/answer_painter.hpp"
#include "scenes/io/files.hpp"
#include "scenes/io/input_error.hpp"
#include "scenes/io/text.hpp"
#include "ui/inspector/inspector_panel.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::inspector {
namespace {

std::string page_title(const PairCase& pair, std::size_t index) {
  const std::string_view name = pair.id.empty() && pair.fault ? name_of(*pair.fault) : pair.id;
  return fmt::format("{}. {}", index + 1, name.empty() ? "pair" : name);
}

std::string time_in_words(std::optional<double> time) {
  return time ? fmt::format("t = {:.6g}", *time) : "never";
}

}  // namespace

void PairPager::open(const std::string& path) {
  auto file = std::make_shared<File>(File{path, read_pair_file(decode_text(read_file(path), path), path)});
  if (file->pairs.empty()) throw InputError(path, "", "holds no pair");
  const bool again = showing_ && file_->path == path;
  show(file, again ? std::min(index_, file->pairs.size() - 1) : 0);
}

void PairPager::turn(int pages) {
  const std::ptrdiff_t count = std::ssize(file_->pairs);
  show(file_, static_cast<std::size_t>((static_cast<std::ptrdiff_t>(index_) + pages + count) % count));
}

void PairPager::show(const std::shared_ptr<const File>& file, std::size_t index) {
  // Nothing changes here until the scene is showing: the user may yet decline to give up their work.
  const auto shown = [this, file, index] {
    file_ = file;
    index_ = index;
    showing_ = true;
    study_page();
  };
  files_.open_scene(scene_of_pair(file->pairs[index]),
                    {.source = file->path, .files = {file->path}, .then = shown});
}

void PairPager::study_page() {
  const PairCase& pair = page();
  const PlacedShape a{pair.a, {}};
  const PlacedShape b{pair.b, {}};
  const std::vector<BodyId> bodies = view_.world().bodies();
  view_.inspect(bodies.at(0), bodies.at(1));
  shell_.show_tab(TabId::inspector);
  need_characters(pair.id + pair.note);
  theirs_.reset();
  impact_.reset();
  if (!view_.world().self_intersecting_bodies().empty()) return;

  if (pair.got) theirs_ = {*pair.got, judge_claim(a, b, *pair.got).mistake};
  const Trace trace = trace_pair(a, b);
  Aabb view = render::figure_bounds(trace);
  view.include(bounds_of(transformed(pair.b, {trace.answer.normal * trace.answer.depth})));
  view.include(view_.world().bounds());
  if (const auto& motion = pair.motion) {
    impact_ = sweep_pair(a, motion->a, b, motion->b);
    for (const double time : {0.25, 0.5, 0.75, 1.0}) {
      view.include(bounds_of(transformed(pair.a, transform_at(a, motion->a, time))));
      view.include(bounds_of(transformed(pair.b, transform_at(b, motion->b, time))));
    }
  }
  view_.frame(view);
}

void PairPager::update(const Inspection& inspection) {
  const auto& pair = inspection.pair();
  unchanged_ =
      showing_ && pair && pair->a == PlacedShape{page().a, {}} && pair->b == PlacedShape{page().b, {}};
}

void PairPager::draw_banner() {
  if (icon_button("Previous pair", Icon::step_back, "Previous pair  (Page Up)")) turn(-1);
  ImGui::SameLine();
  ImGui::SetNextItemWidth(scaled(240));
  if (ImGui::BeginCombo("##pair", page_title(page(), index_).c_str(), ImGuiComboFlags_HeightLarge)) {
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(file_->pairs.size()));
    while (clipper.Step())
      for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row)
        if (const auto i = static_cast<std::size_t>(row);
            ImGui::Selectable(page_title(file_->pairs[i], i).c_str(), i == index_))
          show(file_, i);
    ImGui::EndCombo();
  }
  ImGui::SameLine();
  if (icon_button("Next pair", Icon::step, "Next pair  (Page Down)")) turn(1);
  ImGui::SameLine();
  ImGui::TextDisabled("%zu of %zu", index_ + 1, file_->pairs.size());
}

void PairPager::draw_expectation(const Inspected& pair, const render::Palette& palette) const {
  const ExpectedAnswer& expected = *page().expect;
  const PairAnswer& ours = pair.right;
  const Claim claim{expected.colliding.value_or(ours.colliding), expected.normal, expected.depth};
  const Mistake mistake = judge_claim(pair.a, pair.b, claim).mistake;
  const bool same_distance = std::abs(expected.distance.value_or(ours.distance) - ours.distance) <=
                             Tolerance{}.length_for(pair.a, pair.b);
  const bool same_time =
      !expected.toi || (expected.toi->has_value() == impact_.has_value() &&
                        (!impact_ || std::abs(**expected.toi - impact_->time) <= default_tolerance));
  if (mistake == Mistake::none && same_distance && same_time) {
    paragraph("This is the answer that the file expects.", palette.good);
    return;
  }
  paragraph("The file expects another answer.", palette.warning);
  if (!same_time)
    paragraph(fmt::format("It has the first contact at: {}.", time_in_words(*expected.toi)), palette.warning);
  draw_answer_table({"ours", render::claim_from(ours), ours.distance}, {"expected", claim, expected.distance},
                    mistake, palette);
}

void PairPager::draw_details(const Inspection& inspection, const render::Palette& palette) const {
  if (!showing_ || !inspection.pair()) return;
  if (!unchanged_) {
    note("This is no longer the file's pair, so the file's answers are hidden.");
    return;
  }
  const PairCase& pair = page();
  const Inspected& inspected = *inspection.pair();
  if (!pair.note.empty()) paragraph(pair.note);
  if (theirs_) {
    paragraph(fmt::format("Their answer: {}.{}", mistake_in_words(theirs_->mistake),
                          pair.fault ? fmt::format(" The fault {} explains it.", name_of(*pair.fault)) : ""),
              theirs_->mistake == Mistake::none ? palette.good : palette.error);
    draw_answer_table({"ours", render::claim_from(inspected.right)}, {"theirs", theirs_->claim},
                      theirs_->mistake, palette);
  } else if (pair.expect) {
    draw_expectation(inspected, palette);
  }
  if (pair.motion)
    paragraph(impact_ ? fmt::format("In motion, they first touch at {}.", time_in_words(impact_->time))
                      : "In motion, they never touch.",
              palette.sweep);
  ImGui::Separator();
}

void PairPager::paint_motion(render::DrawList& list) const {
  if (!shows_motion()) return;
  const PairCase& pair = page();
  render::Figure figure{list};
  const std::optional<double> time = impact_ ? std::optional(impact_->time) : std::nullopt;
  render::paint_motion(figure, {pair.a, {}}, pair.motion->a, Side::a, time);
  render::paint_motion(figure, {pair.b, {}}, pair.motion->b, Side::b, time);
  if (!impact_) return;
  render::paint_contact_points(figure, {.points = {impact_->point}});
  list.arrow(impact_->point, impact_->point + impact_->normal * figure.units(30),
             {list.palette().contact, 1.5F});
}

}  // namespace sat::ui::inspector
