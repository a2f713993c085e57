// What a command is: it declares its arguments, and then runs. app/commands/commands.cpp lists them.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/support/names.hpp"

namespace CLI {
class App;
}

namespace sat::app {

enum class ExitStatus : std::uint8_t { done = 0, found_problem = 1, bad_input = 2, interrupted = 130 };

// Declares a command's arguments. Keeps CLI11, which is slow to compile, in one source file.
// A name without dashes is positional. Values are left as they are unless the user gives them.
class Arguments {
 public:
  enum class Need : std::uint8_t { optional, required };
  template <class T>
  struct Range {
    T low;
    T high;
  };

  explicit Arguments(CLI::App& app) : app_(app) {}

  void flag(const std::string& name, bool& value, const std::string& help);
  void text(const std::string& name, std::string& value, const std::string& help, Need need = Need::optional);
  // A positional takes all that is left; a named option takes one value each time it is given.
  void texts(const std::string& name, std::vector<std::string>& values, const std::string& help,
             Need need = Need::optional);
  void number(const std::string& name, std::optional<double>& value, Range<double> range,
              const std::string& help);
  void integer(const std::string& name, std::optional<std::int64_t>& value, Range<std::int64_t> range,
               const std::string& help, Need need = Need::optional);
  // Exactly `count` values, as in --pair I J.
  void integers(const std::string& name, std::vector<std::int64_t>& values, int count,
                const std::string& help);

  template <class Enum>
  void choice(const std::string& name, std::optional<Enum>& value, const std::string& help) {
    const auto names = names_of(Enum{});
    one_of(name, {names.begin(), names.end()}, help,
           [&value](const std::string& word) { value = from_name<Enum>(word); });
  }

 private:
  void one_of(const std::string& name, const std::vector<std::string>& words, const std::string& help,
              const std::function<void(const std::string&)>& accept);

  CLI::App& app_;
};

class Command {
 public:
  virtual ~Command() = default;
  virtual void declare(Arguments& arguments) = 0;
  // May throw: the message goes to standard error, and the exit status is 2.
  virtual ExitStatus run() = 0;
};

}  // namespace sat::app
