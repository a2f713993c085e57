#include <windows.h>

#include <bit>
#include <stdexcept>
#include <string>

#include "render/gl/windows/functions.hpp"

namespace {

template <class Function>
Function* driver_function(const char* name) {
  const PROC address = wglGetProcAddress(name);
  if (address == nullptr) throw std::runtime_error(std::string("the OpenGL driver lacks ") + name);
  return std::bit_cast<Function*>(address);
}

}  // namespace

#define FROM_DRIVER(Result, name, parameters, arguments)                  \
  Result name parameters {                                                \
    static auto* const function = driver_function<decltype(name)>(#name); \
    return function arguments;                                            \
  }

// clang-format off
FROM_DRIVER(void, glActiveTexture, (GLenum a), (a))
FROM_DRIVER(void, glAttachShader, (GLuint a, GLuint b), (a, b))
FROM_DRIVER(void, glBindBuffer, (GLenum a, GLuint b), (a, b))
FROM_DRIVER(void, glBindFramebuffer, (GLenum a, GLuint b), (a, b))
FROM_DRIVER(void, glBindRenderbuffer, (GLenum a, GLuint b), (a, b))
FROM_DRIVER(void, glBindVertexArray, (GLuint a), (a))
FROM_DRIVER(void, glBufferData, (GLenum a, GLsizeiptr b, const void* c, GLenum d), (a, b, c, d))
FROM_DRIVER(GLenum, glCheckFramebufferStatus, (GLenum a), (a))
FROM_DRIVER(void, glCompileShader, (GLuint a), (a))
FROM_DRIVER(GLuint, glCreateProgram, (), ())
FROM_DRIVER(GLuint, glCreateShader, (GLenum a), (a))
FROM_DRIVER(void, glDeleteBuffers, (GLsizei a, const GLuint* b), (a, b))
FROM_DRIVER(void, glDeleteFramebuffers, (GLsizei a, const GLuint* b), (a, b))
FROM_DRIVER(void, glDeleteProgram, (GLuint a), (a))
FROM_DRIVER(void, glDeleteRenderbuffers, (GLsizei a, const GLuint* b), (a, b))
FROM_DRIVER(void, glDeleteShader, (GLuint a), (a))
FROM_DRIVER(void, glDeleteVertexArrays, (GLsizei a, const GLuint* b), (a, b))
FROM_DRIVER(void, glDrawArraysInstanced, (GLenum a, GLint b, GLsizei c, GLsizei d), (a, b, c, d))
FROM_DRIVER(void, glEnableVertexAttribArray, (GLuint a), (a))
FROM_DRIVER(void, glFramebufferRenderbuffer, (GLenum a, GLenum b, GLenum c, GLuint d), (a, b, c, d))
FROM_DRIVER(void, glGenBuffers, (GLsizei a, GLuint* b), (a, b))
FROM_DRIVER(void, glGenFramebuffers, (GLsizei a, GLuint* b), (a, b))
FROM_DRIVER(void, glGenRenderbuffers, (GLsizei a, GLuint* b), (a, b))
FROM_DRIVER(void, glGenVertexArrays, (GLsizei a, GLuint* b), (a, b))
FROM_DRIVER(void, glGetProgramiv, (GLuint a, GLenum b, GLint* c), (a, b, c))
FROM_DRIVER(void, glGetShaderInfoLog, (GLuint a, GLsizei b, GLsizei* c, GLchar* d), (a, b, c, d))
FROM_DRIVER(void, glGetShaderiv, (GLuint a, GLenum b, GLint* c), (a, b, c))
FROM_DRIVER(GLint, glGetUniformLocation, (GLuint a, const GLchar* b), (a, b))
FROM_DRIVER(void, glLinkProgram, (GLuint a), (a))
FROM_DRIVER(void, glRenderbufferStorage, (GLenum a, GLenum b, GLsizei c, GLsizei d), (a, b, c, d))
FROM_DRIVER(void, glShaderSource, (GLuint a, GLsizei b, const GLchar* const* c, const GLint* d), (a, b, c, d))
FROM_DRIVER(void, glUniform1f, (GLint a, GLfloat b), (a, b))
FROM_DRIVER(void, glUniform2f, (GLint a, GLfloat b, GLfloat c), (a, b, c))
FROM_DRIVER(void, glUseProgram, (GLuint a), (a))
FROM_DRIVER(void, glVertexAttribDivisor, (GLuint a, GLuint b), (a, b))
FROM_DRIVER(void, glVertexAttribIPointer, (GLuint a, GLint b, GLenum c, GLsizei d, const void* e), (a, b, c, d, e))
FROM_DRIVER(void, glVertexAttribPointer, (GLuint a, GLint b, GLenum c, GLboolean d, GLsizei e, const void* f), (a, b, c, d, e, f))
// clang-format on
