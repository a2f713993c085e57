#include "app/window/window_loop.hpp"

#include <epoxy/gl.h>

#include <algorithm>
#include <utility>

#include "scenes/io/text.hpp"
#include "ui/frame/preferences.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/imgui_compat.hpp"
#include "ui/widgets/widget_frame.hpp"

namespace sat {
namespace {

constexpr int idle_ms = 500;
constexpr double shortest_frame_ms = 8;    // where there is no vertical sync to hold the loop back
constexpr double longest_undrawn_ms = 80;  // while a backlog of input is worked off
constexpr int frames_to_come_to_rest = 3;  // ImGui sizes some things from the frame before
constexpr double presentation_scale = 1.25;

// Where the system does not scale the window itself, as on X11, the interface has to.
double scale_of_display(SDL_Window* window) {
  int points = 0;
  int pixels = 0;
  SDL_GetWindowSize(window, &points, nullptr);
  SDL_GL_GetDrawableSize(window, &pixels, nullptr);
  if (pixels != points || std::string_view(SDL_GetCurrentVideoDriver()) != "x11") return 1;
  for (const char* variable : {"GDK_SCALE", "QT_SCALE_FACTOR"}) {
    const char* value = SDL_getenv(variable);
    if (const auto scale = parse_number(value != nullptr ? value : "")) return std::clamp(*scale, 1.0, 4.0);
  }
  float dpi = 0;
  SDL_Rect screen{};
  const int display = SDL_GetWindowDisplayIndex(window);
  if (SDL_GetDisplayDPI(display, nullptr, &dpi, nullptr) != 0 || SDL_GetDisplayBounds(display, &screen) != 0)
    return 1;
  // Never so large that less than 1280x720 is left to work in.
  return std::clamp(std::floor(std::min({dpi / 96.0, screen.w / 1280.0, screen.h / 720.0}) * 4) / 4, 1.0,
                    4.0);
}

}  // namespace

WindowLoop::WindowLoop(Workbench& bench, GlWindow::Use use, Vec2 size)
    : bench_(bench), window_(use, static_cast<int>(size.x), static_cast<int>(size.y)) {
  SDL_Window* window = window_.handle();
  ImGui_ImplSDL2_InitForOpenGL(window, window_.context());
  ImGui_ImplOpenGL3_Init("#version 330 core");
  ImGui_ImplOpenGL3_NewFrame();  // makes its objects, and a first font texture
  if (use == GlWindow::Use::interactive) {
    display_scale_ = scale_of_display(window);
    size *= display_scale_;
    if (SDL_Rect screen{}; SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(window), &screen) == 0)
      size = {std::min<double>(size.x, screen.w), std::min<double>(size.y, screen.h)};
    SDL_SetWindowSize(window, static_cast<int>(size.x), static_cast<int>(size.y));
    SDL_SetWindowMinimumSize(window, 640, 400);
    SDL_SetWindowPosition(window, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
    SDL_ShowWindow(window);
    SDL_GL_SetSwapInterval(1);
    SDL_EventState(SDL_DROPTEXT, SDL_ENABLE);
  }
  const std::scoped_lock lock(bench_.frame_state().wake_mutex);
  bench_.frame_state().wake = InputQueue::wake;
}

WindowLoop::~WindowLoop() {
  {
    const std::scoped_lock lock(bench_.frame_state().wake_mutex);
    bench_.frame_state().wake = nullptr;
  }
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplSDL2_Shutdown();
}

void WindowLoop::update_style() {
  const Preferences& preferences = bench_.preferences();
  const double scale = preferences.ui_scale > 0 ? std::max(preferences.ui_scale, 0.5) : display_scale_;
  bench_.frame_state().canvas_scale = scale;
  const float density = std::max(ImGui::GetIO().DisplayFramebufferScale.x, 1.0F);
  const bool rebuilt =
      update_fonts(static_cast<float>(scale * (preferences.presentation ? presentation_scale : 1)), density);
  if (rebuilt) imgui::upload_fonts();
  if (std::exchange(themed_for_, &bench_.palette()) != themed_for_ || rebuilt) apply_theme(bench_.palette());
}

void WindowLoop::update_title() {
  const std::string& name = bench_.scene().name;
  const std::string title = (bench_.unsaved() ? "*" : "") + (name.empty() ? "" : name + " - ") + "satscope";
  if (std::exchange(title_, title) != title) SDL_SetWindowTitle(window_.handle(), title.c_str());
}

void WindowLoop::build_frame() {
  FrameState& state = bench_.frame_state();
  state.report.clear();
  state.screenshot_held = false;
  bench_.sync();
  input_.begin_frame(bench_);
  update_style();
  ImGui::NewFrame();
  begin_widget_frame(bench_.palette(), state.reporting);
  input_.act(bench_);
  draw_shell(bench_, canvas_);
  ImGui::Render();
  if (fonts_are_stale()) bench_.redraw();
  bench_.report("pause_presses", std::to_string(input_.pause_presses()));
  bench_.report("frames_built", std::to_string(ImGui::GetFrameCount()));
  bench_.report("frames_drawn", std::to_string(frames_drawn_));
}

void WindowLoop::draw() {
  const FrameState& state = bench_.frame_state();
  const ImGuiIO& io = ImGui::GetIO();
  const double density = io.DisplayFramebufferScale.x;
  const double bottom = state.canvas_corner.y + canvas_.list.camera().viewport.y * state.canvas_scale;
  glClear(GL_COLOR_BUFFER_BIT);
  renderer_.draw(canvas_.list, static_cast<int>(std::lround(state.canvas_corner.x * density)),
                 static_cast<int>(std::lround((io.DisplaySize.y - bottom) * density)),
                 static_cast<float>(state.canvas_scale * density));
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  ++frames_drawn_;
}

void WindowLoop::run(FunctionRef<void()> after_frame) {
  FrameState& state = bench_.frame_state();
  Stopwatch since_drawn;
  Stopwatch since_input;
  int frames_owed = frames_to_come_to_rest;
  bool tooltip_owed = false;
  while (!state.quitting) {
    const double tooltip_in = tooltip_delay_seconds * 1000 + 50 - since_input.elapsed_ms();
    int wait = tooltip_owed ? std::max(static_cast<int>(tooltip_in), 1) : idle_ms;
    if (frames_owed > 0 || input_.pending() || state.redraw_wanted) wait = 0;
    if (input_.collect(wait) || input_.pending()) {
      frames_owed = frames_to_come_to_rest;
      tooltip_owed = true;
      since_input = {};
    } else if (tooltip_owed && tooltip_in <= 1) {
      frames_owed = 2;
      tooltip_owed = false;
    }
    if (state.redraw_wanted.exchange(false)) frames_owed = std::max(frames_owed, 2);
    const Stopwatch frame_time;
    build_frame();
    const bool hidden = (SDL_GetWindowFlags(window_.handle()) & SDL_WINDOW_MINIMIZED) != 0;
    const bool behind = input_.pending() && since_drawn.elapsed_ms() < longest_undrawn_ms;
    if (frames_owed > 0 && !behind) {
      if (!hidden) {
        draw();
        SDL_GL_SwapWindow(window_.handle());
      }
      SDL_Delay(
          static_cast<Uint32>(std::max(shortest_frame_ms - frame_time.elapsed_ms(), hidden ? 50.0 : 0.0)));
      since_drawn = {};
      --frames_owed;
    }
    update_title();
    Preferences& preferences = bench_.preferences();
    preferences.window_width = std::max(static_cast<int>(ImGui::GetIO().DisplaySize.x / display_scale_), 640);
    preferences.window_height =
        std::max(static_cast<int>(ImGui::GetIO().DisplaySize.y / display_scale_), 400);
    after_frame();
  }
}

void WindowLoop::settle() {
  for (int quiet = 0; quiet <= frames_to_come_to_rest;) {
    build_frame();
    const bool waiting = bench_.busy() || bench_.frame_state().screenshot_held;
    quiet = waiting || fonts_are_stale() ? 0 : quiet + 1;
    if (waiting) SDL_Delay(20);
  }
}

render::Image WindowLoop::screenshot() {
  const ImGuiIO& io = ImGui::GetIO();
  return render::draw_offscreen(static_cast<int>(io.DisplaySize.x * io.DisplayFramebufferScale.x),
                                static_cast<int>(io.DisplaySize.y * io.DisplayFramebufferScale.y),
                                [&] { draw(); });
}

}  // namespace sat
