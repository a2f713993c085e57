// satscope adapter: prints the glue between a user's code and `check` or `diagnose`.
#include <fmt/core.h>

#include <algorithm>

#include "app/commands/commands.hpp"
#include "assets/assets.hpp"
#include "scenes/builtin/adapters.hpp"
#include "scenes/io/input_error.hpp"
#include "scenes/io/text.hpp"

namespace sat::app::adapter_command {
namespace {

constexpr std::string_view recorder_name = "capture";

class AdapterCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.text("LANGUAGE", language_, choices(), Arguments::Need::required);
  }

  ExitStatus run() override {
    const std::string wanted = lower_case(language_);
    const auto adapter = std::ranges::find_if(adapters(), [&](const Adapter& one) {
      return !wanted.empty() && std::ranges::find(one.names, wanted) != one.names.end();
    });
    if (adapter != adapters().end() || wanted == recorder_name) {
      fmt::print("{}", wanted == recorder_name ? asset("adapters/satscope_capture.h") : adapter->source());
      return ExitStatus::done;
    }
    throw InputError(
        fmt::format("there is no adapter for {}; choose from {}", excerpt(language_), choices()));
  }

 private:
  static std::string choices() {
    std::string list;
    for (const Adapter& adapter : adapters()) list += std::string(adapter.names[0]) + ", ";
    return list + std::string(recorder_name);
  }

  std::string language_;
};

}  // namespace

std::unique_ptr<Command> make() { return std::make_unique<AdapterCommand>(); }

}  // namespace sat::app::adapter_command
