#include "app/cli/command.hpp"

int main(int argc, char** argv) { return static_cast<int>(sat::run_command_line(argc, argv)); }
