#include "app/cli/terminal.hpp"

#include <fmt/format.h>

#include <string>

namespace sat::app {

void print_text(std::FILE* stream, std::string_view text) {
  const auto byte = [&](std::size_t at) {
    return at < text.size() ? static_cast<unsigned char>(text[at]) : 0U;
  };
  std::string shown;
  shown.reserve(text.size());
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool low = (byte(at) < 0x20 && text[at] != '\n' && text[at] != '\t') || byte(at) == 0x7F;
    const bool high = byte(at) == 0xC2 && byte(at + 1) >= 0x80 && byte(at + 1) < 0xA0;  // U+0080 to U+009F
    if (high) ++at;
    if (low || high) {
      shown += fmt::format("\\u{:04x}", byte(at));
    } else {
      shown += text[at];
    }
  }
  fmt::print(stream, "{}", shown);
}

}  // namespace sat::app
