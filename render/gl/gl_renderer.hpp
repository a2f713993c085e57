// The OpenGL 3.3 back end of a DrawList.
#pragma once

#include <memory>

#include "core/support/function_ref.hpp"
#include "render/image.hpp"

namespace sat::render {

class DrawList;

// Needs a current context for as long as it lives.
class GlRenderer {
 public:
  GlRenderer();
  ~GlRenderer();
  GlRenderer(const GlRenderer&) = delete;
  GlRenderer& operator=(const GlRenderer&) = delete;

  // Into the bound framebuffer, with the picture's bottom left corner at (x, y), background included.
  // `scale` is the framebuffer's pixels to each of the list's.
  void draw(const DrawList& list, int x, int y, float scale);
  Image draw_to_image(const DrawList& list, float scale = 1);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

// Calls `draw` with a framebuffer of this size bound, and returns what it drew.
Image draw_offscreen(int width, int height, FunctionRef<void()> draw);

}  // namespace sat::render
