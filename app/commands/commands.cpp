#include "app/commands/commands.hpp"

#include <array>

namespace sat::app {

std::span<const Subcommand> subcommands() {
  static constexpr std::array table{
      Subcommand{"adapter", "Print a small program that connects your code to `check`, or the capture header",
                 adapter_command::make},
      Subcommand{"bench", "Compare broad phases and cell sizes on a scene", bench_command::make},
      Subcommand{"check", "Test your own collision function, and name its bugs", check_command::make},
      Subcommand{"convert", "Write any scene or level as a scene file or a figure", convert_command::make},
      Subcommand{"diagnose", "Find and explain wrong contacts in another engine's recording",
                 diagnose_command::make},
      Subcommand{"explain", "Tell, axis by axis, why two bodies collide or do not", explain_command::make},
      Subcommand{"lint", "Find faults in a scene's geometry", lint_command::make},
      Subcommand{"list", "List the built-in scenes, lessons and faults", list_command::make},
      Subcommand{"pair", "Test pairs of shapes, rays and moves: JSON lines in, JSON lines out",
                 pair_command::make},
      Subcommand{"repro", "Export two bodies as a small scene, a pair line or a ready test",
                 repro_command::make},
      Subcommand{"run", "Step a scene with no window", run_command::make},
  };
  return table;
}

}  // namespace sat::app
