#include "scenes/builtin/adapters.hpp"

#include <algorithm>

#include "assets/assets.hpp"
#include "scenes/io/files.hpp"
#include "scenes/io/text.hpp"

namespace sat {
namespace {

constexpr std::string_view protocol_heading = "\n// The rest speaks";

constexpr std::array adapter_table{
    Adapter{"Python", {"python", "py", "python3"}, "adapter.py", "", "PYTHON SOURCE"},
    Adapter{"JavaScript", {"javascript", "js", "node"}, "adapter.js", "", "node SOURCE"},
    Adapter{"C++", {"cpp", "c++", "cxx"}, "adapter.cpp.in", "c++ SOURCE -o STEM", "STEM"},
    Adapter{"C#", {"csharp", "c#", "cs"}, "adapter.cs", "mcs SOURCE", "mono STEM.exe"},
    Adapter{"Java", {"java"}, "Adapter.java", "", "java SOURCE"},
    Adapter{"Lua", {"lua"}, "adapter.lua", "", "lua SOURCE"},
    Adapter{"GDScript", {"gdscript", "gd", "godot"}, "adapter.gd", "", "godot --headless --script SOURCE"},
};

std::vector<std::string> adapter_command(std::string_view pattern, const std::string& given) {
  const std::string path = given.starts_with('-') ? "./" + given : given;
  const std::string stem = path.substr(0, path.size() - ending_of(path).size());
  std::vector<std::string> words;
  while (!pattern.empty()) {
    std::string word(pattern.substr(0, pattern.find(' ')));
    pattern.remove_prefix(std::min(word.size() + 1, pattern.size()));
    if (word == "SOURCE") {
      word = path;
    } else if (word == "PYTHON") {
      word = python_command;
    } else if (word.starts_with("STEM")) {
      // A bare name would be looked for in the PATH.
      const bool bare_program = words.empty() && folder_of(stem).empty();
      word.replace(0, std::string_view("STEM").size(), bare_program ? "./" + stem : stem);
    }
    words.push_back(std::move(word));
  }
  return words;
}

}  // namespace

std::string_view Adapter::file_name() const { return asset_name.substr(0, asset_name.rfind(".in")); }
std::string_view Adapter::source() const { return asset("adapters/" + std::string(asset_name)); }

std::vector<std::string> Adapter::build_command(const std::string& path) const {
  return adapter_command(build, path);
}

std::vector<std::string> Adapter::run_command(const std::string& path) const {
  return adapter_command(run, path);
}

std::span<const Adapter> adapters() { return adapter_table; }

std::string_view starter_script() {
  const std::string_view whole = asset("adapters/adapter.js");
  const std::size_t start = whole.find("// A point is");
  return whole.substr(start, whole.find(protocol_heading) - start);
}

std::string adapter_around(std::string_view script) {
  const std::string_view whole = asset("adapters/adapter.js");
  return std::string(script) + '\n' + std::string(whole.substr(whole.find(protocol_heading)));
}

}  // namespace sat
