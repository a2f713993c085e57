#include "ui/checking/check_request.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scenes/io/files.hpp"
#include "ui/checking/command_words.hpp"

namespace sat::ui::checking {
namespace {

template <class Enum>
std::string with_commas_between(const std::set<Enum>& values) {
  std::string list;
  for (const Enum value : values) list += fmt::format("{}{}", list.empty() ? "" : ",", name_of(value));
  return list;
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

std::vector<std::string> check_flags(const Request& request) {
  const check::QuestionOptions& questions = request.options.questions;
  std::vector<std::string> words;
  const auto add = [&](const char* flag, const auto& value) {
    words.insert(words.end(), {flag, fmt::format("{}", value)});
  };
  if (questions.forms != check::QuestionOptions{}.forms) add("--ask", with_commas_between(questions.forms));
  if (!questions.shapes.empty()) add("--shapes", with_commas_between(questions.shapes));
  if (!questions.concave) words.emplace_back("--convex-only");
  if (request.normal_from_b) add("--normal", "b_to_a");
  if (const double margin = request.options.tolerance.margin; margin != 0) add("--margin", margin);
  for (const Fault fault : request.options.ignored) add("--ignore", name_of(fault));
  if (request.timeout_seconds != usual_timeout_seconds) add("--timeout", request.timeout_seconds);
  return words;
}

std::string as_command_line(const Request& request) {
  std::string line = request.build.empty() ? "" : quoted_words(request.build) + " && ";
  line += "satscope check";
  for (const std::string& word : check_flags(request)) line += ' ' + word;
  return line + " -- " + quoted_words(request.command);
}

}  // namespace sat::ui::checking
