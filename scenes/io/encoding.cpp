#include "scenes/io/encoding.hpp"

#include <fmt/core.h>
#include <iconv.h>
#include <rapidjson/encodedstream.h>
#include <rapidjson/memorystream.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <cstring>
#include <system_error>

#include "scenes/io/input_error.hpp"
#include "scenes/io/limits.hpp"

namespace sat {
namespace {

// Owns an iconv descriptor.
class Converter {
 public:
  // `unreadable` replaces each unit of `unit_bytes` that is no character.
  Converter(const char* from, const char* to, std::size_t unit_bytes, std::string_view unreadable = "")
      : descriptor_(iconv_open(to, from)), unit_bytes_(unit_bytes), unreadable_(unreadable) {
    if (reinterpret_cast<std::intptr_t>(descriptor_) == -1)
      throw std::system_error(errno, std::generic_category(), fmt::format("converting {} to {}", from, to));
  }
  ~Converter() { iconv_close(descriptor_); }
  Converter(const Converter&) = delete;
  Converter& operator=(const Converter&) = delete;

  // Drops a last unit that is cut short. Errors name `file`.
  void append(std::string& text, std::string_view bytes, const std::string& file) {
    char* in = const_cast<char*>(bytes.data());  // iconv only reads it
    for (std::size_t left = bytes.size(); left >= unit_bytes_;) {
      char* out = block_.data();
      std::size_t room = block_.size();
      const bool stuck = iconv(descriptor_, &in, &left, &out, &room) == SIZE_MAX && errno != E2BIG;
      text.append(block_.data(), block_.size() - room);
      if (stuck && left >= unit_bytes_) {
        text += unreadable_;
        in += unit_bytes_;
        left -= unit_bytes_;
      }
      if (text.size() > limits::converted_bytes)
        throw InputError(
            file, "",
            fmt::format("is not UTF-8, and is larger than the limit of {} MiB for other encodings",
                        limits::converted_bytes / limits::mebibyte));
    }
  }

 private:
  iconv_t descriptor_;
  std::size_t unit_bytes_;
  std::string_view unreadable_;
  std::array<char, 4096> block_{};
};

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
  std::string bytes;
  Converter("UTF-8", name_, 1).append(bytes, "\n", "");
  return bytes;
}

std::string Encoding::to_utf8(std::string bytes, const std::string& file) const {
  if (!is_wide() && valid_utf8_size(bytes) == bytes.size()) return bytes;
  std::string text;
  if (is_wide()) {
    Converter(name_, "UTF-8", unit_bytes_, "\uFFFD").append(text, bytes, file);
    return text;
  }
  // A byte at a time, since a log or a clipboard may hold both kinds of text.
  Converter windows("WINDOWS-1252", "UTF-8", 1, "?");
  for (std::string_view rest = bytes; !rest.empty();) {
    const std::size_t valid = valid_utf8_size(rest);
    text += rest.substr(0, valid);
    windows.append(text, rest.substr(valid, 1), file);
    rest.remove_prefix(std::min(valid + 1, rest.size()));
  }
  return text;
}

}  // namespace sat
