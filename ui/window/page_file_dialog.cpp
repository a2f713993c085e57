// The file dialog in a browser: opening takes copies of the user's files, and saving downloads one.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "scenes/io/files.hpp"
#include "scenes/io/text.hpp"
#include "ui/window/drawing.hpp"

namespace sat::ui {
namespace {

std::vector<std::string> suited_to(const FileRequest& request, std::vector<std::string> files) {
  std::erase_if(files, [&](const std::string& file) {
    return std::ranges::find(request.endings, ending_of(file)) == request.endings.end();
  });
  std::ranges::sort(files);
  return files;
}

// A tile set that the open level lacked is such a file, and the level is then read again by itself.
bool only_serves_a_level(const std::string& file) {
  const std::string ending = ending_of(file);
  return ending == ".tsx" || ending == ".tsj" || ending == ".tx" || ending == ".tj" || ending == ".tres" ||
         ending == ".godot";
}

class PageFileDialog {
 public:
  // Does nothing if this request is the one that it is serving.
  void start(const std::shared_ptr<const FileRequest>& request, const Page& page) {
    if (std::exchange(serving_, request).lock() == request) return;
    name_ = file_name_of(request->name);
    problem_.clear();
    listed_ = suited_to(*request, page.files);
  }

  // Both return whether the dialog is done with.
  bool take(const FileRequest& request, const std::vector<std::string>& arrived) {
    listed_ = arrived.size() == 1 ? arrived : suited_to(request, arrived);
    problem_ = listed_.empty() ? "None of those files is of a kind that satscope opens." : "";
    return listed_.size() == 1 && choose(request, listed_[0]);
  }

  bool draw(const FileRequest& request, const Page& page, const render::Palette& palette) {
    const std::optional<std::string> chosen = request.saving ? draw_name(request) : draw_files();
    if (!problem_.empty()) paragraph(problem_, palette.error);
    bool downloading = false;
    if (request.saving) {
      downloading = primary_button("Download", {}, !name_.empty());
    } else {
      if (primary_button("Choose files…")) page.ask_for_files(false);
      ImGui::SameLine();
      if (button("Choose a folder…")) page.ask_for_files(true);
    }
    ImGui::SameLine();
    if (button("Cancel") || imgui::escape_pressed()) return true;
    return (chosen || downloading) && choose(request, chosen.value_or(name_));
  }

 private:
  std::optional<std::string> draw_name(const FileRequest& request) {
    if (request.options) request.options();
    ImGui::SetNextItemWidth(-1);
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    need_characters(name_);
    const bool entered = ImGui::InputTextWithHint(
        "##name", "A name", &name_, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    name_item("File name");
    return entered && !name_.empty() ? std::optional(name_) : std::nullopt;
  }

  std::optional<std::string> draw_files() const {
    note(
        "Files stay on this computer. For a level, choose the folder that also holds its tile sets. Files "
        "and "
        "folders can be dropped on the page too.");
    if (listed_.empty()) return std::nullopt;
    std::optional<std::string> clicked;
    const float rows = static_cast<float>(std::min<std::size_t>(listed_.size() + 1, 10));
    ImGui::BeginChild("files", {0, rows * ImGui::GetTextLineHeightWithSpacing()}, true);
    for (const std::string& file : listed_) {
      ImGui::PushID(&file);
      if (ImGui::Selectable("##file")) clicked = file;
      ImGui::PopID();
      name_item(file);
      if (ImGui::IsItemVisible()) need_characters(file);
      ImGui::SameLine(0, 0);
      ImGui::TextUnformatted(file.c_str());
    }
    ImGui::EndChild();
    return clicked;
  }

  bool choose(const FileRequest& request, std::string path) {
    if (request.saving) path = as_file_name(path);
    if (request.saving && ending_of(path).empty() && !request.endings.empty()) path += request.endings[0];
    try {
      // A bare word could be taken for a built-in scene.
      request.chosen(ending_of(path).empty() ? "./" + path : path);
      return true;
    } catch (const std::exception& failure) {
      problem_ = failure.what();
      return false;
    }
  }

  std::weak_ptr<const FileRequest> serving_;
  std::vector<std::string> listed_;
  std::string name_;
  std::string problem_;
};

}  // namespace

void draw_page_file_dialog(Shell& shell, Notices& notices, const render::Palette& palette) {
  static PageFileDialog dialog;
  std::vector<std::string> arrived = std::exchange(shell.page->arrived, {});
  if (!arrived.empty() && std::ranges::all_of(arrived, only_serves_a_level)) {
    notices.post(fmt::format("Kept {} for the levels that use it.", arrived[0]));
    arrived.clear();
  }
  if (!arrived.empty() && (!shell.file_request() || shell.file_request()->saving)) shell.run_action("Open…");
  const std::shared_ptr<const FileRequest> request = shell.file_request();
  if (!request) return;
  dialog.start(request, *shell.page);
  if (!begin_dialog("file dialog", scaled(520))) return;
  heading(request->title);
  if ((!arrived.empty() && dialog.take(*request, arrived)) || dialog.draw(*request, *shell.page, palette)) {
    ImGui::CloseCurrentPopup();
    if (shell.file_request() == request) shell.close_file_dialog();
  }
  ImGui::EndPopup();
}

}  // namespace sat::ui
