#pragma once

#include <functional>

#include "core/analysis/stages/stage_effect.hpp"
#include "render/painters/stage_painter.hpp"
#include "ui/frames/frame_source.hpp"

namespace sat::ui::debugger {

// The world part of the way through the next step. The frames around it are those of the source beneath.
class StageSource final : public FrameSource {
 public:
  // `leave` is called before a button sets the source beneath going.
  StageSource(FrameSource& beneath, std::shared_ptr<const stages::Effect> effect, std::function<void()> leave)
      : beneath_(beneath), effect_(std::move(effect)), leave_(std::move(leave)) {}

  const World& world() const override { return effect_->world; }
  std::string description() const override { return "the middle of a step"; }
  render::Layers hidden_layers() const override { return render::layers_hidden_at(effect_->stage.kind); }

  void play(int direction) override {
    if (direction > 0) leave_();
    beneath_.play(direction);
  }
  void restart() override {
    leave_();
    beneath_.restart();
  }
  void step() override {
    leave_();
    beneath_.step();
  }

  TimelineStatus status() const override { return beneath_.status(); }
  int direction() const override { return beneath_.direction(); }
  void seek(std::uint64_t frame) override { beneath_.seek(frame); }
  void step_back() override { beneath_.step_back(); }
  bool advance(double seconds, double time_scale) override { return beneath_.advance(seconds, time_scale); }
  void set_plan(monitor::Plan plan) override { beneath_.set_plan(std::move(plan)); }
  void clear_marks() override { beneath_.clear_marks(); }
  std::shared_ptr<const monitor::Report> report() override { return beneath_.report(); }

 private:
  FrameSource& beneath_;
  std::shared_ptr<const stages::Effect> effect_;
  std::function<void()> leave_;
};

}  // namespace sat::ui::debugger
