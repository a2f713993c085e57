// The canvas: the camera's gestures, the pointer, and the frame's picture.
#include "ui/window/drawing.hpp"

namespace sat::ui {
namespace {

constexpr double drag_pixels = 3;       // less travel than this is a click
constexpr double zoom_per_notch = 1.2;  // four notches about double it

void move_camera(render::Camera& camera, const Canvas& canvas, Vec2 mouse) {
  const ImGuiIO& io = ImGui::GetIO();
  const bool held = ImGui::IsMouseDown(ImGuiMouseButton_Right) || ImGui::IsMouseDown(ImGuiMouseButton_Middle);
  if (held && ImGui::IsItemActive() && !ImGui::IsItemActivated()) {
    camera.pan(Vec2{io.MouseDelta.x, io.MouseDelta.y} / canvas.scale);
    ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
  }
  if (ImGui::IsItemHovered() && io.MouseWheel != 0)
    camera.zoom_at(mouse, std::pow(zoom_per_notch, io.MouseWheel));
}

void offer_press(const Workbench& bench, Canvas& canvas) {
  canvas.holder = {};
  for (Feature* feature : bench.features.active()) {
    if (!feature->pointer(canvas.pointer)) continue;
    canvas.holder = [feature](const Pointer& pointer) { feature->pointer(pointer); };
    return;
  }
  if (const Tool* tool = bench.shell.tool_in_use()) canvas.holder = tool->pointer;
  if (canvas.holder) canvas.holder(canvas.pointer);
}

void follow_pointer(const Workbench& bench, Canvas& canvas, Vec2 mouse) {
  const ImGuiIO& io = ImGui::GetIO();
  Pointer& pointer = canvas.pointer;
  const Vec2 at = ImGui::IsMousePosValid() ? bench.view.camera.to_world(mouse) : pointer.at;
  if (!canvas.pressed) {
    if (!ImGui::IsItemClicked(ImGuiMouseButton_Left)) return;
    canvas.pressed = true;
    canvas.pressed_pixel = mouse;
    pointer = {.at = at,
               .pressed_at = at,
               .shift = io.KeyShift,
               .ctrl = io.KeyCtrl,
               .double_click = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)};
    offer_press(bench, canvas);
    return;
  }
  canvas.pressed = ImGui::IsMouseDown(ImGuiMouseButton_Left);
  pointer.phase = canvas.pressed ? Pointer::Phase::drag : Pointer::Phase::release;
  pointer.at = at;
  pointer.moved = pointer.moved || length(mouse - canvas.pressed_pixel) >= drag_pixels;
  pointer.shift = io.KeyShift;
  pointer.ctrl = io.KeyCtrl;
  if (canvas.holder) canvas.holder(pointer);
}

void paint_frame(Workbench& bench, Canvas& canvas, const ImRect& box) {
  const Stopwatch watch;
  View& view = bench.view;
  canvas.list.reset(view.camera, view.palette());
  canvas.legend.clear();
  canvas.covered.clear();
  bench.notices.attempt([&] {
    bench.features.paint(canvas.list, &canvas.legend);
    if (const Tool* tool = bench.shell.tool_in_use(); tool != nullptr && tool->paint)
      tool->paint(canvas.list);
  });
  draw_hint(bench, canvas, box);
  for (const Aabb& covered : canvas.covered)
    canvas.list.reserve(
        {(covered.min - canvas.corner) / canvas.scale, (covered.max - canvas.corner) / canvas.scale});
  canvas.list.finish();
  view.paint_ms = watch.elapsed_ms();
}

}  // namespace

void draw_canvas(Workbench& bench, Canvas& canvas, const ImRect& box) {
  View& view = bench.view;
  const ImVec2 size{std::max(box.GetWidth(), 1.0F), std::max(box.GetHeight(), 1.0F)};
  canvas.corner = {box.Min.x, box.Min.y};
  view.set_viewport(Vec2{size.x, size.y} / canvas.scale);

  begin_region("canvas", box, {0, 0}, ImGuiWindowFlags_NoBackground);
  ImGui::InvisibleButton("surface", size,
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  name_item("canvas");
  const Vec2 mouse = (Vec2{ImGui::GetMousePos().x, ImGui::GetMousePos().y} - canvas.corner) / canvas.scale;
  if (ImGui::IsMousePosValid()) move_camera(view.camera, canvas, mouse);
  view.cursor.reset();
  if (ImGui::IsMousePosValid() && (ImGui::IsItemHovered() || ImGui::IsItemActive()))
    view.cursor = view.camera.to_world(mouse);
  bench.notices.attempt([&] { follow_pointer(bench, canvas, mouse); });
  paint_frame(bench, canvas, box);
  ImGui::End();
}

}  // namespace sat::ui
