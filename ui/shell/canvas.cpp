// The canvas: the camera's gestures, the pointer, and the frame's picture.
#include "ui/shell/shell_parts.hpp"

namespace sat {
namespace {

constexpr double drag_pixels = 3;  // less travel than this is a click
constexpr double zoom_per_notch = 1.2;

Vec2 canvas_pixel(const FrameState& state, ImVec2 screen) {
  return (Vec2{screen.x, screen.y} - state.canvas_corner) / state.canvas_scale;
}

void move_camera(Workbench& bench, Vec2 mouse) {
  const ImGuiIO& io = ImGui::GetIO();
  const bool held = ImGui::IsMouseDown(ImGuiMouseButton_Right) || ImGui::IsMouseDown(ImGuiMouseButton_Middle);
  if (held && ImGui::IsItemActive() && !ImGui::IsItemActivated()) {
    bench.camera.pan(Vec2{io.MouseDelta.x, io.MouseDelta.y} / bench.frame_state().canvas_scale);
    ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
  }
  if (ImGui::IsItemHovered() && io.MouseWheel != 0)
    bench.camera.zoom_at(mouse, std::pow(zoom_per_notch, io.MouseWheel));
}

void offer_press(Workbench& bench, CanvasState& canvas) {
  canvas.holder = {};
  for (Feature* feature : active_features(bench)) {
    if (!feature->pointer(bench, canvas.pointer)) continue;
    canvas.holder = [feature](Workbench& held, const Pointer& pointer) { feature->pointer(held, pointer); };
    return;
  }
  const FrameState& state = bench.frame_state();
  if (bench.takeover() || state.tools.empty()) return;
  canvas.holder = state.tools[state.tool].pointer;
  if (canvas.holder) canvas.holder(bench, canvas.pointer);
}

void follow_pointer(Workbench& bench, CanvasState& canvas, Vec2 mouse) {
  const ImGuiIO& io = ImGui::GetIO();
  Pointer& pointer = canvas.pointer;
  const Vec2 at = ImGui::IsMousePosValid() ? bench.camera.to_world(mouse) : pointer.at;
  if (!canvas.pressed) {
    if (!ImGui::IsItemClicked(ImGuiMouseButton_Left)) return;
    canvas.pressed = true;
    canvas.pressed_pixel = mouse;
    pointer = {Pointer::Phase::press,
               at,
               at,
               false,
               io.KeyShift,
               io.KeyCtrl,
               ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)};
    offer_press(bench, canvas);
    return;
  }
  canvas.pressed = ImGui::IsMouseDown(ImGuiMouseButton_Left);
  pointer.phase = canvas.pressed ? Pointer::Phase::drag : Pointer::Phase::release;
  pointer.at = at;
  pointer.moved = pointer.moved || length(mouse - canvas.pressed_pixel) >= drag_pixels;
  pointer.shift = io.KeyShift;
  pointer.ctrl = io.KeyCtrl;
  if (canvas.holder) canvas.holder(bench, pointer);
}

void paint_frame(Workbench& bench, render::DrawList& list, const ImRect& box) {
  FrameState& state = bench.frame_state();
  const Stopwatch watch;
  list.reset(bench.camera, bench.palette());
  state.legend.clear();
  state.covered.clear();
  guarded(bench, [&] {
    paint_scene(bench, list, &state.legend);
    if (!bench.takeover() && !state.tools.empty() && state.tools[state.tool].paint)
      state.tools[state.tool].paint(bench, list);
  });
  draw_hint(bench, box);
  if (bench.preferences().legend) draw_legend(bench, box);
  for (const Aabb& covered : state.covered)
    list.reserve({(covered.min - state.canvas_corner) / state.canvas_scale,
                  (covered.max - state.canvas_corner) / state.canvas_scale});
  list.finish();
  state.paint_ms = watch.elapsed_ms();
}

}  // namespace

void draw_canvas(Workbench& bench, CanvasState& canvas, const ImRect& box) {
  FrameState& state = bench.frame_state();
  const ImVec2 size{std::max(box.GetWidth(), 1.0F), std::max(box.GetHeight(), 1.0F)};
  state.canvas_corner = {box.Min.x, box.Min.y};
  bench.camera.viewport = Vec2{size.x, size.y} / state.canvas_scale;
  finish_framing(bench);

  begin_region("canvas", box, {0, 0}, ImGuiWindowFlags_NoBackground);
  ImGui::InvisibleButton("surface", size,
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  name_item("canvas");
  const Vec2 mouse = canvas_pixel(state, ImGui::GetMousePos());
  if (ImGui::IsMousePosValid()) move_camera(bench, mouse);
  state.cursor.reset();
  if (ImGui::IsMousePosValid() && (ImGui::IsItemHovered() || ImGui::IsItemActive()))
    state.cursor = bench.camera.to_world(mouse);
  guarded(bench, [&] { follow_pointer(bench, canvas, mouse); });
  paint_frame(bench, canvas.list, box);
  ImGui::End();
}

}  // namespace sat
