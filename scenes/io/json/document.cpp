// Checks a document's syntax once, so that everything after can move through it without checks.
#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <iterator>

#include "scenes/io/json/json.hpp"
#include "scenes/io/json/scan.hpp"
#include "scenes/io/limits.hpp"

namespace sat::json {

class JsonSyntax {
 public:
  explicit JsonSyntax(Document& document) : document_(document), text_(document.text_) {}

  void check() {
    if (text_.starts_with("\xEF\xBB\xBF")) at_ = 3;
    skip_blanks();
    document_.root_ = at_;
    value(0);
    skip_blanks();
    if (at_ < text_.size()) expected("nothing after the end of the JSON value");
    std::sort(document_.long_containers_.begin(), document_.long_containers_.end(),
              [](const auto& a, const auto& b) { return a.begin < b.begin; });
  }

 private:
  char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }

  [[noreturn]] void fail(const std::string& cause) const {
    throw InputError(document_.file_, place_at(text_, at_, document_.first_line_), cause);
  }
  [[noreturn]] void expected(std::string_view what) const {
    const std::string_view rest = text_.substr(at_);
    fail(fmt::format("expected {}, but {}", what,
                     rest.empty() ? "the text ends" : "got " + excerpt(rest.substr(0, rest.find('\n')))));
  }

  void skip_blanks() {
    if (peek() > ' ' && peek() != '/') return;
    at_ = document_.skip_blanks(at_);
    if (text_.substr(at_).starts_with("/*")) fail("this comment is never closed");
  }

  void value(std::size_t depth) {
    const char first = peek();
    if (first == '[' || first == '{') {
      container(depth + 1, first == '{');
    } else if (first == '"') {
      string();
    } else {
      word();
    }
  }

  void container(std::size_t depth, bool is_object) {
    if (depth > limits::nesting) fail(fmt::format("nesting is deeper than the limit of {}", limits::nesting));
    const std::size_t begin = at_++;
    const char closer = is_object ? '}' : ']';
    for (skip_blanks(); peek() != closer; skip_blanks()) {
      if (is_object) key();
      value(depth);
      skip_blanks();
      if (peek() == closer) break;
      if (peek() != ',') expected(is_object ? R"("," or "}")" : R"("," or "]")");
      ++at_;
    }
    ++at_;
    if (at_ - begin >= scan::long_container) document_.long_containers_.push_back({begin, at_});
  }

  void key() {
    constexpr std::size_t most_escaped_keys = 1'000'000;  // each is kept in memory, and real files have few
    if (peek() != '"') expected("a key in double quotes");
    const std::size_t begin = at_;
    if (string()) {
      if (document_.escaped_keys_.size() == most_escaped_keys)
        fail(fmt::format("more keys have escapes than the limit of {}", most_escaped_keys));
      document_.escaped_keys_.emplace_back(begin, scan::unescaped(text_.substr(begin, at_ - begin)));
    }
    skip_blanks();
    if (peek() != ':') expected(R"(":" after the key)");
    ++at_;
    skip_blanks();
  }

  // Returns whether it holds an escape.
  bool string() {
    const std::size_t begin = at_++;
    bool escaped = false;
    for (; peek() != '"'; ++at_) {
      if (peek() == '\n' || peek() == '\0') {
        at_ = begin;
        fail("this string is never closed");
      }
      if (peek() != '\\') continue;
      escaped = true;
      ++at_;
      const std::string_view digits = text_.substr(std::min(at_ + 1, text_.size()), 4);
      const bool unicode = peek() == 'u' && digits.size() == 4 &&
                           digits.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
      if (!unicode && std::string_view(R"("\/bfnrt)").find(peek()) == std::string_view::npos)
        expected(R"(an escape such as \\, \n or \u00e9 after the backslash)");
    }
    ++at_;
    return escaped;
  }

  bool digits() {
    const std::size_t begin = at_;
    while (is_digit(peek())) ++at_;
    return at_ > begin;
  }

  // As people type them: +1, .5 and 5. are numbers too.
  bool number() {
    if (peek() == '-' || peek() == '+') ++at_;
    const std::size_t begin = at_;
    bool valid = digits();
    // In [1,05] the comma is more likely a decimal one than 05 a number.
    if (at_ > begin + 1 && text_[begin] == '0') return false;
    if (peek() == '.') {
      ++at_;
      valid = digits() || valid;
    }
    if (valid && (peek() == 'e' || peek() == 'E')) {
      ++at_;
      if (peek() == '-' || peek() == '+') ++at_;
      valid = digits();
    }
    return valid && !scan::word_characters.has(peek());
  }

  void word() {
    const std::size_t begin = at_;
    if (number()) return;
    while (scan::word_characters.has(peek())) ++at_;
    const std::string_view word = text_.substr(begin, at_ - begin);
    if (word == "true" || word == "false" || word == "null") return;
    // These pass here and are refused when read, where the message can name the field.
    const std::string bare = lower_case(word.substr(word.starts_with('-') ? 1 : 0, 9));
    if (bare == "nan" || bare == "inf" || bare == "infinity") return;
    at_ = begin;
    expected("a JSON value");
  }

  Document& document_;
  std::string_view text_;
  std::size_t at_ = 0;
};

