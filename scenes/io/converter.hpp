// The system's conversion of text to UTF-8: iconv, or Windows' own.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace sat {

class Converter {
 public:
  // `from` is iconv's name for UTF-16 or UTF-32 with a byte order, or WINDOWS-1252.
  Converter(const char* from, std::size_t unit_bytes);
  ~Converter();  // NOLINT(performance-trivially-destructible): only on Windows
  Converter(const Converter&) = delete;
  Converter& operator=(const Converter&) = delete;

  // A unit that is no character becomes U+FFFD, or "?" if it is one byte. A last unit that is cut short is
  // dropped. Stops soon after `text` has passed limits::converted_bytes.
  void append(std::string& text, std::string_view bytes);

 private:
  std::size_t unit_bytes_;
  void* state_;
};

}  // namespace sat
