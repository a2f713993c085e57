#include "app/window/input_queue.hpp"

#include <memory>
#include <utility>

#include "app/platform/display.hpp"
#include "scenes/io/text.hpp"
#include "ui/widgets/imgui_compat.hpp"
#include "ui/window/keys.hpp"

namespace sat::app {
namespace {

bool is_transition(const SDL_Event& event) {
  return event.type == SDL_KEYDOWN || event.type == SDL_KEYUP || event.type == SDL_MOUSEBUTTONDOWN ||
         event.type == SDL_MOUSEBUTTONUP || event.type == SDL_MOUSEWHEEL;
}

std::string key_name(const SDL_Keysym& key) {
  // On a layout with no Latin letters, shortcuts go by the key's place.
  const bool foreign = key.sym > 0x7F && (key.sym & SDLK_SCANCODE_MASK) == 0;
  return lower_case(foreign ? SDL_GetScancodeName(key.scancode) : SDL_GetKeyName(key.sym));
}

}  // namespace

void InputQueue::wake() {
  SDL_Event event{};
  event.type = SDL_USEREVENT;
  SDL_PushEvent(&event);
}

void InputQueue::keep(const SDL_Event& event) {
  if (event.type != SDL_USEREVENT && !touch_.take(event)) events_.push_back(event);
}

void InputQueue::collect() {
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) keep(event);
  touch_.translate(events_);
}

void InputQueue::wait(int milliseconds) {
  if (SDL_Event event; milliseconds > 0 && SDL_WaitEventTimeout(&event, milliseconds) != 0) keep(event);
}

void InputQueue::note(ui::Shell& shell, const SDL_Event& event) {
  auto& keys_down = shell.keys_down;
  switch (event.type) {
    case SDL_MOUSEMOTION: mouse_ = Vec2f{event.motion.x, event.motion.y}; break;
    case SDL_MOUSEBUTTONDOWN:
      mouse_ = Vec2f{event.button.x, event.button.y};
      buttons_ |= 1U << (event.button.button - 1U);
      break;
    case SDL_MOUSEBUTTONUP: buttons_ &= ~(1U << (event.button.button - 1U)); break;
    case SDL_KEYDOWN:
      modifiers_ = event.key.keysym.mod;
      if (ImGui::GetIO().WantTextInput) break;
      if ((modifiers_ & KMOD_CTRL) == 0) keys_down.insert(key_name(event.key.keysym));
      commands_.push_back({event});
      // SDL sends a key's text straight after it.
      if (!events_.empty() && events_.front().type == SDL_TEXTINPUT)
        commands_.back().typed = events_.front().text.text;
      break;
    case SDL_KEYUP:
      modifiers_ = event.key.keysym.mod;
      keys_down.erase(key_name(event.key.keysym));
      if (event.key.keysym.sym == SDLK_PAUSE) ++pause_presses_;
      break;
    case SDL_WINDOWEVENT:
      if (event.window.event == SDL_WINDOWEVENT_LEAVE && buttons_ == 0) mouse_.reset();
      break;
    case SDL_QUIT:
    case SDL_DROPFILE:
    case SDL_DROPTEXT:
    case SDL_DROPCOMPLETE: commands_.push_back({event}); break;
    default: break;
  }
}

void InputQueue::begin_frame(ui::Shell& shell) {
  popup_was_open_ = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
  bool moved = false;
  while (!events_.empty()) {
    const SDL_Event event = events_.front();
    if (moved && is_transition(event)) break;
    events_.pop_front();
    // Tab hides the panels, and moves between fields only from within one.
    const bool tab = event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_TAB;
    if (!tab || ImGui::GetIO().WantTextInput) ImGui_ImplSDL2_ProcessEvent(&event);
    note(shell, event);
    if (is_transition(event)) break;
    moved = moved || event.type == SDL_MOUSEMOTION;
  }
  ui::imgui::begin_input(mouse_ ? ImVec2{mouse_->x, mouse_->y} : ImVec2{-FLT_MAX, -FLT_MAX}, buttons_,
                         modifiers_);
}

void InputQueue::take_drop(ui::Workbench& bench, const SDL_DropEvent& drop) {
  // sdl2-compat, which is SDL 2 on newer systems, leaves rubbish in the last event's pointer.
  const std::unique_ptr<char, void (*)(void*)> part(drop.type == SDL_DROPCOMPLETE ? nullptr : drop.file,
                                                    SDL_free);
  if (drop.type == SDL_DROPFILE) bench.files.open(part.get());
  if (drop.type == SDL_DROPTEXT && !part)
    return bench.notices.post(
        "That is too much text to drop. Copy it and press Ctrl+V, or drop it as a file.",
        ui::Severity::warning);
  if (drop.type == SDL_DROPTEXT) dropped_text_.append(part.get()) += '\n';
  if (drop.type != SDL_DROPCOMPLETE || dropped_text_.empty()) return;
  std::string text = std::exchange(dropped_text_, {});
  const auto without_line_ends = [](std::string lines) {
    std::erase_if(lines, [](char c) { return c == '\n' || c == '\r' || c == '\0'; });
    return lines;
  };
  const std::optional<std::string> whole = display::dropped_text(SDL_GetWindowFromID(drop.windowID));
  if (whole && without_line_ends(*whole) == without_line_ends(text)) text = *whole;
  bench.notices.attempt([&] { bench.features.offer_paste(text); });
}

void InputQueue::act(ui::Workbench& bench, const ui::Canvas& canvas) {
  touch_.act(bench, canvas);
  for (const auto& [event, typed] : commands_) {
    if (event.type == SDL_KEYDOWN) {
      const Uint16 held = event.key.keysym.mod;
      const ui::KeyPress press{key_name(event.key.keysym), (held & KMOD_CTRL) != 0, (held & KMOD_SHIFT) != 0,
                               (held & KMOD_LALT) != 0,    event.key.repeat != 0,   typed};
      if (!popup_was_open_) {
        bench.notices.attempt([&] { press_key(bench.shell, press); });
      } else if (press.name == "escape") {
        ImGui::ClosePopupsExceptModals();
      }
    } else if (event.type == SDL_QUIT) {
      bench.files.quit();
    } else {
      take_drop(bench, event.drop);
    }
  }
  commands_.clear();
}

}  // namespace sat::app
