#include "render/gl/gl_pass.hpp"

#include <array>
#include <bit>
#include <stdexcept>

#include "assets/assets.hpp"

namespace sat::render {
namespace {

void attach_shader(GLuint program, GLenum kind, const std::string& name) {
  // Only WebGL heeds the precisions, which are otherwise too low for a texture of coordinates.
  const std::string source =
      std::string(glsl_version) +
      "\nprecision highp float; precision highp int; precision highp sampler2D;\n#line 1\n" +
      std::string(asset("shaders/" + name));
  const char* text = source.data();
  const auto size = static_cast<GLint>(source.size());
  const GLuint shader = glCreateShader(kind);
  glShaderSource(shader, 1, &text, &size);
  glCompileShader(shader);
  GLint compiled = 0;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  std::array<char, 1024> log{};
  glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
  glAttachShader(program, shader);
  glDeleteShader(shader);
  if (compiled == 0) throw std::runtime_error("the OpenGL driver refused " + name + ": " + log.data());
}

}  // namespace

GlPass::GlPass(const std::string& shaders, Primitive primitive, std::size_t stride,
               std::initializer_list<Attribute> attributes)
    : primitive_(primitive), stride_(stride), program_(glCreateProgram()) {
  attach_shader(program_, GL_VERTEX_SHADER, shaders + ".vert");
  attach_shader(program_, GL_FRAGMENT_SHADER, shaders + ".frag");
  glLinkProgram(program_);
  GLint linked = 0;
  glGetProgramiv(program_, GL_LINK_STATUS, &linked);
  if (linked == 0) throw std::runtime_error("the OpenGL driver could not link the " + shaders + " shaders");

  glGenVertexArrays(1, &layout_);
  glGenBuffers(1, &buffer_);
  glBindVertexArray(layout_);
  glBindBuffer(GL_ARRAY_BUFFER, buffer_);
  GLuint location = 0;
  for (const Attribute& attribute : attributes) {
    const auto* offset = std::bit_cast<const char*>(attribute.offset);  // as OpenGL wants it
    const auto step = static_cast<GLsizei>(stride);
    glEnableVertexAttribArray(location);
    if (attribute.type == GL_INT) {
      glVertexAttribIPointer(location, attribute.components, GL_INT, step, offset);
    } else {
      const GLboolean normalized = attribute.type == GL_UNSIGNED_BYTE ? GL_TRUE : GL_FALSE;
      glVertexAttribPointer(location, attribute.components, attribute.type, normalized, step, offset);
    }
    glVertexAttribDivisor(location++, primitive == Primitive::quad ? 1 : 0);
  }
}

GlPass::~GlPass() {
  glDeleteBuffers(1, &buffer_);
  glDeleteVertexArrays(1, &layout_);
  glDeleteProgram(program_);
}

void GlPass::draw(const void* records, std::size_t count, Vec2 viewport, float scale) const {
  if (count == 0) return;
  glUseProgram(program_);
  const Vec2f size{viewport};
  glUniform2f(glGetUniformLocation(program_, "viewport"), size.x, size.y);
  glUniform1f(glGetUniformLocation(program_, "scale"), scale);
  glBindVertexArray(layout_);
  glBindBuffer(GL_ARRAY_BUFFER, buffer_);
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(count * stride_), records, GL_STREAM_DRAW);
  if (primitive_ == Primitive::quad) {
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(count));
  } else {
    glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(count));
  }
}

}  // namespace sat::render
