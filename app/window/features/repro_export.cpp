// File > Export the repro: the selection, or the inspected pair, as text to copy or save.
#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>
#include <array>
#include <utility>

#include "scenes/formats/repro/repro.hpp"
#include "scenes/io/files.hpp"
#include "scenes/io/input_error.hpp"
#include "ui/frame/workbench.hpp"
#include "ui/widgets/file_dialog.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat {
namespace {

// One selected body is most likely just the one being dragged in the inspector.
std::vector<BodyId> bodies_for_repro(const Workbench& bench) {
  const std::vector<BodyId>& selection = bench.selection;
  if (!bench.pair) return selection;
  const std::vector<BodyId> pair{bench.pair->a, bench.pair->b};
  const auto in_pair = [&](BodyId id) { return id == pair[0] || id == pair[1]; };
  return std::all_of(selection.begin(), selection.end(), in_pair) ? pair : selection;
}

class ReproExport : public Feature {
 public:
  void contribute(Workbench& /*bench*/, Contributions& to) override {
    to.actions.push_back({"File", "Export the repro…", "Ctrl+R", [this](Workbench& bench) { open(bench); }});
  }

  void update(Workbench& bench) override {
    if (std::exchange(opening_, false)) ImGui::OpenPopup(title);
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    if (!ImGui::IsPopupOpen(title)) return;
    ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize(
        {std::min(scaled(900), 0.95F * screen.x), std::min(scaled(580), 0.9F * screen.y)});
    if (!ImGui::BeginPopupModal(title, nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove)) return;
    draw_formats();
    draw_preview(bench);
    if (draw_buttons(bench)) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
  }

 private:
  static constexpr const char* title = "Export the repro";

  void open(Workbench& bench) {
    const std::vector<BodyId> ids = bodies_for_repro(bench);
    if (ids.empty())
      return bench.message("Select the bodies to export first: Ctrl+click adds one.", Severity::warning);
    const World& world = bench.world();
    excerpt_ = {bench.scene().name + " (repro)", bench.scene().y_axis, world.settings()};
    for (const BodyId id : ids) {
      excerpt_.bodies.push_back(world.describe(id));
      excerpt_.bodies.back().name = bench.label_of(id);
    }
    write();
    opening_ = true;
  }

  void write() {
    text_.clear();
    refusal_.clear();
    try {
      text_ = repro::export_text(excerpt_, format_);
    } catch (const InputError& error) {
      refusal_ = error.what();
    }
  }

  void draw_formats() {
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

  void draw_preview(const Workbench& bench) const {
    ImGui::BeginChild("preview", {0, -ImGui::GetFrameHeightWithSpacing()}, true,
                      ImGuiWindowFlags_HorizontalScrollbar);
    if (refusal_.empty()) {
      constexpr std::size_t most_shown = 20000;
      const UseFace mono(Face::mono);
      const bool wrap = format_ <= repro::Format::pair;
      ImGui::PushTextWrapPos(wrap ? 0.0F : -1.0F);
      ImGui::TextUnformatted(text_.data(), text_.data() + std::min(text_.size(), most_shown));
      ImGui::PopTextWrapPos();
      if (text_.size() > most_shown) note("The preview ends here. Copy and Save give all of it.");
    } else {
      paragraph(refusal_, bench.palette().warning);
    }
    ImGui::EndChild();
  }

  // Returns whether the dialog is done.
  bool draw_buttons(Workbench& bench) const {
    const bool copy = primary_button("Copy", "Put the text on the clipboard", refusal_.empty());
    ImGui::SameLine();
    const bool save = button("Save…", "Write it to a file", refusal_.empty());
    ImGui::SameLine();
    const bool close = button("Close") || ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape));
    if (copy) {
      ImGui::SetClipboardText(text_.c_str());
      bench.message("The repro is on the clipboard.");
    }
    if (save) {
      const std::string ending(repro::file_ending(format_));
      choose_file(bench, {"Save the repro",
                          true,
                          "repro" + ending,
                          {ending},
                          [text = text_](Workbench& then, const std::string& path) {
                            write_file(path, text);
                            then.message("Wrote " + path);
                          }});
    }
    return copy || save || close;
  }

  Scene excerpt_;
  repro::Format format_ = repro::Format::scene;
  std::string text_;
  std::string refusal_;
  bool opening_ = false;
};

const bool repro_export_registered = register_feature<ReproExport>(545);

}  // namespace
}  // namespace sat
