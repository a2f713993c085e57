#include "app/window/clipboard.hpp"

#include <memory>
#include <utility>

#include "app/platform/display.hpp"
#include "ui/widgets/imgui_compat.hpp"

namespace sat::app {
namespace {

// ImGui's pointer for user data belongs to its back end, which still sets the clipboard.
Clipboard* installed_clipboard = nullptr;

std::string sdl_clipboard_text() {
  const std::unique_ptr<char, void (*)(void*)> text(SDL_GetClipboardText(), SDL_free);
  return text ? text.get() : "";
}

}  // namespace

Clipboard::~Clipboard() { installed_clipboard = nullptr; }

void Clipboard::install() {
  installed_clipboard = this;
  ui::imgui::set_clipboard_reader(
      [](auto* /*data*/) { return installed_clipboard != nullptr ? installed_clipboard->read() : nullptr; });
}

const char* Clipboard::read() {
  const char* result = nullptr;
  if (!display::ask_for_clipboard()) return result;
  notices_.attempt([&] {
    std::optional<std::string> whole = display::clipboard_text();
    text_ = whole ? std::move(*whole) : sdl_clipboard_text();
    result = text_.c_str();
  });
  return result;
}

}  // namespace sat::app
