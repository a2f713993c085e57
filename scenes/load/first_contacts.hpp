#pragma once

#include "core/broad/pair_list.hpp"
#include "core/dynamics/world.hpp"
#include "scenes/io/files.hpp"
#include "scenes/io/input_error.hpp"

namespace sat {

// Detects in a world that was just read from `source`, so that too many pairs are that file's error.
inline void detect_first_contacts(World& world, const std::string& source) {
  try {
    world.detect();
  } catch (const TooManyPairs& error) {
    throw InputError(display_name(source), "", error.what());
  }
}

}  // namespace sat
