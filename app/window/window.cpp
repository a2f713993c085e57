#include "app/window/window.hpp"

#include <algorithm>
#include <utility>

#include "app/platform/display.hpp"
#include "render/gl/api.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/imgui_compat.hpp"
#include "ui/widgets/widget_frame.hpp"

namespace sat::app {
namespace {

constexpr double idle_ms = 500;              // features still look at files and timers twice a second
constexpr double hidden_frame_ms = 50;       // a minimised window has no refresh to hold it back
constexpr double settling_poll_ms = 20;      // building frames more often would only slow the jobs
constexpr double tooltip_slack_ms = 50;      // ImGui's clock must have passed the delay as well
constexpr double shortest_frame_ms = 8;      // where there is no vertical sync to hold the loop back
constexpr double longest_undrawn_ms = 80;    // while a backlog of input is worked off
constexpr int frames_to_come_to_rest = 3;    // ImGui sizes some things from the frame before
constexpr int frames_for_a_change = 2;       // one shows it, and the next lays out what it moved
constexpr double presentation_scale = 1.25;  // legible from the back of a room, and the panels still fit

}  // namespace

Window::Window(ui::Workbench& bench, GlWindow::Use use, Vec2 size, bool names_items)
    : bench_(bench),
      names_items_(names_items),
      shown_(use == GlWindow::Use::interactive),
      window_(use, static_cast<int>(size.x), static_cast<int>(size.y)),
      clipboard_(bench.notices),
      frames_owed_(frames_to_come_to_rest) {
  SDL_Window* window = window_.handle();
  ImGui_ImplSDL2_InitForOpenGL(window, window_.context());
  clipboard_.install();
  ImGui_ImplOpenGL3_Init(render::glsl_version);
  ImGui_ImplOpenGL3_NewFrame();  // makes its objects, and a first font texture
  if (shown_) display::show(window, size * display::scale_of(window));
  bench_.redraw.set_wake(InputQueue::wake);
}

Window::~Window() {
  bench_.redraw.set_wake(nullptr);
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplSDL2_Shutdown();
}

void Window::update_style() {
  const ui::Preferences& preferences = bench_.preferences;
  if (shown_) display_scale_ = display::scale_of(window_.handle());
  const double scale = preferences.ui_scale > 0 ? std::max(preferences.ui_scale, 0.5) : display_scale_;
  canvas_.scale = scale;
  const float density = std::max(ImGui::GetIO().DisplayFramebufferScale.x, 1.0F);
  const bool rebuilt = ui::update_fonts(
      static_cast<float>(scale * (preferences.presentation ? presentation_scale : 1)), density);
  if (rebuilt) ui::imgui::upload_fonts();
  const render::Palette& palette = bench_.view.palette();
  if (std::exchange(themed_for_, &palette) != &palette || rebuilt) ui::apply_theme(palette);
}

void Window::update_title() {
  const std::string& name = bench_.document.scene().name;
  const std::string title =
      (bench_.document.unsaved() ? "*" : "") + (name.empty() ? "" : name + " - ") + "satscope";
  if (std::exchange(title_, title) != title) SDL_SetWindowTitle(window_.handle(), title.c_str());
}

void Window::remember_size() {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  bench_.preferences.window_width = std::max(static_cast<int>(size.x / display_scale_), least_window_width);
  bench_.preferences.window_height = std::max(static_cast<int>(size.y / display_scale_), least_window_height);
}

void Window::build_frame() {
  drawn_before_build_ = frames_drawn_;
  bench_.sync();
  input_.begin_frame(bench_.shell);
  update_style();
  ImGui::NewFrame();
  ui::begin_widget_frame(bench_.view.palette(), names_items_);
  input_.act(bench_, canvas_);
  bench_.advance();
  draw_content(bench_, canvas_);
  ImGui::Render();
  if (ui::fonts_are_stale()) bench_.redraw.request();
}

void Window::draw() {
  const ImGuiIO& io = ImGui::GetIO();
  const double density = io.DisplayFramebufferScale.x;
  const double bottom = canvas_.corner.y + canvas_.list.camera().viewport.y * canvas_.scale;
  glClear(GL_COLOR_BUFFER_BIT);
  renderer_.draw(canvas_.list, static_cast<int>(std::lround(canvas_.corner.x * density)),
                 static_cast<int>(std::lround((io.DisplaySize.y - bottom) * density)),
                 static_cast<float>(canvas_.scale * density));
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  ++frames_drawn_;
}

double Window::tooltip_due_in_ms() const {
  return ui::tooltip_delay_seconds * 1000 + tooltip_slack_ms - since_input_.elapsed_ms();
}

void Window::count_frames_owed() {
  if (input_.pending()) {
    frames_owed_ = frames_to_come_to_rest;
    tooltip_owed_ = true;
    since_input_ = {};
  } else if (tooltip_owed_ && tooltip_due_in_ms() <= 0) {
    frames_owed_ = frames_for_a_change;
    tooltip_owed_ = false;
  }
  if (bench_.redraw.take()) frames_owed_ = std::max(frames_owed_, frames_for_a_change);
}

int Window::longest_rest_ms() const {
  if (frames_owed_ > 0 || input_.pending() || bench_.redraw.requested()) return 0;
  const double wanted = tooltip_owed_ ? std::max(tooltip_due_in_ms(), 0.0) : idle_ms;
  return static_cast<int>(std::ceil(std::min(wanted, bench_.jobs->idle_ms())));
}

Rest Window::frame() {
  const Stopwatch frame_time;
  input_.collect();
  count_frames_owed();
  build_frame();
  double least_ms = 0;
  const bool behind = input_.has_backlog() && since_drawn_.elapsed_ms() < longest_undrawn_ms;
  if (frames_owed_ > 0 && !behind) {
    const bool hidden = (SDL_GetWindowFlags(window_.handle()) & SDL_WINDOW_MINIMIZED) != 0;
    if (!hidden) {
      draw();
      SDL_GL_SwapWindow(window_.handle());
    }
    least_ms = std::max(shortest_frame_ms - frame_time.elapsed_ms(), hidden ? hidden_frame_ms : 0.0);
    since_drawn_ = {};
    --frames_owed_;
  }
  update_title();
  remember_size();
  return {static_cast<int>(least_ms), longest_rest_ms()};
}

void Window::sleep(Rest rest) {
  SDL_Delay(static_cast<Uint32>(rest.least_ms));
  input_.wait(rest.most_ms);
}

void Window::settle() {
  for (int quiet = 0; quiet <= frames_to_come_to_rest;) {
    build_frame();
    const bool waiting = bench_.busy() || bench_.features.any_working();
    quiet = waiting || ui::fonts_are_stale() ? 0 : quiet + 1;
    if (waiting) SDL_Delay(static_cast<Uint32>(std::min(settling_poll_ms, bench_.jobs->idle_ms())));
  }
}

std::string Window::state_report() {
  return ui::state_report(bench_, canvas_,
                          {{"pause_presses", input_.pause_presses()},
                           {"frames_built", ImGui::GetFrameCount()},
                           {"frames_drawn", drawn_before_build_}});
}

render::Image Window::screenshot() {
  const ImGuiIO& io = ImGui::GetIO();
  return render::draw_offscreen(static_cast<int>(io.DisplaySize.x * io.DisplayFramebufferScale.x),
                                static_cast<int>(io.DisplaySize.y * io.DisplayFramebufferScale.y),
                                [&] { draw(); });
}

}  // namespace sat::app
