#include "ui/broad/broad_overlay.hpp"

#include "render/broad/broad_painter.hpp"

namespace sat::ui::broad {

void BroadOverlay::paint(render::DrawList& list) {
  key_.clear();
  if (view_.shows(render::Layer::cells))
    render::paint_broad_phase(list, view_.world(), view_.selection, &key_);
}

void BroadOverlay::legend(std::vector<render::LegendEntry>& entries) {
  entries.insert(entries.end(), key_.begin(), key_.end());
}

}  // namespace sat::ui::broad
