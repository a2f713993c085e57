// Dear ImGui, and every difference between the versions that distributions ship. Tested with 1.86, 1.90
// and 1.92.
#pragma once

#include <SDL.h>
#include <imgui.h>
#include <imgui_internal.h>

#if __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_opengl3.h>
#include <imgui_impl_sdl2.h>
#elif __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>
#endif

#if __has_include(<imgui_stdlib.h>)
#include <imgui_stdlib.h>
#else
#include <misc/cpp/imgui_stdlib.h>
#endif

namespace sat::ui::imgui {

// A child window with the style's padding and no border.
inline bool begin_padded_child(const char* id, ImVec2 size, ImGuiWindowFlags flags = 0) {
#if IMGUI_VERSION_NUM >= 19000
  return ImGui::BeginChild(id, size, ImGuiChildFlags_AlwaysUseWindowPadding, flags);
#else
  return ImGui::BeginChild(id, size, false, flags | ImGuiWindowFlags_AlwaysUseWindowPadding);
#endif
}

inline const ImFontConfig& first_font_source() {
#if IMGUI_VERSION_NUM >= 19190
  return ImGui::GetIO().Fonts->Sources[0];
#else
  return ImGui::GetIO().Fonts->ConfigData[0];
#endif
}

// After the font atlas has been filled anew.
inline void upload_fonts() {
#if IMGUI_VERSION_NUM < 19200
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
}

// The back end's new frame, with the mouse as the events so far have left it. It would ask the system where
// the mouse is by now, and so misplace a quick click, or a finger.
inline void begin_input(ImVec2 mouse, [[maybe_unused]] Uint32 buttons, [[maybe_unused]] Uint16 modifiers) {
  ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM >= 18700
  io.ConfigInputTrickleEventQueue = false;  // the caller gives a frame only what it can take
  const int events = GImGui->InputEventsQueue.Size;
  ImGui_ImplSDL2_NewFrame();
  GImGui->InputEventsQueue.shrink(events);
  io.AddMousePosEvent(mouse.x, mouse.y);
#else
  ImGui_ImplSDL2_NewFrame();
  io.MousePos = mouse;
  io.MouseDown[ImGuiMouseButton_Left] = (buttons & SDL_BUTTON_LMASK) != 0;
  io.MouseDown[ImGuiMouseButton_Right] = (buttons & SDL_BUTTON_RMASK) != 0;
  io.MouseDown[ImGuiMouseButton_Middle] = (buttons & SDL_BUTTON_MMASK) != 0;
  io.KeyShift = (modifiers & KMOD_SHIFT) != 0;
  io.KeyCtrl = (modifiers & KMOD_CTRL) != 0;
  io.KeyAlt = (modifiers & KMOD_ALT) != 0;
#endif
}

// `read` takes a pointer, whose type differs between versions.
template <class Read>
void set_clipboard_reader(Read read) {
#if IMGUI_VERSION_NUM >= 19110
  ImGui::GetPlatformIO().Platform_GetClipboardTextFn = read;
#else
  ImGui::GetIO().GetClipboardTextFn = read;
#endif
}

inline bool escape_pressed() {
#if IMGUI_VERSION_NUM >= 18700
  return ImGui::IsKeyPressed(ImGuiKey_Escape, false);
#else
  return ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape), false);
#endif
}

// 1 for Down and -1 for Up, also as they repeat.
inline int arrows_pressed_downward() {
#if IMGUI_VERSION_NUM >= 18700
  return int{ImGui::IsKeyPressed(ImGuiKey_DownArrow)} - int{ImGui::IsKeyPressed(ImGuiKey_UpArrow)};
#else
  return int{ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_DownArrow))} -
         int{ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_UpArrow))};
#endif
}

inline bool enter_pressed() {
#if IMGUI_VERSION_NUM >= 18700
  return ImGui::IsKeyPressed(ImGuiKey_Enter, false) || ImGui::IsKeyPressed(ImGuiKey_KeypadEnter, false);
#else
  return ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Enter), false) ||
         ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_KeyPadEnter), false);
#endif
}

// Remembers how deep ImGui's stacks are, to close whatever an exception has left open. Make it directly
// inside a window, with nothing pushed.
class Checkpoint {
 public:
#if IMGUI_VERSION_NUM >= 19130
  Checkpoint() { ImGui::ErrorRecoveryStoreState(&state_); }
  void recover() const { ImGui::ErrorRecoveryTryToRecoverState(&state_); }

 private:
  ImGuiErrorRecoveryState state_;
#else
  void recover() const {
    for (ImGui::ErrorCheckEndWindowRecover(nullptr); GImGui->CurrentWindowStack.Size > depth_;
         ImGui::ErrorCheckEndWindowRecover(nullptr)) {
      if ((GImGui->CurrentWindow->Flags & ImGuiWindowFlags_ChildWindow) != 0) {
        ImGui::EndChild();
      } else {
        ImGui::End();
      }
    }
  }

 private:
  int depth_ = GImGui->CurrentWindowStack.Size;
#endif
};

}  // namespace sat::ui::imgui
