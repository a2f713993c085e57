// The installed features, in order, and what is asked of them all.
#pragma once

#include <memory>

#include "ui/parts/feature.hpp"

namespace sat::ui {

class Shell;
class View;

class FeatureList {
 public:
  FeatureList(const View& view, Shell& shell) : view_(view), shell_(shell) {}

  // Each comes after those before it: in menus, on the canvas, and in being offered a key or a file.
  void add(std::unique_ptr<Feature> feature);
  template <class Kind, class... Arguments>
  Kind& add(Arguments&&... arguments) {
    auto feature = std::make_unique<Kind>(std::forward<Arguments>(arguments)...);
    Kind& added = *feature;
    add(std::move(feature));
    return added;
  }

  const std::vector<std::unique_ptr<Feature>>& all() const { return features_; }
  // Those whose canvas hooks are in use: the owner of a takeover, or all.
  std::vector<Feature*> active() const;

  bool offer_file(const std::string& path) const;  // returns whether one took it
  void offer_twist(const Twist& twist) const;
  void offer_paste(const std::string& text) const;
  bool any_working() const;

  // The world and what the features paint on it, through the list's own camera. Does not finish the list.
  void paint(render::DrawList& list, std::vector<render::LegendEntry>* legend = nullptr) const;

 private:
  const View& view_;
  Shell& shell_;
  std::vector<std::unique_ptr<Feature>> features_;
};

}  // namespace sat::ui
