// Windows exports only OpenGL 1.1. Each later function is looked up in the driver when it is first called.
#pragma once

#ifndef APIENTRY
#define APIENTRY  // or the header would bring in windows.h. x86-64 has one calling convention.
#endif
#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
