#include "scenes/load/overwriting.hpp"

#include <optional>

#include "scenes/io/files.hpp"
#include "scenes/io/input_error.hpp"
#include "scenes/io/paths.hpp"
#include "scenes/io/text.hpp"
#include "scenes/load/load.hpp"

namespace sat {
namespace {

// None for a file that is not there, or is no text, such as an earlier figure.
std::optional<SourceKind> kind_of_existing(const std::string& path) {
  if (path == "-" || !is_plain_file(path)) return std::nullopt;
  try {
    return kind_of_source(path);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

bool has_comments(const std::string& path) try {
  if (kind_of_existing(path) != SourceKind::scene) return false;
  std::string bytes = read_file(path);
  if (bytes.find('/') == std::string::npos) return false;
  const std::string text = decode_text(std::move(bytes), path);
  // Outside a string, JSON has no other use for a slash.
  bool in_string = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '/' && !in_string) return true;
    if (text[at] == '"') in_string = !in_string;
    if (text[at] == '\\') ++at;
  }
  return false;
} catch (const InputError&) {
  return false;  // what cannot be read has none that anyone would miss
}

void refuse_to_destroy(const std::string& output, Written written, const std::string& input) {
  const std::optional<SourceKind> kind = kind_of_existing(output);
  if (kind == SourceKind::level)
    throw InputError(output, "", "is a level, which satscope only reads. Name another file to write");
  std::error_code either_is_missing;
  if (kind && (kind != SourceKind::scene || written != Written::scene) &&
      std::filesystem::equivalent(as_path(output), as_path(input), either_is_missing))
    throw InputError(output, "", "is the file that is being read, and would be lost. Name another to write");
}

}  // namespace sat
