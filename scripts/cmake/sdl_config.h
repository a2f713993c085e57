/* Read before each of SDL's sources. satscope needs only a window, its events and an OpenGL context. */
#define _GNU_SOURCE
#define DECLSPEC
#include "SDL_config.h"

/* The table through which another copy of SDL may stand in would keep every function in the program. */
#define SDL_dynapi_h_
#define SDL_DYNAMIC_API 0

#define SDL_AUDIO_DISABLED 1
#define SDL_HAPTIC_DISABLED 1
#define SDL_HIDAPI_DISABLED 1
#define SDL_JOYSTICK_DISABLED 1
#define SDL_LEAN_AND_MEAN 1
#define SDL_POWER_DISABLED 1
#define SDL_RENDER_DISABLED 1
#define SDL_SENSOR_DISABLED 1

#undef SDL_AUDIO_DRIVER_DISK
#undef SDL_AUDIO_DRIVER_DSOUND
#undef SDL_AUDIO_DRIVER_DUMMY
#undef SDL_AUDIO_DRIVER_EMSCRIPTEN
#undef SDL_AUDIO_DRIVER_WASAPI
#undef SDL_AUDIO_DRIVER_WINMM
#undef SDL_JOYSTICK_DINPUT
#undef SDL_JOYSTICK_EMSCRIPTEN
#undef SDL_JOYSTICK_HIDAPI
#undef SDL_JOYSTICK_RAWINPUT
#undef SDL_JOYSTICK_VIRTUAL
#undef SDL_JOYSTICK_WGI
#undef SDL_JOYSTICK_XINPUT
#undef SDL_SENSOR_DUMMY
#undef SDL_SENSOR_WINDOWS
#undef SDL_VIDEO_DRIVER_DUMMY
#undef SDL_VIDEO_RENDER_D3D
#undef SDL_VIDEO_RENDER_D3D11
#undef SDL_VIDEO_RENDER_D3D12
#undef SDL_VIDEO_VULKAN

#ifdef _WIN32
#undef SDL_VIDEO_OPENGL_EGL
#else
#undef SDL_LOADSO_DLOPEN
#undef SDL_THREAD_PTHREAD
#define SDL_LOADSO_DUMMY 1
#endif
