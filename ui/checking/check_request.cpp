#include "ui/checking/check_request.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scenes/io/files.hpp"
#include "ui/checking/command_words.hpp"

namespace sat::ui::checking {
namespace {

template <class Enum>
std::string list_flag(std::string_view flag, const std::set<Enum>& values) {
  std::string list;
  for (const Enum value : values) list += fmt::format("{}{}", list.empty() ? "" : ",", name_of(value));
  return fmt::format(" {} {}", flag, list);
}

}  // namespace

std::vector<std::string> files_named_by(const Request& request) {
  const auto plain_files = [](std::vector<std::string> words) {
    std::erase_if(words, [](const std::string& word) { return !is_plain_file(word); });
    return words;
  };
  std::vector<std::string> sources = plain_files(request.build);
  std::erase_if(sources, [&](const std::string& source) {
    return std::ranges::any_of(
        request.command, [&](const std::string& word) { return word == source || word == "./" + source; });
  });
  return sources.empty() ? plain_files(request.command) : sources;
}

std::string as_command_line(const Request& request) {
  const check::QuestionOptions& questions = request.options.questions;
  std::string line = request.build.empty() ? "" : quoted_words(request.build) + " && ";
  line += "satscope check";
  if (questions.forms != check::QuestionOptions{}.forms) line += list_flag("--ask", questions.forms);
  if (!questions.shapes.empty()) line += list_flag("--shapes", questions.shapes);
  if (!questions.concave) line += " --convex-only";
  if (request.normal_from_b) line += " --normal b_to_a";
  if (const double margin = request.options.tolerance.margin; margin != 0)
    line += fmt::format(" --margin {}", margin);
  for (const Fault fault : request.options.ignored) line += fmt::format(" --ignore {}", name_of(fault));
  if (request.timeout_seconds != usual_timeout_seconds)
    line += fmt::format(" --timeout {}", request.timeout_seconds);
  return line + " -- " + quoted_words(request.command);
}

}  // namespace sat::ui::checking
