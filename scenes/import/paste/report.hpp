#pragma once

#include <cstddef>
#include <string>

#include "scenes/io/input_error.hpp"
#include "scenes/io/warning_log.hpp"

namespace sat::paste {

// What the reader has to say about the text.
class Report {
 public:
  Report(const std::string& file, Warnings& warnings) : file_(file), log_(warnings) {}

  [[noreturn]] void refuse(std::size_t line, const std::string& cause) const {
    throw InputError(file_, place(line), cause);
  }
  // How something was read.
  void note(std::size_t line, const std::string& cause) { log_.add(file_, place(line), cause); }
  // Something that might have been a shape is not one.
  void leave_out(std::size_t line, const std::string& cause) {
    if (first_cause_.empty()) {
      first_line_ = line;
      first_cause_ = cause;
    }
    note(line, "left out: " + cause);
  }
  [[noreturn]] void refuse_as_empty() const {
    refuse(first_line_,
           "no shape was found: " + (first_cause_.empty()
                                         ? "expected a list of points, such as (0, 0), (4, 0), (0, 3)"
                                         : first_cause_));
  }

 private:
  static std::string place(std::size_t line) { return line == 0 ? "" : "line " + std::to_string(line); }

  std::string file_;
  WarningLog log_;
  std::size_t first_line_ = 0;
  std::string first_cause_;
};

}  // namespace sat::paste
