#include "ui/parts/feature_list.hpp"

#include <algorithm>

#include "render/painters/world_painter.hpp"
#include "ui/parts/shell.hpp"
#include "ui/parts/view.hpp"

namespace sat::ui {

void FeatureList::add(std::unique_ptr<Feature> feature) {
  Contributions contributions;
  feature->contribute(contributions);
  shell_.add(std::move(contributions), *feature);
  features_.push_back(std::move(feature));
}

std::vector<Feature*> FeatureList::active() const {
  std::vector<Feature*> active;
  for (const auto& feature : features_)
    if (!view_.covered() || shell_.taken_over_by(feature.get())) active.push_back(feature.get());
  return active;
}

bool FeatureList::offer_file(const std::string& path) const {
  for (const auto& feature : features_)
    if (feature->open_file(path)) return true;
  return false;
}

void FeatureList::offer_twist(const Twist& twist) const {
  for (Feature* feature : active())
    if (feature->twist(twist)) return;
}

void FeatureList::offer_paste(const std::string& text) const {
  for (Feature* feature : active())
    if (feature->paste(text)) return;
}

bool FeatureList::any_working() const {
  return std::ranges::any_of(features_, [](const auto& feature) { return feature->working(); });
}

void FeatureList::paint(render::DrawList& list, std::vector<render::LegendEntry>* legend) const {
  if (!view_.covered()) {
    render::Layers shown;
    for (const render::Layer layer : all_values<render::Layer>()) {
      const auto hides = [layer](const auto& feature) { return feature->hidden_layers().has(layer); };
      shown.set(layer, view_.shows(layer) && std::ranges::none_of(features_, hides));
    }
    const BodyPair pair = view_.pair.value_or(BodyPair{});
    render::paint_world(list, view_.world(), shown, {view_.selection, pair.a, pair.b}, legend);
  }
  for (Feature* feature : active()) {
    list.set_depth(render::Depth::front);
    feature->paint(list);
    if (legend != nullptr) feature->legend(*legend);
  }
  list.set_depth(render::Depth::front);
}

}  // namespace sat::ui
