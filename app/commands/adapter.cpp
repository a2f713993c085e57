// satscope adapter: prints the glue between a user's code and `check` or `diagnose`.
#include <fmt/core.h>

#include <algorithm>

#include "app/commands/commands.hpp"
#include "assets/assets.hpp"
#include "scenes/io/input_error.hpp"
#include "scenes/io/text.hpp"

namespace sat::app::adapter_command {
namespace {

struct AdapterFile {
  std::array<std::string_view, 3> names;
  std::string_view file;
};

constexpr std::array adapter_files{
    AdapterFile{{"cpp", "c++", "cxx"}, "adapter.cpp.in"},
    AdapterFile{{"python", "py", "python3"}, "adapter.py"},
    AdapterFile{{"javascript", "js", "node"}, "adapter.js"},
    AdapterFile{{"csharp", "c#", "cs"}, "adapter.cs"},
    AdapterFile{{"java"}, "Adapter.java"},
    AdapterFile{{"lua"}, "adapter.lua"},
    AdapterFile{{"gdscript", "gd", "godot"}, "adapter.gd"},
    AdapterFile{{"capture"}, "satscope_capture.h"},
};

class AdapterCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.text("LANGUAGE", language_, choices(), Arguments::Need::required);
  }

  ExitStatus run() override {
    const std::string wanted = lower_case(language_);
    for (const AdapterFile& adapter : adapter_files) {
      if (wanted.empty() ||
          std::find(adapter.names.begin(), adapter.names.end(), wanted) == adapter.names.end())
        continue;
      fmt::print("{}", asset("adapters/" + std::string(adapter.file)));
      return ExitStatus::done;
    }
    throw InputError(
        fmt::format("there is no adapter for {}; choose from {}", excerpt(language_), choices()));
  }

 private:
  static std::string choices() {
    std::string list;
    for (const AdapterFile& adapter : adapter_files)
      list += (list.empty() ? "" : ", ") + std::string(adapter.names[0]);
    return list;
  }

  std::string language_;
};

}  // namespace

std::unique_ptr<Command> make() { return std::make_unique<AdapterCommand>(); }

}  // namespace sat::app::adapter_command
