// The size of an exported figure, and the part of the scene that it shows.
#pragma once

#include "core/support/names.hpp"
#include "ui/parts/view.hpp"

namespace sat::ui::figures {

enum class Crop : std::uint8_t { view, everything, selection, region };
constexpr Names<4> names_of(Crop) {
  return {"As on the canvas", "All the bodies", "The selection", "A region"};
}

class FigureFrame {
 public:
  explicit FigureFrame(const View& view) : view_(view) {}

  // As a dialog opens. Until the user chooses another, the size is the canvas's.
  void follow_canvas();
  // ImGui rows.
  void draw_size();
  void draw_crop();
  void draw_density();

  render::Camera camera() const;
  float density() const { return static_cast<float>(density_); }

 private:
  Aabb cropped() const;

  const View& view_;
  Crop crop_ = Crop::view;
  Aabb region_;
  Vec2 size_{};
  bool own_size_ = false;
  int density_ = 2;
};

}  // namespace sat::ui::figures
