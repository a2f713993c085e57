#include "app/window/touch_input.hpp"

#include <utility>

#include "ui/widgets/imgui_compat.hpp"

namespace sat::app {
namespace {

// The innermost window there that has more than it shows.
ImGuiWindow* scrollable_at(Vec2 at) {
  const ImVec2 point{static_cast<float>(at.x), static_cast<float>(at.y)};
  const ImVector<ImGuiWindow*>& windows = ImGui::GetCurrentContext()->Windows;
  ImGuiWindow* window = nullptr;
  for (ImGuiWindow* one : windows)
    if (one->WasActive && (one->Flags & ImGuiWindowFlags_Tooltip) == 0 &&
        one->OuterRectClipped.Contains(point))
      window = one;
  // A finger on the scroll bar drags it.
  if (window != nullptr && !window->InnerRect.Contains(point)) return nullptr;
  while (window != nullptr && !window->ScrollbarY)
    window = (window->Flags & ImGuiWindowFlags_ChildWindow) != 0 ? window->ParentWindow : nullptr;
  return window;
}

SDL_Event mouse_event(const ui::Gesture& gesture, Uint32 window) {
  const auto x = static_cast<Sint32>(std::lround(gesture.at.x));
  const auto y = static_cast<Sint32>(std::lround(gesture.at.y));
  SDL_Event event{};
  if (gesture.kind == ui::Gesture::Kind::point) {
    event.motion = {.type = SDL_MOUSEMOTION, .windowID = window, .x = x, .y = y};
  } else {
    event.button = {
        .type = gesture.kind == ui::Gesture::Kind::press ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
        .windowID = window,
        .button = SDL_BUTTON_LEFT,
        .x = x,
        .y = y};
  }
  return event;
}

}  // namespace

TouchInput::TouchInput() : touch_([](Vec2 at) { return scrollable_at(at) != nullptr; }) {
  SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
}

bool TouchInput::take(const SDL_Event& event) {
  if (event.type != SDL_FINGERDOWN && event.type != SDL_FINGERMOTION && event.type != SDL_FINGERUP)
    return false;
  const SDL_TouchFingerEvent& finger = event.tfinger;
  if (SDL_GetTouchDeviceType(finger.touchId) != SDL_TOUCH_DEVICE_DIRECT)
    return true;  // a touchpad is a mouse
  using Phase = ui::Touch::Phase;
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  window_id_ = finger.windowID;
  touch_.finger(
      finger.fingerId,
      event.type == SDL_FINGERDOWN ? Phase::down : (event.type == SDL_FINGERUP ? Phase::up : Phase::move),
      {finger.x * size.x, finger.y * size.y}, finger.timestamp);
  return true;
}

void TouchInput::translate(std::deque<SDL_Event>& events) {
  for (const ui::Gesture& gesture : touch_.take(SDL_GetTicks())) {
    if (gesture.kind <= ui::Gesture::Kind::release) {
      events.push_back(mouse_event(gesture, window_id_));
    } else {
      gestures_.push_back(gesture);
    }
  }
}

void TouchInput::act(ui::Workbench& bench, const ui::Canvas& canvas) {
  render::Camera& camera = bench.view.camera;
  const auto on_canvas = [&](Vec2 at) { return (at - canvas.corner) / canvas.scale; };
  for (const ui::Gesture& gesture : std::exchange(gestures_, {})) {
    if (gesture.kind == ui::Gesture::Kind::scroll) {
      if (ImGuiWindow* window = scrollable_at(gesture.at))
        ImGui::SetScrollY(window, window->Scroll.y - static_cast<float>(gesture.other.y));
    } else if (!Aabb{{}, camera.viewport}.contains(on_canvas(gesture.at)) ||
               ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
      continue;
    } else if (gesture.kind == ui::Gesture::Kind::pinch) {
      camera.pan(gesture.other / canvas.scale);
      camera.zoom_at(on_canvas(gesture.at), gesture.amount);
    } else {
      const ui::Twist twist{
          gesture.kind == ui::Gesture::Kind::begin_twist,
          {camera.to_world(on_canvas(gesture.at)), camera.to_world(on_canvas(gesture.other))},
          camera.y_down ? gesture.amount : -gesture.amount};
      bench.notices.attempt([&] { bench.features.offer_twist(twist); });
    }
  }
}

}  // namespace sat::app
