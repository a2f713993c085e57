// Parses the command line, runs the command that it names, and turns errors into exit statuses.
#pragma once

#include <span>

#include "app/cli/command.hpp"

namespace sat::app {

using MakeCommand = std::unique_ptr<Command> (*)();

struct Subcommand {
  const char* name;
  const char* summary;  // for --help
  MakeCommand make;
};

// `make_default` is for a command line that names no subcommand.
ExitStatus run_command_line(const std::vector<std::string>& words, MakeCommand make_default,
                            std::span<const Subcommand> subcommands);

}  // namespace sat::app
