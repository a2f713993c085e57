#include "app/commands/commands.hpp"

int main(int argc, char** argv) {
  using namespace sat::app;
  return static_cast<int>(run_command_line(argc, argv, window_command::make, subcommands()));
}
