// OpenGL 3.3 on the desktop, and WebGL 2 in a browser. The renderer keeps to what both have.
#pragma once

#if defined(__EMSCRIPTEN__)
#include <GLES3/gl3.h>
#elif defined(_WIN32)
#include "render/gl/windows/functions.hpp"
#else
#include <epoxy/gl.h>
#endif

namespace sat::render {

#ifdef __EMSCRIPTEN__
inline constexpr const char* glsl_version = "#version 300 es";
inline void let_shaders_size_points() {}  // they always do
#else
inline constexpr const char* glsl_version = "#version 330 core";
inline void let_shaders_size_points() { glEnable(GL_PROGRAM_POINT_SIZE); }
#endif

}  // namespace sat::render
