#pragma once

#include <memory>

#include "ui/frame/feature.hpp"
#include "ui/problems/lint_session.hpp"

namespace sat {

// Keeps lint's findings up to date, lists them, and rings their places on the canvas.
class ProblemsPanel : public Feature {
 public:
  void contribute(Workbench& bench, Contributions& to) override;
  void scene_opened(Workbench& bench) override;
  void update(Workbench& bench) override;
  void stop(Workbench& bench) override;
  void paint(const Workbench& bench, render::DrawList& list) override;
  void legend(const Workbench& bench, std::vector<render::LegendEntry>& entries) override;

 private:
  // Which state of the scene was linted.
  struct Stamp {
    std::uint64_t frame = 0;
    std::uint64_t revision = 0;
    bool operator==(const Stamp&) const = default;
  };
  static Stamp stamp_of(const Workbench& bench);

  bool wants_lint(const Workbench& bench) const;
  bool is_current(const Workbench& bench) const;
  bool marks_canvas(const Workbench& bench) const;
  void report(const Workbench& bench) const;

  void draw(Workbench& bench);
  void draw_summary(Workbench& bench);
  void draw_findings(Workbench& bench);
  void draw_notes(Workbench& bench);
  void show(Workbench& bench, const Finding& finding);
  void fix(Workbench& bench, std::span<const lint::Problem> findings);

  static constexpr std::size_t page = 50;

  std::unique_ptr<BackgroundLint> job_;
  std::optional<Stamp> asked_;  // of the latest job
  std::optional<WorldLint> result_;
  Stamp result_stamp_;
  const Finding* chosen_ = nullptr;  // in result_
  std::size_t rows_ = page;          // of each kind
};

}  // namespace sat
