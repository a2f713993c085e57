#include "ui/widgets/fonts.hpp"

#include <imgui.h>

#include <array>
#include <cmath>
#include <set>
#include <vector>

#include "render/text/font_files.hpp"
#include "render/text/typeface.hpp"
#include "ui/widgets/imgui_compat.hpp"
#include "ui/widgets/widget_frame.hpp"

namespace sat::ui {
namespace {

// Pairs of first and last: Latin, Greek, Cyrillic, punctuation, sub- and superscripts, arrows, mathematics,
// geometric shapes, and check marks.
constexpr std::array<ImWchar, 19> usual_ranges{0x20,   0x17F,  0x391,  0x3C9,  0x400,  0x45F,  0x2010,
                                               0x203A, 0x2070, 0x208E, 0x2190, 0x2195, 0x2200, 0x22C5,
                                               0x25A0, 0x25CF, 0x2713, 0x2717, 0};

constexpr char32_t first_cjk_character = 0x2E80;

struct FontSet {
  std::array<ImFont*, 5> faces{};
  const ImFontAtlas* atlas = nullptr;
  float scale = 1;
  float density = 0;
  std::set<char32_t> extra;
  std::vector<ImWchar> extra_ranges;  // the atlas borrows it
  bool stale = true;
  int files_version = 0;
};

FontSet& font_set() {
  static FontSet fonts;
  return fonts;
}

bool is_usual_character(char32_t character) {
  for (std::size_t i = 0; usual_ranges[i] != 0; i += 2)
    if (character >= usual_ranges[i] && character <= usual_ranges[i + 1]) return true;
  return character < 0x20;
}

ImFont* add_font(render::FontFile file, float pixels, ImFontConfig config, const ImWchar* ranges) {
  config.FontNo = file.face;
  config.FontDataOwnedByAtlas = false;  // so it only reads the bytes
  return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(
      const_cast<char*>(file.bytes.data()), static_cast<int>(file.bytes.size()), pixels, &config, ranges);
}

void merge_font(render::FontRole role, float pixels, const ImWchar* ranges) {
  const render::FontFile file = render::font_file(role);
  ImFontConfig config;
  config.MergeMode = true;
  if (!file.bytes.empty()) add_font(file, pixels, config, ranges);
}

ImFont* add_face(render::FontRole role, float size) {
  const FontSet& fonts = font_set();
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  const float pixels = std::round(size * fonts.scale * fonts.density);
  render::FontFile file = render::font_file(role);
  if (file.bytes.empty() && role == render::FontRole::bold) file = render::font_file(render::FontRole::text);
  ImFontConfig config;
  config.SizePixels = pixels;
  config.RasterizerMultiply = 1.15F;  // thin strokes would otherwise look grey at these sizes
  ImFont* font = file.bytes.empty() ? atlas.AddFontDefault(&config)
                                    : add_font(file, pixels, config, usual_ranges.data());
  if (role != render::FontRole::mono) merge_font(render::FontRole::mono, pixels, usual_ranges.data());
  if (!fonts.extra.empty()) {
    merge_font(render::FontRole::text, pixels, fonts.extra_ranges.data());
    // Noto's line is tall for its em, and ImGui sizes a font by its line.
    if (*fonts.extra.rbegin() >= first_cjk_character)
      merge_font(render::FontRole::cjk, std::round(pixels * 1.2F), fonts.extra_ranges.data());
  }
  return font;
}

}  // namespace

UseFace::UseFace(Face face) {
  const FontSet& fonts = font_set();
  ImGui::PushFont(fonts.atlas == ImGui::GetIO().Fonts ? fonts.faces[static_cast<std::size_t>(face)]
                                                      : nullptr);
}

UseFace::~UseFace() { ImGui::PopFont(); }

void need_characters(std::string_view text) {
  FontSet& fonts = font_set();
  for (const char32_t character : render::to_characters(text)) {
    if (!is_usual_character(character) && character <= IM_UNICODE_CODEPOINT_MAX &&
        fonts.extra.insert(character).second)
      fonts.stale = true;
  }
}

bool has_cjk_font() {
  static const bool found = render::has_font(render::FontRole::cjk);
  return found;
}

float ui_scale() { return font_set().scale; }
bool fonts_are_stale() { return font_set().stale || font_set().files_version != render::fonts_version(); }

bool update_fonts(float scale, float density) {
  FontSet& fonts = font_set();
  ImGuiIO& io = ImGui::GetIO();
  if (!fonts_are_stale() && fonts.scale == scale && fonts.density == density && !io.Fonts->Fonts.empty())
    return false;
  fonts.stale = false;
  fonts.files_version = render::fonts_version();
  fonts.scale = scale;
  fonts.density = density;
  fonts.atlas = io.Fonts;
  io.Fonts->Clear();
  fonts.extra_ranges.clear();
  for (const char32_t character : fonts.extra)
    fonts.extra_ranges.insert(fonts.extra_ranges.end(), 2, static_cast<ImWchar>(character));
  fonts.extra_ranges.push_back(0);
  fonts.faces = {add_face(render::FontRole::text, 16), add_face(render::FontRole::bold, 16),
                 add_face(render::FontRole::bold, 21), add_face(render::FontRole::text, 14),
                 add_face(render::FontRole::mono, 14)};
  io.FontGlobalScale = 1 / density;
  io.Fonts->Build();
  if (render::font_file(render::FontRole::text).bytes.empty()) {
    const ImFontConfig& own = imgui::first_font_source();
    render::set_last_resort_font(
        {static_cast<const char*>(own.FontData), static_cast<std::size_t>(own.FontDataSize)});
  }
  return true;
}

}  // namespace sat::ui
