#pragma once

#include <cstdint>
#include <string>

#include "core/dynamics/settings.hpp"

namespace sat {

struct SettingChange {
  std::uint64_t frame = 0;
  Settings before;
  Settings after;
};

// "Iterations 1 → 8, Sleep on → off". Empty if they are the same.
std::string describe_difference(const Settings& before, const Settings& after);

}  // namespace sat
