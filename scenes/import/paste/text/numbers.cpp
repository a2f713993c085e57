// Number literals, and the runs of digits that are not numbers.
#include <algorithm>
#include <array>
#include <bit>
#include <charconv>

#include "core/geometry/vec2.hpp"
#include "scenes/import/paste/text/tokens.hpp"
#include "scenes/io/text.hpp"

namespace sat::paste {
namespace {

constexpr std::string_view hex_digits = "0123456789abcdefABCDEF";

char char_at(std::string_view text, std::size_t at) { return at < text.size() ? text[at] : '\0'; }

std::size_t end_of_run(std::string_view text, std::size_t at, std::string_view characters) {
  return std::min(text.find_first_not_of(characters, at), text.size());
}

std::size_t end_of_name(std::string_view text, std::size_t at) {
  while (is_name_character(char_at(text, at))) ++at;
  return at;
}

// 1_000 and 1'000 included.
std::size_t end_of_digits(std::string_view text, std::size_t at) {
  const std::size_t begin = at;
  while (is_digit(char_at(text, at)) ||
         (at > begin && (char_at(text, at) == '_' || char_at(text, at) == '\'') &&
          is_digit(char_at(text, at + 1))))
    ++at;
  return at;
}

std::size_t end_of_exponent(std::string_view text, std::size_t at, std::string_view letters) {
  if (letters.find(char_at(text, at)) == std::string_view::npos) return at;
  const std::size_t digits = at + (char_at(text, at + 1) == '-' || char_at(text, at + 1) == '+' ? 2 : 1);
  return is_digit(char_at(text, digits)) ? end_of_digits(text, digits) : at;
}

bool is_suffix(std::string_view suffix) {
  constexpr std::array<std::string_view, 26> suffixes{
      "",    "f",   "d",  "l",   "u",   "ul",  "ll", "ull", "lf",  "m",   "n",  "f0",  "f16",
      "f32", "f64", "i8", "i16", "i32", "i64", "u8", "u16", "u32", "u64", "px", "deg", "rad"};
  return std::find(suffixes.begin(), suffixes.end(),
                   lower_case(suffix.substr(suffix.starts_with('_') ? 1 : 0))) != suffixes.end();
}

Number finished(Number number, std::string_view text, std::size_t end) {
  std::size_t stop = end_of_name(text, end);
  if (!is_suffix(text.substr(end, stop - end))) number.problem = "is not a number";
  // Versions, 1.#INF and percentages.
  const auto goes_on = [&text](std::size_t at) {
    return char_at(text, at) == '#' || char_at(text, at) == '%' ||
           (char_at(text, at) == '.' && is_digit(char_at(text, at + 1)));
  };
  for (; goes_on(stop); stop = end_of_name(text, stop + 1)) number.problem = "is not a plain number";
  number.text = text.substr(0, stop);
  if (number.problem.empty() && std::abs(number.value) > max_coordinate)
    number.problem = "is beyond the limit of 1e15";
  return number;
}

Number scan_hexadecimal(std::string_view text, std::size_t begin) {
  std::size_t end = end_of_run(text, begin, "0123456789abcdefABCDEF_");
  const std::size_t whole_end = end;
  if (char_at(text, end) == '.') end = end_of_run(text, end + 1, hex_digits);
  end = end_of_exponent(text, end, "pP");
  std::string digits(text.substr(begin, end - begin));
  std::erase(digits, '_');
  const char* last = digits.data() + digits.size();
  Number number;
  if (end == whole_end && (digits.size() == 8 || digits.size() == 16)) {
    std::uint64_t bits = 0;
    std::from_chars(digits.data(), last, bits, 16);
    number = from_float_bits(number, bits, digits.size() == 16);
  } else {
    char* rest = nullptr;
    digits.insert(0, "0x");
    number.value = std::strtod(digits.c_str(), &rest);
    if (rest < digits.c_str() + 3 || !std::isfinite(number.value) ||
        (end == whole_end && digits.size() > 6 && number.value != 0))
      number.problem = "is neither a small number nor the 8 or 16 digits of a float";
  }
  if (text[0] == '-') number.value = -number.value;
  return finished(number, text, end);
}

// Floats of ordinary size start with 3 or 4, and negative ones with B or C.
bool starts_with_bare_bits(std::string_view text) {
  return end_of_run(text.substr(0, 9), 0, hex_digits) == 8 && !is_name_character(char_at(text, 8)) &&
         char_at(text, 8) != '.' && std::string_view("34bcBC").find(text[0]) != std::string_view::npos;
}

// In `pattern`, 9 is a digit and # is a digit or nothing.
std::size_t match_length(std::string_view text, std::string_view pattern) {
  std::size_t at = 0;
  for (const char wanted : pattern) {
    const char c = char_at(text, at);
    if (wanted == '9' || wanted == '#' ? is_digit(c) : c == wanted) {
      ++at;
    } else if (wanted != '#') {
      return 0;
    }
  }
  return at > 0 && is_digit(text[at - 1]) && is_digit(char_at(text, at)) ? 0 : at;
}

std::size_t time_length(std::string_view text) {
  std::size_t at = match_length(text, "9#:99:99");
  if (at == 0) at = match_length(text, "99.99.99:999");
  if (at == 0) {
    // Without seconds it could be a label and its value, as in 1:20.
    at = match_length(text, "99:99");
    if (at == 0 || char_at(text, at) == ',') return 0;
  }
  // The comma of Python's logs has three digits after it, where that of a CSV row may have any number.
  if (char_at(text, at) == '.' || char_at(text, at) == ':' || match_length(text.substr(at), ",999 ") > 0 ||
      match_length(text.substr(at), ",999]") > 0)
    at = end_of_digits(text, at + 1);
  for (const std::string_view zone :
       {"Z", "+99:99", "-99:99", "+9999", "-9999", " +9999", " -0999", " AM", " PM"})
    at += match_length(text.substr(at), zone);
  // Android adds a process, a thread and a level.
  const std::size_t level = end_of_run(text.substr(0, at + 20), at, "0123456789- ");
  const bool android = level > at + 4 &&
                       std::string_view("VDIWEF").find(char_at(text, level)) != std::string_view::npos &&
                       (char_at(text, level + 1) == ' ' || char_at(text, level + 1) == '/');
  return android ? level + 2 : at;
}

std::size_t date_length(std::string_view text) {
  for (const std::string_view date :
       {"9999-99-99", "9999/99/99", "9999.99.99", "9#/9#/9999", "9#.9#.9999", "99-99-9999", "99-99"}) {
    const std::size_t size = match_length(text, date);
    if (size == 0) continue;
    const std::size_t time = size < text.size() ? time_length(text.substr(size + 1)) : 0;
    if (time > 0 || date.size() > 5) return time > 0 ? size + 1 + time : size;
  }
  return 0;
}

// "src/main.rs:12:5", "Player.cs(12,5)", "Player.cs:line 12" and "VM123:1".
std::size_t location_length(std::string_view text) {
  constexpr std::string_view endings =
      " c cc cpp cxx h hpp cs rs js mjs ts tsx jsx py lua gd java kt swift go m mm dart rb html zig odin hx ";
  text = text.substr(0, 200);
  std::size_t end = 0;
  while (is_name_character(char_at(text, end)) ||
         std::string_view("./\\-").find(char_at(text, end)) != std::string_view::npos)
    ++end;
  const std::string ending = ending_of(text.substr(0, end));
  const bool source =
      ending.size() > 1 && endings.find(' ' + ending.substr(1) + ' ') != std::string_view::npos;
  if (!source && match_length(text, "VM9####:9###") == 0) return 0;
  for (const std::string_view place : {":9####:9##", ":9####", ":line 9####", "(9###)"}) {
    // In "box.h:20" and "a.c(3)" a short name is more likely a member than a file.
    const std::size_t size = match_length(text.substr(end), place);
    if (size > 0 && (ending.size() != 2 || end > 5)) return end + size;
  }
  return 0;
}

}  // namespace

Number from_float_bits(Number number, std::uint64_t bits, bool wide) {
  number.value = wide ? std::bit_cast<double>(bits) : std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  const double size = std::abs(number.value);
  const bool likely = size == 0 || (size > 1e-30 && size <= max_coordinate);
  number.problem = likely ? "" : "is not the bits of a float of any likely size";
  return number;
}

bool has_bare_bits(std::string_view text) {
  int count = 0;
  bool has_letter = false;
  for (std::size_t at = 0; at < text.size(); at = end_of_name(text, at) + 1) {
    if ((at > 0 && text[at - 1] == '.') || !starts_with_bare_bits(text.substr(at))) continue;
    ++count;
    has_letter = has_letter || end_of_digits(text, at) < at + 8;
  }
  return count >= 3 && has_letter;
}

std::optional<Number> scan_number(std::string_view text, bool bare_bits) {
  const std::size_t begin = text.starts_with('-') || text.starts_with('+') ? 1 : 0;
  if (bare_bits && begin == 0 && starts_with_bare_bits(text)) return scan_hexadecimal(text.substr(0, 8), 0);
  if (is_letter(char_at(text, begin))) {
    const std::size_t end = end_of_name(text.substr(0, begin + 9), begin);
    const std::string word = lower_case(text.substr(begin, end - begin));
    if (word != "nan" && word != "inf" && word != "infinity") return std::nullopt;
    return Number{0, text.substr(0, end), "is not a finite number"};
  }
  if (!is_digit(char_at(text, begin + (char_at(text, begin) == '.' ? 1 : 0)))) return std::nullopt;
  if (lower_case(text.substr(begin, 2)) == "0x") return scan_hexadecimal(text, begin + 2);

  std::size_t end = end_of_digits(text, begin);
  if (char_at(text, end) == '.' && char_at(text, end + 1) != '.') end = end_of_digits(text, end + 1);
  end = end_of_exponent(text, end, "eE");
  std::string digits(text.substr(0, end));
  std::erase_if(digits, [](char c) { return c == '_' || c == '\''; });
  const std::optional<double> value = parse_number(digits);
  return finished({value.value_or(0), "", value ? "" : "is beyond the limit of 1e15"}, text, end);
}

std::size_t noise_length(std::string_view text, bool at_line_start) {
  if (text.starts_with("0x") || text.starts_with("0X")) {
    const std::size_t end = end_of_run(text, 2, hex_digits);
    const char next = char_at(text, end_of_run(text, end, " \t"));
    const bool points_at = next == '{' || next == '<' || (at_line_start && next == ':');
    return end > 6 && (points_at || (end > 10 && end < 16)) ? end : 0;
  }
  if (is_digit(text[0])) return std::max(date_length(text), time_length(text));
  for (const std::string_view scheme : {"http://", "https://", "file://", "res://"})
    if (text.starts_with(scheme)) return std::min(text.find_first_of(" \t\n\"')>"), text.size());
  if (const std::size_t size = match_length(text, "of length 9######, capacity 9######"); size > 0)
    return size;
  if (const std::size_t size = match_length(text, "size=9###### {"); size > 0) return size - 1;
  // syslog's dates.
  if (at_line_start && text.size() > 7 && is_letter(text[2]) && text[3] == ' ' && text[6] == ' ' &&
      is_digit(text[5]))
    if (const std::size_t size = time_length(text.substr(7)); size > 0) return 7 + size;
  return location_length(text);
}

}  // namespace sat::paste
