// The window in a page: what site/page.js calls.
#include "app/platform/host.hpp"

#include <SDL.h>
#include <emscripten.h>
#include <imgui.h>

#include <algorithm>

#include "app/platform/web/page.hpp"
#include "render/text/bundled/bundled_fonts.hpp"
#include "scenes/io/files.hpp"

namespace sat::app {
namespace {

Session* page_session = nullptr;  // until the page closes, which runs no destructor

void press_key_once(SDL_Keycode key, Uint16 held) {
  SDL_Event event{};
  event.key = {.type = SDL_KEYDOWN,
               .windowID = SDL_GetWindowID(SDL_GL_GetCurrentWindow()),
               .keysym = {.scancode = SDL_GetScancodeFromKey(key), .sym = key, .mod = held}};
  SDL_PushEvent(&event);
  event.type = SDL_KEYUP;
  event.key.keysym.mod = static_cast<Uint16>(SDL_GetModState());
  SDL_PushEvent(&event);
}

template <class Act>
void on_bench(const Act& act) {
  ui::Workbench& bench = page_session->bench();
  bench.notices.attempt([&] { act(bench); });
  bench.redraw.request();
}

}  // namespace

void run_session(std::unique_ptr<Session> session) { page_session = session.release(); }

std::string site_address() { return call_page("site"); }

std::optional<ui::Page> page_of_window() {
  render::on_cjk_font_wanted([] { call_page("sendForFont"); });
  return ui::Page{[](bool whole_folder) { call_page("askForFiles", {whole_folder}); }};
}

extern "C" {

// Returns how long the page may leave it alone, in milliseconds, if no event comes.
EMSCRIPTEN_KEEPALIVE int satscope_frame() {
  try {
    return page_session->frame().most_ms;
  } catch (const std::exception& error) {
    call_page("fail", {error.what()});
    return 0;
  }
}

EMSCRIPTEN_KEEPALIVE bool satscope_is_typing() { return ImGui::GetIO().WantTextInput; }

// As the page is hidden or left. Returns whether there is unsaved work.
EMSCRIPTEN_KEEPALIVE bool satscope_save_settings() {
  page_session->save_settings();
  return page_session->bench().document.unsaved();
}

EMSCRIPTEN_KEEPALIVE void satscope_press_paste() { press_key_once(SDLK_v, KMOD_LCTRL); }
EMSCRIPTEN_KEEPALIVE void satscope_press_backspace() { press_key_once(SDLK_BACKSPACE, KMOD_NONE); }
EMSCRIPTEN_KEEPALIVE void satscope_type(const char* text) { ImGui::GetIO().AddInputCharactersUTF8(text); }

EMSCRIPTEN_KEEPALIVE void satscope_open_link(const char* link) {
  on_bench([&](ui::Workbench& bench) { bench.files.open(link); });
}

EMSCRIPTEN_KEEPALIVE void satscope_drop_text(const char* text) {
  on_bench([&](ui::Workbench& bench) { bench.features.offer_paste(text); });
}

// A JSON list of the paths that the page has just written.
EMSCRIPTEN_KEEPALIVE void satscope_take_files(const char* list) {
  on_bench([&](ui::Workbench& bench) {
    ui::Page& page = *bench.shell.page;
    page.arrived = nlohmann::json::parse(list);
    page.files.insert(page.files.end(), page.arrived.begin(), page.arrived.end());
    std::ranges::sort(page.files);
    page.files.erase(std::unique(page.files.begin(), page.files.end()), page.files.end());
  });
}

EMSCRIPTEN_KEEPALIVE void satscope_take_font(const char* path) {
  on_bench([&](ui::Workbench&) { render::supply_cjk_font(read_file(path)); });
}

EMSCRIPTEN_KEEPALIVE void satscope_warn(const char* text) {
  on_bench([&](ui::Workbench& bench) { bench.notices.post(text, ui::Severity::warning); });
}

}  // extern "C"

}  // namespace sat::app
