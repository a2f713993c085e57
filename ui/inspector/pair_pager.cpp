#include "ui/inspector/pair_pager.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include "scenes/io/files.hpp"
#include "scenes/io/input_error.hpp"
#include "scenes/io/text.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::inspector {
namespace {

std::string page_title(const PairCase& pair, std::size_t index) {
  const std::string_view name = pair.id.empty() && pair.fault ? name_of(*pair.fault) : pair.id;
  if (!name.empty()) return fmt::format("{}. {}", index + 1, name);
  if (pair.move) return fmt::format("{}. move", index + 1);
  return fmt::format("{}. {}", index + 1, pair.ray ? "ray" : (pair.motion ? "sweep" : "pair"));
}

}  // namespace

void PairPager::open(const std::string& path) {
  auto file = std::make_shared<File>(File{path, read_pair_file(decode_text(read_file(path), path), path)});
  if (file->pairs.empty()) throw InputError(path, "", "holds no pair");
  const bool again = showing_ && file_->path == path;
  show(file, again ? std::min(index_, file->pairs.size() - 1) : 0);
}

void PairPager::open(std::vector<PairCase> pairs, std::size_t index) {
  show(std::make_shared<File>(File{"", std::move(pairs)}), index);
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
  OpenOptions options{.source = file->path, .then = shown};
  if (!file->path.empty()) options.files = {file->path};
  files_.open_scene(scene_of_pair(file->pairs[index]), std::move(options));
}

void PairPager::study_page() {
  const PairCase& pair = page();
  const std::vector<BodyId> bodies = view_.world().bodies();
  view_.inspect(bodies.at(0), bodies.at(1));
  shell_.show_tab(TabId::inspector);
  need_characters(pair.id + pair.note);
  study_.reset();
  if (!view_.world().self_intersecting_bodies().empty()) return;
  study_.emplace(pair);
  view_.frame(study_->bounds());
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

void PairPager::draw_details(const Inspection& inspection, const render::Palette& palette) const {
  if (!showing_ || !inspection.pair()) return;
  if (study() == nullptr) {
    note("This is no longer the file's pair, so the file's answers are hidden.");
    return;
  }
  const PairCase& pair = page();
  if (pair.move)
    heading("How far does A get?");
  else if (study_->is_about_a_hit())
    heading(pair.ray ? "Where does the ray hit B?" : "When does A first touch B?");
  if (!pair.note.empty()) paragraph(pair.note);
  if (const std::optional<OtherAnswer>& theirs = study_->theirs())
    paragraph(fmt::format("Their answer: {}.", mistake_in_words(theirs->mistake)),
              theirs->mistake == Mistake::none ? palette.good : palette.error);
  if (pair.got && pair.fault)
    paragraph(fmt::format("The fault {} explains it.", name_of(*pair.fault)), palette.error);
  study_->draw_answers(palette);
  if (pair.expect && !pair.got) study_->draw_expectation(palette);
  ImGui::Separator();
}

}  // namespace sat::ui::inspector
