// The Check tab, and a finding's example, which lies over the scene or the lesson and leaves it untouched.
#pragma once

#include "ui/checking/check_form.hpp"
#include "ui/checking/check_session.hpp"
#include "ui/checking/live_answer.hpp"
#include "ui/inspector/inspector.hpp"

namespace sat::ui::checking {

class CheckFeature : public Feature, public inspector::Extension {
 public:
  CheckFeature(View& view, Shell& shell, Notices& notices, Preferences& preferences, JobRunner& jobs,
               inspector::Inspector& inspector, Programs programs)
      : view_(view),
        shell_(shell),
        preferences_(preferences),
        inspector_(inspector),
        start_script_(std::move(programs.start_script)),
        form_(shell, notices, preferences, takes_scripts()),
        session_(jobs, std::move(programs.check)) {}

  // Whether the user's code is JavaScript in the tab, and not a program to start.
  bool takes_scripts() const { return start_script_ != nullptr; }

  // For a lesson, which shows the tab in a panel of its own. Taking up or dropping an assignment forgets
  // the last run, which answered other questions.
  void assign(const std::optional<Assignment>& assignment);
  // `program` has only a command, or a script.
  void run_in_place_of_users(Request program);
  void forget_run();
  // Of the script that was last run.
  std::optional<inspector::OtherAnswer> answer_about(const PlacedShape& a, const PlacedShape& b) const;
  const CheckSession& session() const { return session_; }
  void draw_tab();

  void contribute(Contributions& to) override;
  void update() override;
  void stop() override { forget_run(); }
  void draw_beside(const BodyPair& /*bodies*/, const inspector::Inspected& /*pair*/) override {
    draw_live_answer();
  }
  std::optional<inspector::OtherAnswer> answer_for(const inspector::Inspected& pair) const override {
    return answer_about(pair.a, pair.b);
  }
  void paint(render::DrawList& list) override;
  void legend(std::vector<render::LegendEntry>& entries) override;
  bool has_banner() const override { return showing_example(); }
  void banner() override;
  bool working() const override { return session_.running(); }
  void report(StateReport& state) const override;

 private:
  struct Example {
    std::shared_ptr<const Outcome> outcome;
    std::size_t index = 0;
    inspector::CaseStudy study;
  };

  bool showing_example() const { return example_ && shell_.taken_over_by(this); }
  void run();
  void apply_ignored();
  void follow_outcome();
  void show_example(std::size_t index);
  void turn(int direction);
  void close_example();
  void draw_run_row(const CheckForm::Input& input);
  void draw_watched() const;
  void draw_live_answer();

  View& view_;
  Shell& shell_;
  const Preferences& preferences_;
  inspector::Inspector& inspector_;

  decltype(Programs::start_script) start_script_;
  CheckForm form_;
  CheckSession session_;
  mutable LiveAnswer live_;               // painting tells it which pair is on show
  std::optional<Request> users_request_;  // the last that was run from the form
  std::optional<Example> example_;
  inspector::Inspection inspection_;  // of the example
  Callback next_frame_;               // a change of panels, which must not happen while they are being drawn
};

}  // namespace sat::ui::checking
