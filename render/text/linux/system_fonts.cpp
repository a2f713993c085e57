#include <fstream>
#include <map>
#include <mutex>
#include <sstream>
#include <string>
#include <vector>

#include "render/text/font_files.hpp"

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

std::string font_path(FontRole role) {
  for (const char* name : font_candidates(role)) {
    for (const char* folder : {"/usr/share/fonts/", "/usr/local/share/fonts/"}) {
      std::string path = std::string(folder) + name;
      if (std::ifstream(path)) return path;
    }
  }
  return {};
}

}  // namespace

FontFile font_file(FontRole role) {
  static std::mutex mutex;
  static std::map<FontRole, std::pair<std::string, int>> files;
  const std::scoped_lock lock(mutex);
  const auto [entry, is_new] = files.try_emplace(role);
  auto& [bytes, face] = entry->second;
  if (is_new) {
    const std::string path = font_path(role);
    std::ostringstream file;
    file << std::ifstream(path, std::ios::binary).rdbuf();
    bytes = std::move(file).str();
    face = path.ends_with("NotoSansCJK-Regular.ttc") ? 2 : 0;  // Simplified Chinese
  }
  return {bytes, face};
}

bool has_font(FontRole role) { return !font_path(role).empty(); }

int fonts_version() { return 0; }

}  // namespace sat::render
