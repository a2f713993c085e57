#include "ui/lessons/own_check.hpp"

#include "assets/assets.hpp"
#include "scenes/io/text.hpp"

namespace sat {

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
  cancel_ = std::make_shared<std::atomic<bool>>(false);
  pending_ = std::async(std::launch::async, [runner = runner_, cancel = cancel_, words = std::move(command)] {
    try {
      return runner(words, *cancel);
    } catch (const std::exception& error) {
      return CheckVerdict{false, {error.what()}};
    }
  });
}

void OwnCheck::reset() {
  if (running()) {
    *cancel_ = true;
    cancelled_.push_back(std::move(pending_));
  }
  verdict_.reset();
}

void OwnCheck::poll() {
  if (running() && pending_.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
    verdict_ = pending_.get();
}

}  // namespace sat
