// Delete this file, and register_command's declaration, once window.cpp defines window_command::make.
#include "app/commands/commands.hpp"

namespace sat {
namespace {

std::unique_ptr<Command>& registered_window() {
  static std::unique_ptr<Command> window;
  return window;
}

}  // namespace

bool register_command(const char* /*name*/, const char* /*summary*/, std::unique_ptr<Command> command) {
  registered_window() = std::move(command);
  return true;
}

std::unique_ptr<Command> app::window_command::make() { return std::move(registered_window()); }

}  // namespace sat
