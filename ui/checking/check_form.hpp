// The Check tab's controls. What is typed in them is remembered between runs of the window.
#pragma once

#include <optional>

#include "scenes/builtin/adapters.hpp"
#include "scenes/course/language.hpp"
#include "ui/checking/check_request.hpp"
#include "ui/parts/notices.hpp"
#include "ui/parts/preferences.hpp"
#include "ui/parts/shell.hpp"

namespace sat::ui::checking {

// What a lesson settles for the learner.
struct Assignment {
  check::QuestionOptions questions;
  course::Language language = course::Language::english;
};

class CheckForm {
 public:
  CheckForm(Shell& shell, Notices& notices, Preferences& preferences, bool takes_script)
      : shell_(shell),
        notices_(notices),
        preferences_(preferences),
        takes_script_(takes_script),
        shows_questions_(!takes_script) {}

  std::optional<Assignment> assignment;

  // Its command is empty until one has been typed.
  Request request() const;
  // None if watching is switched off.
  std::vector<std::string> files_to_watch(const Request& request) const;
  const char* say(const char* english) const;

  void set_ignored(Fault fault, bool ignored);

  struct Input {
    bool entered = false;  // Enter was pressed in a command, or Ctrl+Enter in the script
    bool watch_changed = false;
    bool ignored_changed = false;
  };
  // ImGui calls.
  Input draw();

 private:
  std::string text(const std::string& key) const;
  void set(const std::string& key, const std::string& value);
  bool edit_text(const char* label, const std::string& key, const std::string& hint, std::string_view help);
  bool edit_switch(const char* label, const std::string& key, std::string_view help);
  template <class Enum>
  std::set<Enum> chosen(const std::string& key) const;
  template <class Enum>
  void choose(const std::string& key, const std::set<Enum>& values);
  template <class Enum>
  void edit_set(const std::string& key, std::set<Enum> values, const std::set<Enum>& offered);

  std::size_t adapter_index() const;
  void draw_adapter();
  void save_adapter(const Adapter& adapter, const std::string& path);
  std::string script() const;
  bool draw_editor();
  Input draw_commands();
  void draw_questions();
  void draw_allowances();
  bool draw_fault_to_ignore();
  bool draw_ignored();
  bool draw_watch();

  Shell& shell_;
  Notices& notices_;
  Preferences& preferences_;
  bool takes_script_;  // in place of a command
  bool shows_questions_;
  bool shows_allowances_ = false;
};

}  // namespace sat::ui::checking
