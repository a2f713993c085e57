// The Inspector tab and its figure on the canvas, for the workbench's pair.
#pragma once

#include <chrono>

#include "core/analysis/why/why.hpp"
#include "ui/frame/workbench.hpp"
#include "ui/inspector/pair_pager.hpp"

namespace sat {

class Inspector : public Feature {
 public:
  void contribute(Workbench& bench, Contributions& to) override;
  void scene_opened(Workbench& bench) override;
  void update(Workbench& bench) override;
  void paint(const Workbench& bench, render::DrawList& list) override;
  void legend(const Workbench& bench, std::vector<render::LegendEntry>& entries) override;
  bool has_banner(const Workbench& /*bench*/) override { return pager_.showing(); }
  void banner(Workbench& bench) override { pager_.draw_banner(bench); }
  bool pointer(Workbench& bench, const Pointer& pointer) override;
  bool open_file(Workbench& bench, const std::string& path) override;

 private:
  void follow_pair(const Workbench& bench);
  void study(const Workbench& bench, const BodyPair& pair);
  void draw_pair_names(Workbench& bench);
  void draw_tab(Workbench& bench);
  void report(const Workbench& bench) const;

  Inspection inspection_;
  PairPager pager_;
  std::optional<BodyPair> studied_;
  std::uint64_t studied_serial_ = 0;
  std::chrono::steady_clock::time_point rest_until_;
  std::optional<why::Why> why_;
  std::vector<ContactView> contacts_;
};

}  // namespace sat
