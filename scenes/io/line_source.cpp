#include "scenes/io/line_source.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>
#include <utility>

#include "scenes/io/files.hpp"
#include "scenes/io/input_error.hpp"
#include "scenes/io/limits.hpp"

namespace sat {
namespace {

constexpr std::size_t block_bytes = 65536;

std::FILE* open_stream(const std::string& path) {
  const int descriptor = open_to_read(path);
  return descriptor < 0 ? nullptr : fdopen(descriptor, "rb");
}

bool is_ascii(std::string_view text) {
  unsigned char bits = 0;
  for (const char c : text) bits |= static_cast<unsigned char>(c);
  return bits < 128;
}

}  // namespace

void LineSource::Closer::operator()(std::FILE* file) const {
  if (file != stdin) std::fclose(file);
}

LineSource::LineSource(const std::string& path)
    : name_(display_name(path)), file_(path == "-" ? stdin : open_stream(path)) {
  if (!file_) throw InputError(name_, "", fmt::format("cannot be read: {}", std::strerror(errno)));
}

LineSource::LineSource(std::string_view text, std::string name) : name_(std::move(name)), buffer_(text) {}

std::optional<LineSource::Line> LineSource::next(bool unfinished_too) {
  if (!encoding_) {
    read_more();
    if (buffer_.empty() || (buffer_.size() < Encoding::bytes_to_detect && !unfinished_too))
      return std::nullopt;
    encoding_ = Encoding::of(buffer_);
    newline_ = encoding_->newline();
  }
  const std::size_t unit = newline_.size();
  std::size_t searched = 0;
  do {
    const std::size_t end = find_newline(start_ + searched);
    if (end != std::string::npos) return take(end - start_, unit);
    searched = (buffer_.size() - start_) / unit * unit;
    if (searched > limits::line_bytes) {
      throw InputError(
          name_, fmt::format("line {}", place_.line),
          fmt::format("a line is longer than the limit of {} MiB", limits::line_bytes / limits::mebibyte));
    }
  } while (read_more());
  if (searched == 0 || !unfinished_too) return std::nullopt;
  return take(searched, 0);
}

void LineSource::go_to(Place place) {
  if (!file_ || fseeko(file_.get(), static_cast<off_t>(place.offset), SEEK_SET) != 0)
    throw InputError(name_, "", "cannot be rewound: save it to a file first");
  buffer_.clear();
  start_ = 0;
  place_ = place;
}

bool LineSource::read_more() {
  if (!file_) return false;
  buffer_.erase(0, std::exchange(start_, 0));
  const std::size_t held = buffer_.size();
  buffer_.resize(held + block_bytes);
  std::clearerr(file_.get());  // the end may have moved on
  buffer_.resize(held + std::fread(&buffer_[held], 1, block_bytes, file_.get()));
  if (std::ferror(file_.get()) != 0)
    throw InputError(name_, "", fmt::format("cannot be read: {}", std::strerror(errno)));
  return buffer_.size() > held;
}

std::size_t LineSource::find_newline(std::size_t from) const {
  std::size_t at = buffer_.find(newline_, from);
  // In wide text, the halves of two neighbouring characters may look like a newline.
  while (at != std::string::npos && (at - start_) % newline_.size() != 0) at = buffer_.find(newline_, at + 1);
  return at;
}

LineSource::Line LineSource::take(std::size_t size, std::size_t newline_size) {
  Line line{buffer_.substr(start_, size), place_.line, newline_size > 0};
  start_ += size + newline_size;
  place_ = {place_.offset + size + newline_size, place_.line + 1};
  if (!encoding_->is_wide() && is_ascii(line.text)) return line;
  try {
    line.text = decode_text(line.text, *encoding_, fmt::format("{}: line {}", name_, line.number));
  } catch (const InputError&) {
    if (line.finished) throw;  // otherwise a crash left the debris, and the caller will drop the line
  }
  return line;
}

}  // namespace sat
