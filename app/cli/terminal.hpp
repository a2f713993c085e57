#pragma once

#include <cstdio>
#include <string_view>

namespace sat::app {

// For a report or a message, which may quote a file. Control characters other than line ends and tabs are
// written as JSON would escape them, so that they cannot drive the terminal, and JSON keeps its meaning.
void print_text(std::FILE* stream, std::string_view text);

}  // namespace sat::app
