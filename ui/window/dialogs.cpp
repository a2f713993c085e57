// Questions, such as the one about unsaved work, and the file dialog.
#include <algorithm>
#include <utility>

#include "scenes/io/paths.hpp"
#include "scenes/io/text.hpp"
#include "scenes/load/overwriting.hpp"
#include "ui/window/drawing.hpp"

namespace sat::ui {
namespace {

namespace fs = std::filesystem;

class FileBrowser {
 public:
  // Does nothing if this request is the one that it is serving.
  void start(const std::shared_ptr<const FileRequest>& request) {
    if (std::exchange(serving_, request).lock() == request) return;
    const fs::path suggested = as_path(request->name);
    name_ = text_of(suggested.filename());
    all_files_ = request->endings.empty();
    enter(suggested.has_parent_path() ? suggested.parent_path() : folder_);
  }

  // Returns whether the dialog is done with.
  bool draw(const FileRequest& request, const render::Palette& palette) {
    if (button("Up", "To the folder above", folder_.has_relative_path())) enter(folder_.parent_path());
    ImGui::SameLine();
    note(text_of(folder_));
    bool accepted = draw_entries(request);
    if (request.options) request.options();
    ImGui::SetNextItemWidth(-1);
    if (std::exchange(focus_name_, false) || ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    need_characters(name_);
    accepted |=
        ImGui::InputTextWithHint("##name", "A name, or a whole path", &name_,
                                 ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    name_item("File name");
    if (ImGui::IsItemEdited() && !accepted) forget_questions();
    if (!problem_.empty()) paragraph(problem_, palette.error);
    if (!to_replace_.empty())
      paragraph(to_replace_ + (commented_ ? " exists, and has comments that would be lost." : " exists.") +
                    " Replace it?",
                palette.warning);
    const char* verb = request.saving ? "Save" : "Open";
    accepted |= primary_button(to_replace_.empty() ? verb : "Replace", {}, !name_.empty());
    ImGui::SameLine();
    if (button("Cancel") || imgui::escape_pressed()) return true;
    if (!request.endings.empty()) {
      ImGui::SameLine(0, scaled(20));
      ImGui::Checkbox("Show all files", &all_files_);
    }
    return accepted && !name_.empty() && accept(request);
  }

 private:
  struct Entry {
    bool file = false;
    std::string name;
    auto operator<=>(const Entry&) const = default;
  };

  void forget_questions() {
    problem_.clear();
    to_replace_.clear();
  }

  void enter(const fs::path& folder) {
    std::error_code error;
    folder_ = fs::weakly_canonical(fs::absolute(folder, error), error);
    entries_.clear();
    forget_questions();
    for (fs::directory_iterator at(folder_, error), end; !error && at != end; at.increment(error)) {
      std::error_code unreadable;
      std::string name = text_of(at->path().filename());
      if (!name.starts_with('.')) entries_.push_back({!at->is_directory(unreadable), std::move(name)});
    }
    if (error) problem_ = text_of(folder_) + ": " + error.message();
    std::sort(entries_.begin(), entries_.end());
    focus_name_ = true;
  }

  bool draw_entries(const FileRequest& request) {
    bool accepted = false;
    std::optional<fs::path> entered;
    ImGui::BeginChild(
        "entries",
        {0, std::min(scaled(280), ImGui::GetIO().DisplaySize.y * (request.options ? 0.3F : 0.45F))}, true);
    for (const Entry& entry : entries_) {
      const bool wanted = std::find(request.endings.begin(), request.endings.end(), ending_of(entry.name)) !=
                          request.endings.end();
      if (entry.file && !wanted && !all_files_) continue;
      ImGui::PushID(&entry);
      const bool pressed = ImGui::Selectable("##entry", entry.file && entry.name == name_,
                                             ImGuiSelectableFlags_AllowDoubleClick);
      ImGui::PopID();
      name_item(entry.name);
      if (ImGui::IsItemVisible()) need_characters(entry.name);
      ImGui::SameLine(0, 0);
      ImGui::TextColored(ImGui::GetStyleColorVec4(entry.file ? ImGuiCol_Text : ImGuiCol_CheckMark), "%s%s",
                         entry.name.c_str(), entry.file ? "" : "/");
      if (pressed && !entry.file) entered = folder_ / as_path(entry.name);
      if (pressed && entry.file) {
        name_ = entry.name;
        forget_questions();
        accepted = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
      }
    }
    ImGui::EndChild();
    if (entered) enter(*entered);
    return accepted;
  }

  bool accept(const FileRequest& request) {
    const char* home = SDL_getenv("HOME");
    fs::path path = name_.starts_with("~/") && home != nullptr ? as_path(home) / as_path(name_.substr(2))
                                                               : folder_ / as_path(name_);
    std::error_code error;
    focus_name_ = true;
    if (fs::is_directory(path, error)) {
      name_.clear();
      enter(path);
      return false;
    }
    if (request.saving && !path.has_extension() && !request.endings.empty()) path += request.endings[0];
    const bool exists = fs::exists(path, error);
    if (request.saving && exists && std::exchange(to_replace_, text_of(path)) != text_of(path)) {
      commented_ = has_comments(to_replace_);
      return false;
    }
    forget_questions();
    if (!request.saving && !exists) {
      problem_ = text_of(path) + ": there is no such file";
      return false;
    }
    try {
      request.chosen(text_of(path));
    } catch (const std::exception& failure) {
      problem_ = failure.what();
      return false;
    }
    folder_ = path.parent_path();
    return true;
  }

  std::weak_ptr<const FileRequest> serving_;
  fs::path folder_ = ".";  // kept from one dialog to the next
  std::vector<Entry> entries_;
  std::string name_;
  std::string problem_;
  std::string to_replace_;
  bool commented_ = false;  // the file to replace
  bool all_files_ = false;
  bool focus_name_ = false;
};

}  // namespace

bool begin_dialog(const char* title, float width) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  if (!ImGui::IsPopupOpen(title)) ImGui::OpenPopup(title);
  ImGui::SetNextWindowPos({screen.x / 2, screen.y * 0.45F}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({std::min(width, screen.x - 20), 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {scaled(16), scaled(14)});
  const bool open = ImGui::BeginPopupModal(
      title, nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar();
  return open;
}

void draw_question(Shell& shell, Notices& notices) {
  if (!shell.question || shell.file_request() || !begin_dialog("question", scaled(470))) return;
  heading(shell.question->title);
  paragraph(shell.question->text);
  ImGui::Dummy({0, scaled(4)});
  Callback chosen;
  for (const Question::Answer& answer : shell.question->answers) {
    const bool first = &answer == shell.question->answers.data();
    if (!first) same_line_if_room(answer.label);
    const auto draw = first && shell.question->first_is_advised ? primary_button : button;
    if (draw(answer.label.c_str(), answer.help, true) || (!answer.key.empty() && shell.key_down(answer.key)))
      chosen = answer.run;
  }
  same_line_if_room("Cancel");
  if (button("Cancel") || imgui::escape_pressed() || chosen) {
    ImGui::CloseCurrentPopup();
    shell.question.reset();
  }
  ImGui::EndPopup();
  if (chosen) notices.attempt([&] { chosen(); });
}

void draw_file_dialog(Shell& shell, const render::Palette& palette) {
  static FileBrowser browser;
  const std::shared_ptr<const FileRequest> request = shell.file_request();
  if (!request) return;
  browser.start(request);
  if (!begin_dialog("file dialog", scaled(580))) return;
  heading(request->title);
  if (browser.draw(*request, palette)) {
    ImGui::CloseCurrentPopup();
    if (shell.file_request() == request) shell.close_file_dialog();  // or the choice has asked for another
  }
  ImGui::EndPopup();
}

}  // namespace sat::ui
