// The Inspector tab and its figure on the canvas, for the view's pair.
#pragma once

#include <chrono>

#include "core/analysis/why/meeting.hpp"
#include "core/analysis/why/why.hpp"
#include "ui/inspector/extension.hpp"
#include "ui/inspector/pair_pager.hpp"
#include "ui/parts/scene_files.hpp"
#include "ui/parts/shell.hpp"
#include "ui/parts/view.hpp"

namespace sat::ui::inspector {

class Inspector : public Feature {
 public:
  Inspector(View& view, Shell& shell, SceneFiles& files)
      : view_(view), shell_(shell), pager_(view, shell, files) {}

  void extend(Extension& extension) { extensions_.push_back(&extension); }
  // Pages through them as through a pair file, after asking about unsaved work.
  void open_pairs(std::vector<PairCase> pairs, std::size_t index) { pager_.open(std::move(pairs), index); }

  void contribute(Contributions& to) override;
  void scene_opened() override;
  void update() override;
  render::Layers hidden_layers() const override;
  void paint(render::DrawList& list) override;
  void legend(std::vector<render::LegendEntry>& entries) override;
  bool has_banner() const override { return pager_.showing(); }
  void banner() override { pager_.draw_banner(); }
  void caption() override;
  bool pointer(const Pointer& pointer) override;
  bool open_file(const std::string& path) override;
  void report(StateReport& state) const override;

 private:
  void follow_pair();
  void study(const BodyPair& pair);
  std::optional<OtherAnswer> other_answer() const;
  bool shows_axes() const;
  bool paints_meeting() const;
  void draw_pair_names();
  void draw_meeting() const;
  void draw_view_buttons();
  void draw_tab();

  View& view_;
  Shell& shell_;

  std::vector<Extension*> extensions_;
  Inspection inspection_;
  PairPager pager_;
  std::optional<BodyPair> studied_;
  Side movable_ = Side::b;
  std::uint64_t studied_serial_ = 0;
  std::chrono::steady_clock::time_point rest_until_;
  std::optional<why::Why> why_;
  why::Meeting meeting_;  // of the inspection's pair, while it has one
  std::vector<ContactView> contacts_;
};

}  // namespace sat::ui::inspector
