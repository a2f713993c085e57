// The files that write a capture from inside a user's game, one for each engine.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace sat {

struct Recorder {
  std::string_view name;  // that `satscope adapter` takes
  std::string_view title;
  std::string_view asset_name;
  std::string_view writer;  // an asset that it shares with others of its language, if any

  // One file, with all that it needs.
  std::string source() const;
};

std::span<const Recorder> recorders();

}  // namespace sat
