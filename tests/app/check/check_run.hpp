#pragma once

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "tests/support/process.hpp"

namespace sat::test {

inline std::vector<std::string> words_of(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

inline std::string check_program_path(const std::string& name) {
  return source_path("tests/app/check/programs/" + name);
}

inline std::vector<std::string> python_program(const std::string& name, const std::string& arguments) {
  std::vector<std::string> command{"python3", "-S", check_program_path(name)};
  for (const std::string& word : words_of(arguments)) command.push_back(word);
  return command;
}

struct CheckRun {
  Outcome outcome;
  nlohmann::json report;

  CheckRun(const std::string& flags, const std::vector<std::string>& command) {
    std::vector<std::string> arguments = words_of("check --json " + flags + " --");
    arguments.insert(arguments.end(), command.begin(), command.end());
    outcome = run_satscope(arguments);
    report = nlohmann::json::parse(outcome.out, nullptr, false);
  }

  // The faults in order, with "?" and its kind for what is unexplained.
  std::vector<std::string> names() const {
    std::vector<std::string> found;
    for (const auto& finding : report.at("findings"))
      found.push_back(finding["fault"].is_null() ? "?" + finding["kind"].get<std::string>()
                                                 : finding["fault"].get<std::string>());
    return found;
  }

  bool says(const std::string& words) const { return outcome.out.find(words) != std::string::npos; }
};

}  // namespace sat::test
