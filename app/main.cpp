#include "app/commands/commands.hpp"
#include "app/platform/process.hpp"

int main(int argc, char** argv) {
  using namespace sat::app;
  return static_cast<int>(run_command_line(begin_process(argc, argv), window_command::make, subcommands()));
}
