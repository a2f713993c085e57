// The broad phase in the window: its overlay, the Compare tab and the query tool.

#include "app/platform/thread_time.hpp"
#include "render/broad/broad_painter.hpp"
#include "ui/broad/compare_panel.hpp"
#include "ui/broad/query_tool.hpp"
#include "ui/frame/workbench.hpp"

namespace sat {
namespace {

class BroadOverlay : public Feature {
 public:
  void paint(const Workbench& bench, render::DrawList& list) override {
    key_.clear();
    if (bench.substitute() && bench.substitute()->hidden.has(render::Layer::cells)) return;
    if (bench.layers.has(render::Layer::cells))
      render::paint_broad_phase(list, bench.world(), bench.selection, &key_);
  }

  void legend(const Workbench&, std::vector<render::LegendEntry>& entries) override {
    entries.insert(entries.end(), key_.begin(), key_.end());
  }

 private:
  std::vector<render::LegendEntry> key_;  // to the last picture
};

const bool broad_overlay_registered = register_feature<BroadOverlay>(430);
const bool compare_panel_registered =
    register_feature({431,
                      [] { return std::make_unique<ComparePanel>(thread_time_ms); },
                      {{"--compare", "Compare the broad phases as the window opens", false}}});
const bool query_tool_registered = register_feature<QueryTool>(432);

}  // namespace
}  // namespace sat
