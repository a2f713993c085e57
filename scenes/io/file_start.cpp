#include "scenes/io/file_start.hpp"

#include <algorithm>

#include "scenes/io/text.hpp"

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
  constexpr std::size_t most_keys = 200;  // far more than any format's root object has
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

}  // namespace

FileStart::FileStart(std::string_view text) : content_(without_preamble(text)) {
  if (content_.starts_with('{')) keys_ = outer_keys(content_);
}

bool FileStart::has_key(std::initializer_list<std::string_view> any) const {
  return std::find_first_of(keys_.begin(), keys_.end(), any.begin(), any.end()) != keys_.end();
}

bool FileStart::has_root_element(std::initializer_list<std::string_view> any) const {
  return content_.starts_with('<') && std::any_of(any.begin(), any.end(), [this](std::string_view name) {
           const std::string_view tag = content_.substr(1);
           return tag.size() > name.size() && tag.starts_with(name) && !is_letter(tag[name.size()]);
         });
}

}  // namespace sat
