#pragma once

#include <stdexcept>
#include <string>

namespace sat {

// Bad input or usage: exit status 2, or a message in the window.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;

  // `place` is such as "line 3, column 7" or "bodies[2].shapes[0].radius", and may be empty.
  InputError(const std::string& file, const std::string& place, const std::string& cause)
      : std::runtime_error(file + ": " + (place.empty() ? "" : place + ": ") + cause) {}
};

}  // namespace sat
