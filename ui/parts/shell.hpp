// The state of what surrounds the canvas: tabs, tools, actions and dialogs. ui/window draws it.
#pragma once

#include <array>
#include <optional>
#include <set>
#include <string_view>

#include "ui/parts/feature.hpp"

namespace sat::ui {

class Transport;
class View;
enum class TransportButton : std::uint8_t;

struct OwnedAction {
  Action action;
  const Feature* owner = nullptr;
  Topic topic{};
};

// A dialog with a button for each answer, and Cancel.
struct Question {
  struct Answer {
    std::string label;
    Callback run;
    std::string help;
    std::string key;  // optional
  };
  std::string title;
  std::string text;
  std::vector<Answer> answers;
  bool first_is_advised = true;
};

struct CommandSearch {
  std::string query;
  int chosen = 0;  // among the matches
};

// Replaces the panels and the canvas's content, as a lesson does. The scene is paused and untouched
// beneath. Only the owner's canvas hooks, banner and actions are used, and it paints what it likes.
struct Takeover {
  const Feature* owner = nullptr;
  Callback left;  // ImGui calls; an area with none is hidden
  Callback right;
  Callback bottom;
  std::function<void(TransportButton)> transport;  // hears the transport's keys
  double left_width = 340;                         // before ui_scale()
  double right_width = 340;
  double bottom_height = 48;
};

struct FileRequest {
  std::string title;
  bool saving = false;               // asks before replacing a file
  std::string name;                  // suggested; may be a path
  std::vector<std::string> endings;  // listed; when saving, the first is added to a name with none
  // If it throws, the dialog stays open and shows why.
  std::function<void(const std::string& path)> chosen;
  Callback options;  // optional: ImGui calls, above the name
};

// A browser's page, which has no files of the user's but the copies that it is given. They are in the
// current folder, and whatever is saved there is downloaded.
struct Page {
  std::function<void(bool whole_folder)> ask_for_files;
  std::vector<std::string> files;    // all that have been given
  std::vector<std::string> arrived;  // the last of them, until the file dialog has dealt with them
};

class Shell {
 public:
  Shell(View& view, Transport& transport) : view_(view), transport_(transport) {}

  std::optional<Page> page;  // set before any feature is added
  bool embedded = false;     // only the canvas and a caption
  bool panels_hidden = false;
  bool left_folded = false;
  bool bottom_folded = false;
  bool bottom_chosen = false;  // until then it is folded or not as suits each scene
  bool showing_keys = false;
  std::optional<CommandSearch> command_search;
  std::optional<Question> question;
  bool quitting = false;
  std::set<std::string, std::less<>> keys_down;  // SDL's names, in lower case

  void add(Contributions contributions, const Feature& owner);
  const std::vector<Tab>& tabs() const { return tabs_; }
  const std::vector<Tool>& tools() const { return tools_; }
  const std::vector<OwnedAction>& actions() const { return actions_; }

  // Throws std::out_of_range if none has that label.
  void run_action(std::string_view label) const;
  void ask(Question asked);

  void show_tab(TabId tab);
  bool tab_showing(TabId tab) const;

  void choose_tool(ToolId tool);
  ToolId chosen_tool() const { return chosen_tool_; }
  const Tool* tool_in_use() const;  // null during a takeover

  bool key_down(std::string_view sdl_name) const;  // never while text is being typed

  // Until the next of these, or another scene.
  void take_over(Takeover takeover);
  void end_takeover();
  // As take_over, but a takeover that is there already waits beneath, until this one is lifted.
  void lay_over(Takeover takeover);
  void lift();
  bool waits_beneath(const Feature* feature) const { return waiting_ && waiting_->owner == feature; }
  const std::optional<Takeover>& takeover() const { return takeover_; }
  bool taken_over_by(const Feature* feature) const { return takeover_ && takeover_->owner == feature; }

  // Opens the file dialog. It holds the request until it closes; each request is another object.
  void choose_file(FileRequest request);
  const std::shared_ptr<const FileRequest>& file_request() const { return file_request_; }
  void close_file_dialog() { file_request_.reset(); }

 private:
  const Tool* find_tool(ToolId tool) const;

  View& view_;
  Transport& transport_;
  std::vector<Tab> tabs_;    // in the order of their ids
  std::vector<Tool> tools_;  // likewise
  std::vector<OwnedAction> actions_;
  std::array<std::optional<TabId>, 3> chosen_tabs_;  // by Area; none for the first
  ToolId chosen_tool_ = ToolId::select;
  std::optional<Takeover> takeover_;
  std::optional<Takeover> waiting_;
  std::shared_ptr<const FileRequest> file_request_;
};

}  // namespace sat::ui
