#include "scenes/io/converter.hpp"

#include <iconv.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <system_error>

#include "scenes/io/limits.hpp"

namespace sat {

Converter::Converter(const char* from, std::size_t unit_bytes)
    : unit_bytes_(unit_bytes), state_(iconv_open("UTF-8", from)) {
  if (reinterpret_cast<std::intptr_t>(state_) == -1)
    throw std::system_error(errno, std::generic_category(), std::string("converting from ") + from);
}

Converter::~Converter() { iconv_close(state_); }

void Converter::append(std::string& text, std::string_view bytes) {
  char* in = const_cast<char*>(bytes.data());  // iconv only reads it
  std::array<char, 4096> block;
  for (std::size_t left = bytes.size(); left >= unit_bytes_ && text.size() <= limits::converted_bytes;) {
    char* out = block.data();
    std::size_t room = block.size();
    const bool stuck = iconv(state_, &in, &left, &out, &room) == SIZE_MAX && errno != E2BIG;
    text.append(block.data(), block.size() - room);
    if (stuck && left >= unit_bytes_) {
      text += unit_bytes_ == 1 ? "?" : "\uFFFD";
      in += unit_bytes_;
      left -= unit_bytes_;
    }
  }
}

}  // namespace sat
