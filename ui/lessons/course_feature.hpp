// The Learn menu, and the window while a lesson has it.
#pragma once

#include <memory>

#include "ui/frame/workbench.hpp"
#include "ui/lessons/lesson_session.hpp"
#include "ui/lessons/own_check.hpp"

namespace sat {

class CourseFeature : public Feature {
 public:
  explicit CourseFeature(CheckRunner runner) : check_(std::move(runner)) {}

  void contribute(Workbench& bench, Contributions& to) override;
  void start(Workbench& bench) override;
  void update(Workbench& bench) override;
  void stop(Workbench& /*bench*/) override { check_.reset(); }
  void paint(const Workbench& bench, render::DrawList& list) override;
  bool pointer(Workbench& bench, const Pointer& pointer) override;
  bool transport(Workbench& bench, Transport action) override;
  bool open_file(Workbench& bench, const std::string& path) override;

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

  bool active(const Workbench& bench) const {
    return session_ && bench.takeover() && bench.takeover()->owner == this;
  }
  const char* say(const char* english) const { return course::translated(english, language_); }
  std::string entry_title(std::size_t index) const;
  void add_keys(Contributions& to);
  void set_language(Workbench& bench, course::Language language);
  void open(Workbench& bench, const std::string& name_or_path);
  void arrange(Workbench& bench);
  void turn(Workbench& bench, int direction);
  std::optional<std::string> neighbour(int direction) const;
  void report(const Workbench& bench) const;
  void draw_navigation(Workbench& bench);
  void draw_exits(Workbench& bench);

  std::vector<Entry> course_;
  course::Language language_ = course::Language::english;
  std::unique_ptr<LessonSession> session_;
  std::optional<Arrangement> arranged_;
  Callback next_frame_;  // a change of lesson or of panels, which must not happen while they are being drawn
  OwnCheck check_;
};

}  // namespace sat
