#include "scenes/io/encoding.hpp"

#include <fmt/format.h>
#include <rapidjson/encodedstream.h>
#include <rapidjson/memorystream.h>
#include <utf8.h>

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "scenes/io/converter.hpp"
#include "scenes/io/input_error.hpp"
#include "scenes/io/limits.hpp"

namespace sat {
namespace {

void check_converted_size(const std::string& text, const std::string& file) {
  if (text.size() > limits::converted_bytes)
    throw InputError(file, "",
                     fmt::format("is not UTF-8, and is larger than the limit of {} MiB for other encodings",
                                 limits::converted_bytes / limits::mebibyte));
}

// How many bytes at the start are valid UTF-8. The library takes a character at a time, which would add a
// sixth to the time that a large scene takes to load, so ASCII is passed over eight bytes at a time.
std::size_t valid_utf8_size(std::string_view bytes) {
  const char* const end = bytes.data() + bytes.size();
  const char* at = bytes.data();
  for (std::uint64_t word = 0; at != end;) {
    if (end - at >= 8) {
      std::memcpy(&word, at, sizeof word);
      if ((word & 0x8080808080808080U) == 0) {
        at += sizeof word;
        continue;
      }
    }
    // A character is at most four bytes, so this takes in the first one whole, unless it is broken.
    const char* const next = utf8::find_invalid(at, at + std::min<std::ptrdiff_t>(end - at, 8));
    if (next == at) break;
    at = next;
  }
  return static_cast<std::size_t>(at - bytes.data());
}

}  // namespace

Encoding Encoding::of(std::string_view start) {
  std::string sample(start.substr(0, bytes_to_detect));
  sample.resize(bytes_to_detect, ' ');
  rapidjson::MemoryStream stream(sample.data(), sample.size());
  switch (rapidjson::AutoUTFInputStream<char32_t, rapidjson::MemoryStream>(stream).GetType()) {
    case rapidjson::kUTF16LE: return {"UTF-16LE", 2};
    case rapidjson::kUTF16BE: return {"UTF-16BE", 2};
    case rapidjson::kUTF32LE: return {"UTF-32LE", 4};
    case rapidjson::kUTF32BE: return {"UTF-32BE", 4};
    case rapidjson::kUTF8: break;
  }
  return {"UTF-8", 1};
}

std::string Encoding::newline() const {
  std::string bytes(unit_bytes_, '\0');
  (std::string_view(name_).ends_with("BE") ? bytes.back() : bytes.front()) = '\n';
  return bytes;
}

std::string Encoding::to_utf8(std::string bytes, const std::string& file) const {
  if (!is_wide() && valid_utf8_size(bytes) == bytes.size()) return bytes;
  std::string text;
  if (is_wide()) {
    Converter(name_, unit_bytes_).append(text, bytes);
    check_converted_size(text, file);
    return text;
  }
  // A byte at a time, since a log or a clipboard may hold both kinds of text.
  Converter windows("WINDOWS-1252", 1);
  for (std::string_view rest = bytes; !rest.empty();) {
    const std::size_t valid = valid_utf8_size(rest);
    text += rest.substr(0, valid);
    windows.append(text, rest.substr(valid, 1));
    check_converted_size(text, file);
    rest.remove_prefix(std::min(valid + 1, rest.size()));
  }
  return text;
}

}  // namespace sat
