// Between a typed line and a program's arguments.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sat::ui::checking {

// Quotes keep spaces in, and nothing else is special: there is no shell.
std::vector<std::string> command_words(std::string_view line);

// A line that both command_words and a shell read as these words.
std::string quoted_words(const std::vector<std::string>& words);

}  // namespace sat::ui::checking
