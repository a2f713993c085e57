// Tells a file's format from its start.
#pragma once

#include <cstdint>
#include <string_view>

namespace sat {

struct ForeignFormat;
struct Importer;

// A link counts as built in, since no file stands behind it.
enum class SourceKind : std::uint8_t { builtin, scene, level, pasted, pairs, capture, lesson };

struct SourceFormat {
  SourceKind kind = SourceKind::scene;
  const Importer* importer = nullptr;      // of a level that is read
  const ForeignFormat* foreign = nullptr;  // of one that is not
};

// For UTF-8 text, or the start of it. The ending of `file` decides where the content does not. Broken
// files are recognised too: a scene with a syntax error must never have its numbers read as pasted text.
SourceFormat format_of_text(std::string_view text, std::string_view file = "");

inline SourceKind kind_of_text(std::string_view text, std::string_view file = "") {
  return format_of_text(text, file).kind;
}

}  // namespace sat
