#pragma once

#include <string>

namespace sat {

// What is not a character becomes the replacement character.
inline void append_utf8(std::string& text, char32_t character) {
  if (character > 0x10FFFF || (character >= 0xD800 && character < 0xE000)) character = 0xFFFD;
  const unsigned extra = character < 0x80 ? 0 : character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
  const unsigned lead = extra == 0 ? 0 : 0xFF80U >> extra;
  text += static_cast<char>(lead | character >> (6 * extra));
  for (unsigned i = extra; i-- > 0;) text += static_cast<char>(0x80U | (character >> (6 * i) & 0x3FU));
}

}  // namespace sat
