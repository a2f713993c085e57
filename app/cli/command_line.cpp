// All the code that needs CLI11, which is slow to compile: Arguments, and run_command_line.
#include "app/cli/command_line.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <map>
#include "app/cli/terminal.hpp"
#include "app/platform/interrupt.hpp"
#include "app/platform/process.hpp"
#include "core/support/from_chars.hpp"

namespace sat::app {
namespace {

// from_chars, because CLI11 would read "010" as octal, accept NaN and follow the locale.
template <class T>
CLI::Option* add_ranged(CLI::App& app, const std::string& name, std::optional<T>& value,
                        Arguments::Range<T> range, const std::string& help) {
  const auto accept = [&value, name, range](const std::string& word) {
    T parsed{};
    const auto [end, error] = from_chars(word.data(), word.data() + word.size(), parsed);
    if (error != std::errc{} || end != word.data() + word.size() ||
        !(parsed >= range.low && parsed <= range.high))
      throw CLI::ValidationError(
          name, fmt::format("expected a {} from {} to {}, but got \"{}\"",
                            std::is_integral_v<T> ? "whole number" : "number", range.low, range.high, word));
    value = parsed;
  };
  return app.add_option_function<std::string>(name, accept, help)
      ->type_name(std::is_integral_v<T> ? "N" : "X");
}

}  // namespace

void Arguments::flag(const std::string& name, bool& value, const std::string& help) {
  app_.add_flag(name, value, help);
}

void Arguments::text(const std::string& name, std::string& value, const std::string& help, Need need) {
  app_.add_option(name, value, help)->required(need == Need::required);
}

void Arguments::texts(const std::string& name, std::vector<std::string>& values, const std::string& help,
                      Need need) {
  CLI::Option* option = app_.add_option(name, values, help)->required(need == Need::required);
  if (name.starts_with('-')) option->allow_extra_args(false);
}

void Arguments::number(const std::string& name, std::optional<double>& value, Range<double> range,
                       const std::string& help) {
  add_ranged(app_, name, value, range, help);
}

void Arguments::integer(const std::string& name, std::optional<std::int64_t>& value,
                        Range<std::int64_t> range, const std::string& help, Need need) {
  add_ranged(app_, name, value, range, help)->required(need == Need::required);
}

void Arguments::integers(const std::string& name, std::vector<std::int64_t>& values, int count,
                         const std::string& help) {
  app_.add_option(name, values, help)->expected(count)->allow_extra_args(false)->type_name("N");
}

void Arguments::one_of(const std::string& name, const std::vector<std::string>& words,
                       const std::string& help, const std::function<void(const std::string&)>& accept) {
  CLI::Validator member = CLI::IsMember(words);
  if (words.size() > 8) member.description("");  // too long a list for --help; an error still shows it
  app_.add_option_function<std::string>(name, accept, help)->check(member)->type_name("NAME");
}

namespace {

ExitStatus parse_and_run(const std::vector<std::string>& words, MakeCommand make_default,
                         std::span<const Subcommand> subcommands) {
  CLI::App parser(
      "satscope: a 2D collision sandbox and visual debugger. With no subcommand it opens the window.",
      "satscope");
  parser.set_version_flag("--version", "satscope " SATSCOPE_VERSION);
  parser.require_subcommand(0, 1);
  const std::unique_ptr<Command> default_command = make_default();
  Arguments default_arguments(parser);
  default_command->declare(default_arguments);
  std::map<std::string, std::unique_ptr<Command>> commands;
  for (const Subcommand& subcommand : subcommands) {
    Arguments arguments(*parser.add_subcommand(subcommand.name, subcommand.summary));
    (commands[subcommand.name] = subcommand.make())->declare(arguments);
  }
  try {
    parser.parse(std::vector<std::string>(words.rbegin(), words.rend() - 1));  // as CLI11 wants them
  } catch (const CLI::ParseError& error) {
    return parser.exit(error) == 0 ? ExitStatus::done : ExitStatus::bad_input;
  }

  const std::vector<CLI::App*> chosen = parser.get_subcommands();
  if (chosen.empty()) return default_command->run();
  // What stands before the subcommand went to the window, and would be ignored in silence.
  for (const CLI::Option* option : parser.get_options())
    if (option->count() > 0)
      throw std::invalid_argument(fmt::format("put the subcommand \"{}\" first, before {}",
                                              chosen[0]->get_name(), option->get_name()));
  tidy_up_on_signals();
  return commands.at(chosen[0]->get_name())->run();
}

}  // namespace

ExitStatus run_command_line(const std::vector<std::string>& words, MakeCommand make_default,
                            std::span<const Subcommand> subcommands) {
  try {
    const ExitStatus status = parse_and_run(words, make_default, subcommands);
    if (std::fflush(stdout) != 0) throw std::system_error(errno, std::generic_category(), "standard output");
    return status;
  } catch (const std::bad_alloc&) {
    fmt::print(stderr, "satscope: error: out of memory\n");
  } catch (const std::exception& error) {
    if (interrupted()) return ExitStatus::interrupted;  // which has cut a read short
    print_text(stderr, fmt::format("satscope: error: {}\n", error.what()));
    show_last_words(error.what());
  }
  return ExitStatus::bad_input;
}

}  // namespace sat::app
