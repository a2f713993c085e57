#pragma once

#include "ui/inspector/inspection.hpp"
#include "ui/parts/view.hpp"

namespace sat::ui::inspector {

// How a feature that knows of some other answer shows it in the Inspector.
class Extension {
 public:
  // ImGui calls, for something else that is being inspected. Returns whether there was anything.
  virtual bool draw_in_place_of_pair() { return false; }
  // ImGui calls, above the axes.
  virtual void draw_beside(const BodyPair& bodies, const Inspected& pair) = 0;
  // To be drawn beside ours on the canvas.
  virtual std::optional<OtherAnswer> answer_for(const Inspected& /*pair*/) const { return std::nullopt; }

 protected:
  ~Extension() = default;
};

}  // namespace sat::ui::inspector
