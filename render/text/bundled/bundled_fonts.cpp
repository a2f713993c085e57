#include "render/text/bundled/bundled_fonts.hpp"

#include <array>
#include <utility>

#include "assets/assets.hpp"
#include "render/text/font_files.hpp"

namespace sat::render {
namespace {

void (*send_for_cjk)() = nullptr;
std::string supplied_cjk;

}  // namespace

void on_cjk_font_wanted(void (*send_for)()) { send_for_cjk = send_for; }

void supply_cjk_font(std::string bytes) { supplied_cjk = std::move(bytes); }

FontFile font_file(FontRole role) {
  constexpr std::array<std::string_view, 4> names{"text", "bold", "mono", "cjk"};
  for (const Asset& font : bundled_assets())
    if (font.path == names[static_cast<std::size_t>(role)]) return {font.content};
  if (const auto send_for = std::exchange(send_for_cjk, nullptr)) send_for();
  return {supplied_cjk};
}

bool has_font(FontRole /*role*/) { return true; }

int fonts_version() { return supplied_cjk.empty() ? 0 : 1; }

}  // namespace sat::render
