// The program's commands. Each has a file in this folder, a namespace here, and a row in commands.cpp.
#pragma once

#include "app/cli/command_line.hpp"

namespace sat::app {

// In the order of --help.
std::span<const Subcommand> subcommands();

// clang-format off
namespace adapter_command { std::unique_ptr<Command> make(); }
namespace bench_command { std::unique_ptr<Command> make(); }
namespace check_command { std::unique_ptr<Command> make(); }
namespace convert_command { std::unique_ptr<Command> make(); }
namespace diagnose_command { std::unique_ptr<Command> make(); }
namespace explain_command { std::unique_ptr<Command> make(); }
namespace lint_command { std::unique_ptr<Command> make(); }
namespace list_command { std::unique_ptr<Command> make(); }
namespace pair_command { std::unique_ptr<Command> make(); }
namespace repro_command { std::unique_ptr<Command> make(); }
namespace run_command { std::unique_ptr<Command> make(); }
namespace window_command { std::unique_ptr<Command> make(); }  // runs when no subcommand is named
// clang-format on

}  // namespace sat::app
