#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>

#include "core/geometry/vec2.hpp"
#include "render/gl/api.hpp"

namespace sat::render {

// A pair of shaders from assets/shaders, with the buffer of records that they draw.
class GlPass {
 public:
  struct Attribute {
    GLint components;
    GLenum type;  // GL_FLOAT, GL_INT, or GL_UNSIGNED_BYTE for a colour
    std::size_t offset;
  };
  // What each record is drawn as: a point, or an instance of a quad.
  enum class Primitive : unsigned char { point, quad };

  GlPass(const std::string& shaders, Primitive primitive, std::size_t stride,
         std::initializer_list<Attribute> attributes);
  ~GlPass();
  GlPass(const GlPass&) = delete;
  GlPass& operator=(const GlPass&) = delete;

  void draw(const void* records, std::size_t count, Vec2 viewport, float scale) const;

 private:
  Primitive primitive_;
  std::size_t stride_;
  GLuint program_ = 0;
  GLuint layout_ = 0;
  GLuint buffer_ = 0;
};

}  // namespace sat::render
