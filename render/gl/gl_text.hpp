#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "render/draw_list.hpp"
#include "render/gl/gl_pass.hpp"

namespace sat::render {

// Draws labels from an atlas that is filled as glyphs are first seen, at the framebuffer's resolution.
class GlText {
 public:
  GlText();
  ~GlText();
  GlText(const GlText&) = delete;
  GlText& operator=(const GlText&) = delete;

  void draw(const DrawList& list, float scale);

 private:
  struct Quad {
    Vec2f corner{};
    Vec2f size{};
    Vec2f texel{};
    Color color;
  };

  // Null if the atlas is full. The corner is relative to the pen.
  const Quad* glyph(char32_t character, float size, int shift);
  void flush(const DrawList& list, float scale);

  GlPass pass_;
  GLuint atlas_ = 0;
  int fonts_version_ = 0;
  std::map<std::tuple<char32_t, float, int>, Quad> glyphs_;
  int shelf_x_ = 0;
  int shelf_y_ = 0;
  int shelf_height_ = 0;
  std::vector<Quad> quads_;
};

}  // namespace sat::render
