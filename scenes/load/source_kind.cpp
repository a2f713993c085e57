// Tells a file's format from its start. It must recognise broken files too: a scene with a syntax error
// is to be reported as such, and never have its numbers read as pasted text.
#include <algorithm>
#include <initializer_list>

#include "scenes/formats/pairs/pair_file.hpp"
#include "scenes/io/text.hpp"
#include "scenes/load/load.hpp"

namespace sat {
namespace {

std::string_view after(std::string_view text, std::string_view end) {
  const std::size_t at = text.find(end);
  return at == std::string_view::npos ? "" : text.substr(at + end.size());
}

// Blanks, and the comments and declarations of JSON, XML and Godot.
std::string_view without_preamble(std::string_view text) {
  for (;;) {
    text = trimmed(text);
    if (text.starts_with("//") || text.starts_with(';') || text.starts_with('#')) {
      text = after(text, "\n");
    } else if (text.starts_with("/*")) {
      text = after(text, "*/");
    } else if (text.starts_with("<!--")) {
      text = after(text, "-->");
    } else if (text.starts_with("<?") || text.starts_with("<!")) {
      text = after(text, ">");
    } else {
      return text;
    }
  }
}

// Of the object that `text` starts with, quoted or not. Stops at a key that settles the matter.
std::vector<std::string_view> outer_keys(std::string_view text) {
  constexpr std::size_t most_keys = 200;
  std::vector<std::string_view> keys;
  std::string_view word;
  for (std::ptrdiff_t depth = 0; !text.empty() && keys.size() < most_keys;) {
    const char c = text.front();
    std::size_t size = 1;
    if (c == '/' && (text.starts_with("//") || text.starts_with("/*"))) {
      text = without_preamble(text);
      continue;
    }
    if (c == '"') {
      while (size < text.size() && text[size] != '"') size += text[size] == '\\' ? 2 : 1;
      word = text.substr(1, size++ - 1);
    } else if (is_letter(c)) {
      while (size < text.size() && (is_letter(text[size]) || text[size] == '_')) ++size;
      word = text.substr(0, size);
    } else if (c == ':' && depth == 1) {
      keys.push_back(word);
      if (word.starts_with("satscope")) break;
    } else if (c == '{' || c == '[') {
      ++depth;
    } else if ((c == '}' || c == ']') && --depth == 0) {
      break;
    }
    text.remove_prefix(std::min(size, text.size()));
  }
  return keys;
}

std::optional<SourceKind> kind_of_object(std::string_view text) {
  const std::vector<std::string_view> keys = outer_keys(text);
  const auto has = [&keys](std::initializer_list<std::string_view> any) {
    return std::find_first_of(keys.begin(), keys.end(), any.begin(), any.end()) != keys.end();
  };
  if (has({"satscope"})) return SourceKind::scene;
  if (has({"satscope_lesson"})) return SourceKind::lesson;
  if (has({"satscope_capture"}) || (has({"frame"}) && has({"bodies"}))) return SourceKind::capture;
  if (has({"tiledversion", "tilesets", "tilewidth"}) ||
      (has({"layers"}) && has({"height", "orientation", "infinite", "compressionlevel"})))
    return SourceKind::tiled;
  if (has({"bodies", "settings"})) return SourceKind::scene;
  if (has({"a"}) && has({"b"}) && looks_like_pair_file(text)) return SourceKind::pairs;
  return std::nullopt;
}

bool starts_with_element(std::string_view text, std::string_view name) {
  return text.size() > name.size() + 1 && text[0] == '<' && text.substr(1).starts_with(name) &&
         !is_letter(text[name.size() + 1]);
}

}  // namespace

SourceKind kind_of_text(std::string_view text, std::string_view file) {
  const std::string_view content = without_preamble(text);
  if (content.starts_with('{')) {
    if (const auto kind = kind_of_object(content)) return *kind;
  }
  if (content.starts_with("[gd_scene") || content.starts_with("[gd_resource")) return SourceKind::godot;
  for (const std::string_view element : {"map", "tileset", "template"})
    if (starts_with_element(content, element)) return SourceKind::tiled;
  const std::string ending = ending_of(file);
  for (const std::string_view tiled : {".tmx", ".tmj", ".tsj", ".tx", ".tj"})
    if (ending == tiled) return SourceKind::tiled;
  if (ending == ".tscn" || ending == ".escn" || ending == ".tres") return SourceKind::godot;
  // A scene whose first brackets are lost or misplaced.
  if (text.substr(0, 4096).find("\"satscope\"") != std::string_view::npos) return SourceKind::scene;
  return SourceKind::pasted;
}

}  // namespace sat
