// The glue between a user's code and `check`, in each language, and how to run it.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sat {

#ifdef _WIN32
inline constexpr const char* python_command = "python";  // there, python3 only offers to install it
#else
inline constexpr const char* python_command = "python3";
#endif

struct Adapter {
  std::string_view title;
  std::array<std::string_view, 3> names;  // that `satscope adapter` takes; the first is the usual one
  std::string_view asset_name;
  // Words, in which SOURCE stands for the file's path and STEM for that without its ending.
  std::string_view build;
  std::string_view run;

  std::string_view file_name() const;
  std::string_view source() const;
  // For a copy saved at `path`. The first is empty for a language that needs no build.
  std::vector<std::string> build_command(const std::string& path) const;
  std::vector<std::string> run_command(const std::string& path) const;
};

std::span<const Adapter> adapters();

// The part of the JavaScript adapter that the user writes; and the whole, with `script` as that part. The
// script's lines keep their numbers.
std::string_view starter_script();
std::string adapter_around(std::string_view script);

}  // namespace sat
