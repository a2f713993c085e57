#include "ui/figures/repro_export.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "scenes/io/files.hpp"
#include "scenes/io/input_error.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/imgui_compat.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::figures {
namespace {

constexpr const char* repro_dialog_title = "Export the repro";

// One selected body is most likely just the one being dragged in the inspector.
std::vector<BodyId> bodies_for_repro(const View& view) {
  const std::vector<BodyId>& selection = view.selection;
  if (!view.pair) return selection;
  const std::vector<BodyId> pair{view.pair->a, view.pair->b};
  const auto in_pair = [&](BodyId id) { return id == pair[0] || id == pair[1]; };
  return std::all_of(selection.begin(), selection.end(), in_pair) ? pair : selection;
}

}  // namespace

void ReproExport::contribute(Contributions& to) {
  to.actions.push_back({Menu::file, "Export the repro…", "Ctrl+R", [this] { open(); }});
}

void ReproExport::update() {
  if (std::exchange(opening_, false)) ImGui::OpenPopup(repro_dialog_title);
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  if (!ImGui::IsPopupOpen(repro_dialog_title)) return;
  ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({std::min(scaled(900), 0.95F * screen.x), std::min(scaled(580), 0.9F * screen.y)});
  if (!ImGui::BeginPopupModal(repro_dialog_title, nullptr,
                              ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove))
    return;
  draw_formats();
  draw_preview();
  if (draw_buttons()) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

void ReproExport::open() {
  const std::vector<BodyId> ids = bodies_for_repro(view_);
  if (ids.empty())
    return notices_.post("Select the bodies to export first: Ctrl+click adds one.", Severity::warning);
  const World& world = view_.world();
  excerpt_ = {document_.scene().name + " (repro)", document_.scene().y_axis, world.settings()};
  for (const BodyId id : ids) {
    excerpt_.bodies.push_back(world.describe(id));
    excerpt_.bodies.back().name = view_.label_of(id);
  }
  write();
  opening_ = true;
}

void ReproExport::write() {
  text_.clear();
  refusal_.clear();
  try {
    text_ = repro::export_text(excerpt_, format_);
  } catch (const InputError& error) {
    refusal_ = error.what();
  }
}

void ReproExport::draw_formats() {
  constexpr std::array labels{"Scene", "Pair line", "C++", "C#", "JavaScript", "Python", "GDScript"};
  for (const repro::Format format : all_values<repro::Format>()) {
    const char* label = labels[static_cast<std::size_t>(format)];
    if (format != repro::Format::scene) same_line_if_room(label);
    if (!toggle_button(label, format == format_)) continue;
    format_ = format;
    write();
  }
  const std::vector<BodyDef>& bodies = excerpt_.bodies;
  std::string who = bodies.size() > 2 ? with_commas(bodies.size()) + " bodies" : bodies[0].name;
  if (bodies.size() == 2) who += " and " + bodies[1].name;
  std::string_view what = "A test with the right answer. Make its collide function call your own code.";
  if (format_ == repro::Format::scene)
    what = "A scene file with the settings, the poses and the velocities, exact to the bit.";
  if (format_ == repro::Format::pair)
    what = "A query for `satscope pair`, in world coordinates, with the right answer under \"expect\".";
  note(fmt::format("For {}. {}", who, what));
}

void ReproExport::draw_preview() const {
  ImGui::BeginChild("preview", {0, -ImGui::GetFrameHeightWithSpacing()}, true,
                    ImGuiWindowFlags_HorizontalScrollbar);
  if (refusal_.empty()) {
    constexpr std::size_t most_shown = 20000;  // bytes: wrapped text is laid out anew in every frame
    const UseFace mono(Face::mono);
    const bool wrap = format_ <= repro::Format::pair;
    ImGui::PushTextWrapPos(wrap ? 0.0F : -1.0F);
    ImGui::TextUnformatted(text_.data(), text_.data() + std::min(text_.size(), most_shown));
    ImGui::PopTextWrapPos();
    if (text_.size() > most_shown) note("The preview ends here. Copy and Save give all of it.");
  } else {
    paragraph(refusal_, view_.palette().warning);
  }
  ImGui::EndChild();
}

// Returns whether the dialog is done.
bool ReproExport::draw_buttons() const {
  const bool copy = primary_button("Copy", "Put the text on the clipboard", refusal_.empty());
  ImGui::SameLine();
  const bool save = button("Save…", "Write it to a file", refusal_.empty());
  ImGui::SameLine();
  const bool close = button("Close") || imgui::escape_pressed();
  if (copy) {
    ImGui::SetClipboardText(text_.c_str());
    notices_.post("The repro is on the clipboard.");
  }
  if (save) {
    const std::string ending(repro::file_ending(format_));
    shell_.choose_file(
        {"Save the repro", true, "repro" + ending, {ending}, [this, text = text_](const std::string& path) {
           write_file(path, text);
           notices_.post("Wrote " + path);
         }});
  }
  return copy || save || close;
}

}  // namespace sat::ui::figures
