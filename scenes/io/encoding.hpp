// From bytes to UTF-8. RapidJSON's detector names the encoding, and the system converts it.
//
// The detector goes only by a byte-order mark or a pattern of zero bytes. Statistical ones, such as
// uchardet's and ICU's, have too little to go on in a file of numbers with one accent: they take UTF-8
// "café" for Windows-1250, and Windows-1252 "niño" for ISO-8859-10.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace sat {

// UTF-8, UTF-16 or UTF-32, with its byte order.
class Encoding {
 public:
  static constexpr std::size_t bytes_to_detect = 4;

  // That of the text which begins with `start`.
  static Encoding of(std::string_view start);

  // Whether ASCII takes more than a byte a character, so that a byte 0x0A need not end a line.
  bool is_wide() const { return unit_bytes_ > 1; }
  // The bytes of "\n".
  std::string newline() const;

  // Always valid UTF-8. A byte that is out of place in UTF-8 stands for its Windows-1252 character, and a
  // broken wide character becomes U+FFFD. Throws InputError, naming `file`, past the limit on size.
  std::string to_utf8(std::string bytes, const std::string& file) const;

 private:
  Encoding(const char* name, std::size_t unit_bytes) : name_(name), unit_bytes_(unit_bytes) {}

  const char* name_;  // iconv's
  std::size_t unit_bytes_;
};

}  // namespace sat