Document::Document(std::string_view text, std::string file, WarningLog* log, std::size_t first_line)
    : text_(text), file_(std::move(file)), log_(log), first_line_(first_line) {
  JsonSyntax(*this).check();
}

std::size_t Document::skip_blanks(std::size_t offset) const {
  while (offset < text_.size()) {
    const char c = text_[offset];
    if (c > '/') break;
    if (is_blank(c)) {
      ++offset;
    } else if (c == '/' && text_.compare(offset, 2, "//") == 0) {
      offset = std::min(text_.find('\n', offset), text_.size());
    } else if (c == '/' && text_.compare(offset, 2, "/*") == 0) {
      const std::size_t end = text_.find("*/", offset + 2);
      if (end == std::string_view::npos) break;
      offset = end + 2;
    } else if (c == '\xC2' && text_.compare(offset, 2, "\xC2\xA0") == 0) {
      offset += 2;  // a no-break space, from a web page
    } else {
      break;
    }
  }
  return offset;
}

std::size_t Document::end_of_value(std::size_t offset) const {
  const char* text = text_.data();
  if (text[offset] == '[' || text[offset] == '{') return end_of_container(offset);
  if (text[offset] == '"') {
    for (++offset; text[offset] != '"'; ++offset)
      if (text[offset] == '\\') ++offset;
    return offset + 1;
  }
  const std::size_t size = text_.size();
  while (offset < size && scan::word_characters.has(text[offset])) ++offset;
  return offset;
}

std::size_t Document::end_of_container(std::size_t offset) const {
  const auto indexed =
      std::lower_bound(long_containers_.begin(), long_containers_.end(), offset,
                       [](const Extent& extent, std::size_t at) { return extent.begin < at; });
  if (indexed != long_containers_.end() && indexed->begin == offset) return indexed->end;
  const char* text = text_.data();
  for (int depth = 0;;) {
    while (!scan::structure_characters.has(text[offset])) ++offset;
    const char c = text[offset];
    if (c == '"') {
      offset = end_of_value(offset);
    } else if (c == '/') {
      offset = skip_blanks(offset);
    } else {
      ++offset;
      if (c == '[' || c == '{') ++depth;
      if ((c == ']' || c == '}') && --depth == 0) return offset;
    }
  }
}

std::size_t Document::next_value(std::size_t offset) const {
  offset = skip_blanks(end_of_value(offset));
  return text_[offset] == ',' || text_[offset] == ':' ? skip_blanks(offset + 1) : offset;
}

std::string_view Document::key_at(std::size_t offset) const {
  const auto escaped = std::lower_bound(escaped_keys_.begin(), escaped_keys_.end(), offset,
                                        [](const auto& key, std::size_t at) { return key.first < at; });
  if (escaped != escaped_keys_.end() && escaped->first == offset) return escaped->second;
  return text_.substr(offset + 1, end_of_value(offset) - offset - 2);
}

std::string scan::unescaped(std::string_view literal) {
  // \uXXXX is a unit of UTF-16, in which a high and a low surrogate together make one character.
  constexpr std::size_t escape_size = 6;
  const auto unit_at = [literal](std::size_t at) -> char16_t {
    if (!literal.substr(at).starts_with("\\u")) return 0;
    return static_cast<char16_t>(std::stoul(std::string(literal.substr(at + 2, 4)), nullptr, 16));
  };
  const auto is_high = [](char16_t unit) { return unit >= 0xD800 && unit < 0xDC00; };
  const auto is_low = [](char16_t unit) { return unit >= 0xDC00 && unit < 0xE000; };
  std::string text;
  for (std::size_t at = 1; at + 1 < literal.size(); ++at) {
    if (literal[at] != '\\') {
      text += literal[at];
    } else if (literal[at + 1] != 'u') {
      const std::size_t control = std::string_view("bfnrt").find(literal[++at]);
      text += control == std::string_view::npos ? literal[at] : "\b\f\n\r\t"[control];
    } else {
      std::u16string units{unit_at(at)};
      if (is_high(units[0]) && is_low(unit_at(at + escape_size))) {
        units += unit_at(at + escape_size);
      } else if (is_high(units[0]) || is_low(units[0])) {
        units = u"\uFFFD";
      }
      utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
      at += escape_size * units.size() - 1;
    }
  }
  return text;
}

}  // namespace sat::json
