// The Learn menu, and the window while a lesson has it.
#pragma once

#include <memory>

#include "ui/lessons/check_task.hpp"
#include "ui/lessons/lesson_session.hpp"
#include "ui/parts/feature.hpp"
#include "ui/parts/notices.hpp"
#include "ui/parts/preferences.hpp"
#include "ui/parts/scene_files.hpp"
#include "ui/parts/shell.hpp"
#include "ui/parts/view.hpp"

namespace sat::ui::lessons {

// As the command line gives them; empty for those that it does not.
struct Flags {
  std::string lesson;
  std::string step;
  bool solution = false;
  std::string language;
};

class CourseFeature : public Feature {
 public:
  CourseFeature(View& view, Shell& shell, SceneFiles& files, Notices& notices, Preferences& preferences,
                checking::CheckFeature& check, Flags flags)
      : view_(view),
        shell_(shell),
        files_(files),
        notices_(notices),
        preferences_(preferences),
        flags_(std::move(flags)),
        check_(check) {}

  // Only a lesson of the course. `step` counts from 1; with 0 it is the first that is not done.
  void open_linked(const std::string& name, std::size_t step);
  // The same two of the lesson on show, if it is one of the course.
  std::optional<std::pair<std::string, std::size_t>> place() const;

  void contribute(Contributions& to) override;
  void start() override;
  void update() override;
  void paint(render::DrawList& list) override;
  bool pointer(const Pointer& pointer) override;
  bool twist(const Twist& twist) override { return active() && session_->twist(twist); }
  bool open_file(const std::string& path) override;
  void report(StateReport& state) const override;

 private:
  struct Entry {
    std::string name;
    course::Text title;
    std::size_t steps = 0;
  };

  // What the panels and the camera were last arranged for.
  struct Arrangement {
    std::size_t step = 0;
    bool one_panel = false;
    Vec2 viewport{};
    Vec2 offset{};
    bool operator==(const Arrangement&) const = default;
  };

  bool active() const;
  const char* say(const char* english) const { return course::translated(english, language_); }
  std::string entry_title(std::size_t index) const;
  std::string first_unfinished() const;
  void add_keys(Contributions& to);
  void set_language(course::Language language);
  void open(const std::string& name_or_path);
  void arrange();
  void turn(int direction);
  std::optional<std::string> neighbour(int direction) const;
  void press(TransportButton button);
  void draw_navigation();
  void draw_exits();

  View& view_;
  Shell& shell_;
  SceneFiles& files_;
  Notices& notices_;
  Preferences& preferences_;

  Flags flags_;
  std::vector<Entry> course_;
  course::Language language_ = course::Language::english;
  std::unique_ptr<LessonSession> session_;
  std::optional<Arrangement> arranged_;
  bool was_playing_ = false;  // as the last frame's update ended
  Callback next_frame_;  // a change of lesson or of panels, which must not happen while they are being drawn
  CheckTask check_;
};

}  // namespace sat::ui::lessons
