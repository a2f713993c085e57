// A locale with a decimal comma, made on the spot since a machine may have none installed.
#pragma once

#include <fmt/format.h>

#include "tests/support/process.hpp"

namespace sat::test {

// The command, changed to run in that locale and no other environment. The locale is kept in `folder`.
inline std::vector<std::string> in_comma_locale(const TempDir& folder, std::vector<std::string> command) {
  const std::string source = folder.write(
      "comma.def", "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n");
  std::string characters = "<code_set_name> ANSI_X3.4-1968\n<escape_char> /\nCHARMAP\n";
  for (int c = 0; c < 128; ++c) characters += fmt::format("<U{0:04X}> /x{0:02x}\n", c);
  run_program({"localedef", "-c", "-f", folder.write("ascii.map", characters + "END CHARMAP\n"), "-i", source,
               folder.path("comma")});
  command.insert(command.begin(), {"env", "-i", "LOCPATH=" + folder.path(), "LC_NUMERIC=comma"});
  return command;
}

}  // namespace sat::test
