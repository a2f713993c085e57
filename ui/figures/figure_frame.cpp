#include "ui/figures/figure_frame.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "render/figures/world_figure.hpp"
#include "render/inspector/figure.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::figures {
namespace {

constexpr double least_figure_pixels = 64;
constexpr double most_figure_pixels = 4096;
constexpr double most_png_pixels = 8192;  // the largest framebuffer that can be counted on

Vec2 whole_pixels(Vec2 size) {
  const auto whole = [](double pixels) {
    return std::clamp(std::floor(pixels), least_figure_pixels, most_figure_pixels);
  };
  return {whole(size.x), whole(size.y)};
}

}  // namespace

void FigureFrame::follow_canvas() {
  if (!own_size_) size_ = whole_pixels(view_.camera.viewport);
  if (crop_ != Crop::region) region_ = view_.camera.visible();
  density_ = std::min(density_, static_cast<int>(most_png_pixels / std::max(size_.x, size_.y)));
}

// Empty if the crop has nothing to go by.
Aabb FigureFrame::cropped() const {
  if (crop_ == Crop::region) return region_.size().x > 0 && region_.size().y > 0 ? region_ : Aabb{};
  if (crop_ == Crop::view || view_.covered()) return {};
  const World& world = view_.world();
  Aabb box = crop_ == Crop::everything ? world.bounds_to_frame() : Aabb{};
  for (const BodyId id : view_.selection)
    if (crop_ == Crop::selection) box.include(world.state(id).bounds);
  // With room for its axis.
  if (view_.pair && view_.shows(render::Layer::inspector))
    if (const auto pair = render::figure_pair(world, view_.pair->a, view_.pair->b))
      box.include(render::figure_bounds(pair->trace));
  return box.empty() || box.longest_side() == 0 ? Aabb{} : box.grown(0.06 * box.longest_side());
}

render::Camera FigureFrame::camera() const {
  render::Camera camera = view_.camera;
  camera.viewport = size_;
  if (const Aabb box = cropped(); !box.empty()) {
    camera.frame(box, 0);
  } else if (own_size_) {
    camera.frame(view_.camera.visible(), 0);
  }
  return camera;
}

void FigureFrame::draw_size() {
  const Vec2 canvas = whole_pixels(view_.camera.viewport);
  if (!vector_row("Size", size_, canvas,
                  "Width and height in pixels, from 64 to 4,096. Type and lines keep their size"))
    return;
  size_ = whole_pixels(size_);
  own_size_ = size_ != canvas;
  follow_canvas();
}

void FigureFrame::draw_crop() {
  choice_row("Crop", crop_, Crop::view,
             "What the figure must show. It is centred, and the rest of the size is filled around it");
  if (crop_ == Crop::region) {
    vector_row("From", region_.min, view_.camera.visible().min,
               "The least x and y, in the scene's coordinates");
    vector_row("To", region_.max, view_.camera.visible().max, "The greatest");
  }
  if (crop_ != Crop::view && cropped().empty())
    note("That holds nothing, so the figure shows what the canvas does.");
}

void FigureFrame::draw_density() {
  const std::string format =
      fmt::format("%d: {:.0f} × {:.0f} pixels", size_.x * density_, size_.y * density_);
  const double most = std::min(4.0, std::floor(most_png_pixels / std::max(size_.x, size_.y)));
  slider_row("Density", density_, 2, {1, most, false, format.c_str()},
             "Pixels to each of Size's: 2 is sharp on any screen");
}

}  // namespace sat::ui::figures
