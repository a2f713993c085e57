#include "scenes/io/converter.hpp"

#include <utf8.h>

#include <cstdint>
#include <iterator>

#include "scenes/io/limits.hpp"
#include "scenes/io/windows/win32.hpp"

namespace sat {

// The state is the encoding's name.
Converter::Converter(const char* from, std::size_t unit_bytes)
    : unit_bytes_(unit_bytes), state_(const_cast<char*>(from)) {}

Converter::~Converter() = default;

void Converter::append(std::string& text, std::string_view bytes) {
  if (unit_bytes_ == 1) {
    // Windows gives the five bytes that the code page leaves out as control characters.
    for (const wchar_t unit : win32::wide(bytes, 1252))
      text += unit >= 0x80 && unit < 0xA0 ? "?" : win32::utf8({&unit, 1});
    return;
  }
  // Windows converts only from its own UTF-16.
  const bool big_endian = std::string_view(static_cast<const char*>(state_)).ends_with("BE");
  std::wstring units;
  for (; bytes.size() >= unit_bytes_ && units.size() <= limits::converted_bytes;
       bytes.remove_prefix(unit_bytes_)) {
    char32_t unit = 0;
    for (std::size_t i = 0; i < unit_bytes_; ++i)
      unit = unit << 8U | static_cast<std::uint8_t>(bytes[big_endian ? i : unit_bytes_ - 1 - i]);
    if (unit_bytes_ == 2) {
      units += static_cast<wchar_t>(unit);
    } else {
      const bool is_character = unit <= 0x10FFFF && (unit < 0xD800 || unit > 0xDFFF);
      utf8::append16(is_character ? unit : U'\uFFFD', std::back_inserter(units));
    }
  }
  text += win32::utf8(units);
}

}  // namespace sat
