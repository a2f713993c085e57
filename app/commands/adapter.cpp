// satscope adapter: prints the glue between a user's code and `check` or `diagnose`.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "app/commands/commands.hpp"
#include "scenes/builtin/adapters.hpp"
#include "scenes/builtin/recorders.hpp"
#include "scenes/io/input_error.hpp"
#include "scenes/io/text.hpp"

namespace sat::app::adapter_command {
namespace {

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
    const auto recorder = std::ranges::find(recorders(), wanted, &Recorder::name);
    if (adapter != adapters().end() || recorder != recorders().end()) {
      fmt::print("{}", recorder != recorders().end() ? recorder->source() : adapter->source());
      return ExitStatus::done;
    }
    throw InputError(
        fmt::format("there is no adapter for {}; choose from {}", excerpt(language_), choices()));
  }

 private:
  static std::string choices() {
    return fmt::format(
        "{} (for check), or {} (to record a game)",
        fmt::join(adapters() | std::views::transform([](const Adapter& one) { return one.names[0]; }), ", "),
        fmt::join(recorders() | std::views::transform(&Recorder::name), ", "));
  }

  std::string language_;
};

}  // namespace

std::unique_ptr<Command> make() { return std::make_unique<AdapterCommand>(); }

}  // namespace sat::app::adapter_command
