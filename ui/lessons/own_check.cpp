#include "ui/lessons/own_check.hpp"

#include "assets/assets.hpp"
#include "scenes/io/text.hpp"

namespace sat::ui::lessons {

std::vector<std::string> command_words(std::string_view line) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (const char c : line) {
    if (quote == 0 && is_blank(c)) {
      in_word = false;
      continue;
    }
    if (!in_word) words.emplace_back();
    in_word = true;
    if (c == quote)
      quote = 0;
    else if (quote == 0 && (c == '"' || c == '\''))
      quote = c;
    else
      words.back() += c;
  }
  return words;
}

std::string_view model_solution() { return asset("solutions/sat.py"); }

std::vector<std::string> model_solution_command() { return {"python3", "-c", std::string(model_solution())}; }

void OwnCheck::start(std::vector<std::string> command) {
  reset();
  pending_.emplace(jobs_, [runner = runner_, words = std::move(command)](const JobContext& job) {
    try {
      return runner(words, job);
    } catch (const std::exception& error) {
      return CheckVerdict{false, {error.what()}};
    }
  });
}

void OwnCheck::reset() {
  pending_.reset();
  verdict_.reset();
}

void OwnCheck::poll() {
  if (std::optional<CheckVerdict> verdict = take_finished(pending_)) verdict_ = std::move(verdict);
}

}  // namespace sat::ui::lessons
