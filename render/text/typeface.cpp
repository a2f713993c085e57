#include "render/text/typeface.hpp"

#include <stb_truetype.h>
#include <utf8.h>

#include "render/text/font_files.hpp"

namespace sat::render {
namespace {

std::string& last_resort_font() {
  static std::string bytes;
  return bytes;
}

class LoadedFont {
 public:
  explicit LoadedFont(FontRole role) {
    FontFile file = font_file(role);
    if (file.bytes.empty() && role == FontRole::mono) file.bytes = last_resort_font();
    if (file.bytes.empty()) return;
    const auto* data = reinterpret_cast<const unsigned char*>(file.bytes.data());
    const int offset = stbtt_GetFontOffsetForIndex(data, file.face);
    usable_ = offset >= 0 && stbtt_InitFont(&info_, data, offset) != 0;
  }

  int glyph(char32_t character) const {
    return usable_ ? stbtt_FindGlyphIndex(&info_, static_cast<int>(character)) : 0;
  }
  const stbtt_fontinfo* info() const { return &info_; }

 private:
  stbtt_fontinfo info_{};
  bool usable_ = false;
};

struct FoundGlyph {
  const stbtt_fontinfo* font = nullptr;
  int index = 0;
};

// Each fallback is read only when it is first needed.
FoundGlyph find_glyph(char32_t character) {
  if (character < U' ') character = U' ';
  static const LoadedFont text(FontRole::text);
  if (const int index = text.glyph(character)) return {text.info(), index};
  static const LoadedFont mono(FontRole::mono);
  if (const int index = mono.glyph(character)) return {mono.info(), index};
  if (!font_file(FontRole::cjk).bytes.empty()) {
    static const LoadedFont cjk(FontRole::cjk);
    if (const int index = cjk.glyph(character)) return {cjk.info(), index};
  }
  return character == U'?' ? FoundGlyph{} : find_glyph(U'?');
}

}  // namespace

void set_last_resort_font(std::string bytes) { last_resort_font() = std::move(bytes); }

std::u32string to_characters(std::string_view text) { return utf8::utf8to32(utf8::replace_invalid(text)); }

float advance_of(char32_t character, float size) {
  const FoundGlyph glyph = find_glyph(character);
  if (glyph.font == nullptr) return size * 0.6F;
  int advance = 0;
  stbtt_GetGlyphHMetrics(glyph.font, glyph.index, &advance, nullptr);
  return static_cast<float>(advance) * stbtt_ScaleForMappingEmToPixels(glyph.font, size);
}

float text_width(std::string_view utf8, float size) {
  float width = 0;
  for (const char32_t character : to_characters(utf8)) width += advance_of(character, size);
  return width;
}

GlyphImage rasterize(char32_t character, float size, float shift) {
  const FoundGlyph glyph = find_glyph(character);
  GlyphImage image;
  if (glyph.font == nullptr) return image;
  const float scale = stbtt_ScaleForMappingEmToPixels(glyph.font, size);
  int right = 0;
  int bottom = 0;
  stbtt_GetGlyphBitmapBoxSubpixel(glyph.font, glyph.index, scale, scale, shift, 0, &image.left, &image.top,
                                  &right, &bottom);
  image.width = right - image.left;
  image.height = bottom - image.top;
  image.coverage.resize(static_cast<std::size_t>(image.width) * static_cast<std::size_t>(image.height));
  if (!image.coverage.empty()) {
    stbtt_MakeGlyphBitmapSubpixel(glyph.font, image.coverage.data(), image.width, image.height, image.width,
                                  scale, scale, shift, 0, glyph.index);
  }
  return image;
}

}  // namespace sat::render
