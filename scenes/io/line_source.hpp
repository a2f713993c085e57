// The lines of a file that may be huge, and may still be growing.
#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "scenes/io/text.hpp"

namespace sat {

class LineSource {
 public:
  struct Place {
    std::uint64_t offset = 0;  // in bytes
    std::size_t line = 1;
  };

  struct Line {
    std::string text;  // in UTF-8, whatever the file's encoding
    std::size_t number = 0;
    bool finished = false;  // by a newline
  };

  // "-" is standard input. Throws InputError.
  explicit LineSource(const std::string& path);
  LineSource(std::string_view text, std::string name);

  // None at the end. A last line with no newline is given only on request, and otherwise waited for.
  std::optional<Line> next(bool unfinished_too);

  const std::string& name() const { return name_; }
  Place place() const { return place_; }
  void go_to(Place place);  // in a plain file

 private:
  struct Closer {
    void operator()(std::FILE* file) const;
  };

  bool read_more();
  std::size_t find_newline(std::size_t from) const;
  Line take(std::size_t size, std::size_t newline_size);

  std::string name_;
  std::unique_ptr<std::FILE, Closer> file_;
  std::string buffer_;
  std::size_t start_ = 0;  // of the next line in buffer_
  Place place_;
  std::optional<Encoding> encoding_;  // known once the first bytes have come
  std::string newline_;               // in that encoding
};

}  // namespace sat
