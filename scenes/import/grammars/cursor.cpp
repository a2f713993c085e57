#include "scenes/import/grammars/cursor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "scenes/io/text.hpp"

namespace sat::grammars {
namespace {

std::size_t size_of_any(std::string_view text, std::initializer_list<std::string_view> starts) {
  for (const std::string_view start : starts)
    if (text.starts_with(start)) return start.size();
  return 0;
}

// From the quote that ends one string to the quote that starts the next, if code joins the two.
std::size_t joint_size(std::string_view text) {
  const std::size_t next = text.substr(0, 200).find_first_not_of(" \t\n+\\", 1);
  if (next == std::string_view::npos || text[next] != text[0]) return 0;
  return text.substr(0, next).find_first_of("+\n") == std::string_view::npos ? 0 : next + 1;
}

// Such as "&#10;" or "&#x0A;".
std::size_t blank_entity_size(std::string_view text) {
  if (!text.starts_with("&#")) return size_of_any(text, {"&nbsp;"});
  const bool hex = text.starts_with("&#x");
  const std::string_view digits = text.substr(hex ? 3 : 2, 8);
  const char* first = digits.data();
  char code = 0;
  const char* end = std::from_chars(first, first + digits.size(), code, hex ? 16 : 10).ptr;
  const auto size = static_cast<std::size_t>(end - first);
  return is_blank(code) && digits.substr(size).starts_with(';') ? size + (hex ? 4 : 3) : 0;
}

}  // namespace

std::size_t blank_size(std::string_view text) {
  if (text.empty()) return 0;
  switch (text[0]) {
    case '\\': return size_of_any(text, {"\\n", "\\r", "\\t", "\\\n"});
    case '&': return blank_entity_size(text);
    case '"':
    case '\'': return joint_size(text);
    case '\xC2':
    case '\xE2':
    case '\xE3':
    case '\xEF':
      return size_of_any(
          text, {"\u00A0", "\u2002", "\u2003", "\u2007", "\u2009", "\u200B", "\u202F", "\u3000", "\uFEFF"});
    default: return is_blank(text[0]) ? 1 : 0;
  }
}

std::size_t minus_size(std::string_view text) {
  if (text.starts_with('-')) return 1;
  return text.starts_with('\xE2')
             ? size_of_any(text, {"\u2212", "\u2010", "\u2011", "\u2012", "\u2013", "\u2014"})
             : 0;
}

bool is_among(std::string_view word, std::initializer_list<std::string_view> lower) {
  return std::ranges::any_of(
      lower, [word](std::string_view one) { return one.size() == word.size() && one == lower_case(word); });
}

Cursor::Cursor(const Source& source, TextSpan span) : source_(&source), at_(span.begin), end_(span.end) {
  advance(0);
}

void Cursor::advance(std::size_t bytes) {
  end_of_last_ = at_ += bytes;
  while (const std::size_t size = blank_size(rest())) at_ += size;
}

bool Cursor::take(char mark) {
  if (done() || peek() != mark) return false;
  advance(1);
  return true;
}

void Cursor::expect(char mark) {
  if (!take(mark)) expected(fmt::format("\"{}\"", mark));
}

std::string Cursor::word() {
  const std::string_view text = rest();
  const std::string_view letters(text.begin(), std::ranges::find_if_not(text, is_letter));
  if (!letters.empty()) advance(letters.size());
  return lower_case(letters);
}

bool Cursor::take_word(std::string_view lower) {
  Cursor after = *this;
  if (after.word() != lower) return false;
  *this = after;
  return true;
}

std::size_t Cursor::number_size() const {
  const std::string_view text = rest();
  const auto after_sign = [text](std::size_t at) {
    return at + (text.substr(at).starts_with('+') ? 1 : minus_size(text.substr(at)));
  };
  const auto after_digits = [text](std::size_t at) {
    while (at < text.size() && is_digit(text[at])) ++at;
    return at;
  };
  const std::size_t start = after_sign(0);
  std::size_t end = after_digits(start);
  const bool point = text.substr(end).starts_with('.');
  if (point) end = after_digits(end + 1);
  if (end - start == (point ? 1U : 0U)) return 0;
  if (end == text.size() || (text[end] != 'e' && text[end] != 'E')) return end;
  const std::size_t exponent = after_sign(end + 1);
  return after_digits(exponent) > exponent ? after_digits(exponent) : end;  // else a unit, as in 2em
}

double Cursor::number(Spans& numbers) {
  const std::size_t size = number_size();
  if (size == 0) expected("a number");
  std::string plain(rest().substr(0, size));
  for (std::size_t dash = plain.find('\xE2'); dash != std::string::npos; dash = plain.find('\xE2'))
    plain.replace(dash, 3, "-");
  const std::optional<double> value = parse_number(plain);
  if (!value || std::abs(*value) > max_coordinate) fail(excerpt(plain) + " is beyond the limit of 1e15");
  numbers.push_back({at_, at_ + size});
  advance(size);
  // In code, "1" + "2" is 12.
  const std::string_view gap = source_->text({end_of_last_, at_});
  if (gap.size() > 2 && (gap[0] == '"' || gap[0] == '\'') && joint_size(gap) == gap.size() &&
      (is_digit(peek()) || peek() == '.'))
    fail("the strings are joined in the middle of a number; make them one string");
  return *value;
}

void Cursor::expected(std::string_view what) const {
  const std::string_view text = rest();
  if (text.starts_with("..") || text.starts_with("\u2026"))
    fail("this is cut short by an ellipsis; print all of it");
  fail(fmt::format("expected {}, but {}", what,
                   done() ? "it ends here" : "got " + excerpt(text.substr(0, text.find('\n')))));
}

}  // namespace sat::grammars
