#include "render/text/typeface.hpp"

#include <stb_truetype.h>
#include <utf8.h>

#include <fstream>
#include <sstream>

namespace sat::render {
namespace {

// Under a fonts folder, best first: as Debian, Fedora and Arch lay them out.
std::vector<const char*> font_candidates(FontRole role) {
  switch (role) {
    case FontRole::text:
      return {"opentype/inter/Inter-Regular.otf", "truetype/inter/Inter-Regular.ttf",
              "rsms-inter-fonts/Inter-Regular.ttf", "inter/InterVariable.ttf"};
    case FontRole::bold:
      return {"opentype/inter/Inter-SemiBold.otf", "truetype/inter/Inter-SemiBold.ttf",
              "rsms-inter-fonts/Inter-SemiBold.ttf"};
    case FontRole::mono:
      return {"truetype/dejavu/DejaVuSansMono.ttf", "dejavu-sans-mono-fonts/DejaVuSansMono.ttf",
              "TTF/DejaVuSansMono.ttf", "truetype/liberation/LiberationMono-Regular.ttf"};
    case FontRole::cjk:
      return {"opentype/noto/NotoSansCJK-Regular.ttc", "google-noto-sans-cjk-fonts/NotoSansCJK-Regular.ttc",
              "noto-cjk/NotoSansCJK-Regular.ttc", "truetype/wqy/wqy-microhei.ttc"};
  }
  return {};
}

std::string& last_resort_font() {
  static std::string bytes;
  return bytes;
}

class LoadedFont {
 public:
  explicit LoadedFont(FontRole role) {
    std::ostringstream file;
    file << std::ifstream(font_file(role), std::ios::binary).rdbuf();
    bytes_ = std::move(file).str();
    if (bytes_.empty() && role == FontRole::mono) bytes_ = last_resort_font();
    if (bytes_.empty()) return;
    const auto* data = reinterpret_cast<const unsigned char*>(bytes_.data());
    const int offset = stbtt_GetFontOffsetForIndex(data, font_index(role));
    usable_ = offset >= 0 && stbtt_InitFont(&info_, data, offset) != 0;
  }

  int glyph(char32_t character) const {
    return usable_ ? stbtt_FindGlyphIndex(&info_, static_cast<int>(character)) : 0;
  }
  const stbtt_fontinfo* info() const { return &info_; }

 private:
  std::string bytes_;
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
  static const LoadedFont cjk(FontRole::cjk);
  if (const int index = cjk.glyph(character)) return {cjk.info(), index};
  return character == U'?' ? FoundGlyph{} : find_glyph(U'?');
}

}  // namespace

std::string font_file(FontRole role) {
  for (const char* name : font_candidates(role)) {
    for (const char* folder : {"/usr/share/fonts/", "/usr/local/share/fonts/"}) {
      std::string path = std::string(folder) + name;
      if (std::ifstream(path)) return path;
    }
  }
  return {};
}

int font_index(FontRole role) { return font_file(role).ends_with("NotoSansCJK-Regular.ttc") ? 2 : 0; }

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
