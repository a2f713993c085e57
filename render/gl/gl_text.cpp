#include "render/gl/gl_text.hpp"

#include <utility>

#include "render/text/font_files.hpp"
#include "render/text/typeface.hpp"

namespace sat::render {
namespace {

constexpr int atlas_side = 1024;
// Each glyph is drawn at this many offsets within a pixel, so that letters are evenly spaced.
constexpr float shifts_per_pixel = 3;

}  // namespace

GlText::GlText()
    : pass_("glyph", GlPass::Primitive::quad, sizeof(Quad),
            {{4, GL_FLOAT, offsetof(Quad, corner)},
             {2, GL_FLOAT, offsetof(Quad, texel)},
             {4, GL_UNSIGNED_BYTE, offsetof(Quad, color)}}) {
  glGenTextures(1, &atlas_);
  glBindTexture(GL_TEXTURE_2D, atlas_);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, atlas_side, atlas_side, 0, GL_RED, GL_UNSIGNED_BYTE, nullptr);
}

GlText::~GlText() { glDeleteTextures(1, &atlas_); }

const GlText::Quad* GlText::glyph(char32_t character, float size, int shift) {
  const std::tuple key{character, size, shift};
  if (const auto known = glyphs_.find(key); known != glyphs_.end()) return &known->second;
  const GlyphImage image = rasterize(character, size, static_cast<float>(shift) / shifts_per_pixel);
  if (shelf_x_ + image.width > atlas_side) {
    shelf_y_ += shelf_height_;
    shelf_x_ = shelf_height_ = 0;
  }
  if (shelf_y_ + image.height > atlas_side || image.width > atlas_side) return nullptr;
  if (!image.coverage.empty()) {
    glTexSubImage2D(GL_TEXTURE_2D, 0, shelf_x_, shelf_y_, image.width, image.height, GL_RED, GL_UNSIGNED_BYTE,
                    image.coverage.data());
  }
  const Quad quad{
      Vec2f(image.left, image.top), Vec2f(image.width, image.height), Vec2f(shelf_x_, shelf_y_), {}};
  shelf_x_ += image.width;
  shelf_height_ = std::max(shelf_height_, image.height);
  return &glyphs_.emplace(key, quad).first->second;
}

void GlText::flush(const DrawList& list, float scale) {
  pass_.draw(quads_.data(), quads_.size(), list.camera().viewport, scale);
  quads_.clear();
}

void GlText::draw(const DrawList& list, float scale) {
  glBindTexture(GL_TEXTURE_2D, atlas_);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  if (std::exchange(fonts_version_, fonts_version()) != fonts_version()) glyphs_.clear();
  for (const Label& label : list.labels()) {
    if (label.plate.a > 0)
      quads_.push_back({label.corner * scale, label.extent * scale, {-1, -1}, label.plate});
    const float size = label.size * scale;
    const float baseline = std::round((label.corner.y + label.baseline) * scale);
    float pen = (label.corner.x + label.extent.x / 2) * scale - text_width(label.text, size) / 2;
    for (const char32_t character : to_characters(label.text)) {
      const int shift = static_cast<int>((pen - std::floor(pen)) * shifts_per_pixel);
      const Quad* found = glyph(character, size, shift);
      if (found == nullptr) {
        flush(list, scale);
        glyphs_.clear();
        shelf_x_ = shelf_y_ = shelf_height_ = 0;
        found = glyph(character, size, shift);
      }
      if (found != nullptr)
        quads_.push_back(
            {found->corner + Vec2f{std::floor(pen), baseline}, found->size, found->texel, label.color});
      pen += advance_of(character, size);
    }
  }
  flush(list, scale);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
}

}  // namespace sat::render
