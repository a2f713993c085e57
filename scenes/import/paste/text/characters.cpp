// The characters that word processors, web pages, terminals and East Asian keyboards put in place of ASCII.
#include "scenes/import/paste/text/rewrite.hpp"

#include <algorithm>
#include <array>

namespace sat::paste {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 45> replacements{{
    {"\u2212", "-"}, {"\u2010", "-"},  {"\u2011", "-"},  {"\u2012", "-"},   {"\u2013", "-"},
    {"\u2014", "-"}, {"\uFE63", "-"},  {"\u00A0", " "},  {"\u2002", " "},   {"\u2003", " "},
    {"\u2007", " "}, {"\u2009", " "},  {"\u202F", " "},  {"\u3000", " "},   {"\u200B", ""},
    {"\u200E", ""},  {"\u200F", ""},   {"\u2060", ""},   {"\uFEFF", ""},    {"\u2018", "'"},
    {"\u2019", "'"}, {"\u201C", "\""}, {"\u201D", "\""}, {"\u2026", "..."}, {"\u22EE", "..."},
    {"\u3001", ","}, {"\u3010", "["},  {"\u3011", "]"},  {"\u27E8", "("},   {"\u27E9", ")"},
    {"\u2502", "|"}, {"\u2503", "|"},  {"\u00D7", "x"},  {"\u00B0", "deg"}, {"\u2192", " "},
    {"\u25B6", " "}, {"\u25BC", " "},  {"\u2022", " "},  {"&quot;", "\""},  {"&lt;", "<"},
    {"&gt;", ">"},   {"\\\"", "'"},    {"\\n", " "},     {"\\t", " "},      {"\\r", " "},
}};

}  // namespace

Rewritten with_plain_characters(std::string_view text) {
  const std::size_t whole = text.size();
  Rewritten result;
  std::string& plain = result.text;
  plain.reserve(whole);
  while (!text.empty()) {
    const auto byte = [&text](std::size_t i) { return static_cast<unsigned char>(text[i]); };
    std::size_t size = 1;
    const bool special = byte(0) >= 0xC2 || text[0] == '&' || text[0] == '\\';
    const auto replacement =
        !special ? replacements.end()
                 : std::find_if(replacements.begin(), replacements.end(),
                                [&text](const auto& pair) { return text.starts_with(pair.first); });
    if (replacement != replacements.end()) {
      plain += replacement->second;
      size = replacement->first.size();
    } else if (text.starts_with("\x1B[")) {
      size = std::min(text.find_first_not_of("0123456789;", 2), text.size() - 1) + 1;
    } else if (text.size() >= 3 && byte(0) == 0xEF &&
               (byte(1) == 0xBC || (byte(1) == 0xBD && byte(2) < 0x9F))) {
      // The full-width forms of East Asian keyboards are ASCII, shifted.
      plain += static_cast<char>((byte(1) == 0xBC ? 0x20U : 0x60U) + (byte(2) & 0x3FU));
      size = 3;
    } else if (text.size() >= 3 && byte(0) == 0xE2 && (byte(1) == 0x94 || byte(1) == 0x95)) {
      plain += '-';  // a table's rules
      size = 3;
    } else {
      plain += text[0];
    }
    text.remove_prefix(size);
    if (size > 1) result.continue_at(whole - text.size());
  }
  return result;
}

}  // namespace sat::paste
