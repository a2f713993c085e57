// Draws questions, and learns which the program skips, so that few are wasted.
#pragma once

#include <map>
#include <vector>

#include "core/analysis/check/questions.hpp"
#include "core/analysis/naming/routine.hpp"
#include "core/support/random.hpp"

namespace sat::check {

naming::Routine routine_of(const Question& question);

// Near the origin every number is exact in a 32-bit float.
class QuestionSource {
 public:
  explicit QuestionSource(const QuestionOptions& options);

  // None if the options leave no question of that form.
  std::vector<Question> draw(QueryForm form, std::size_t count);
  // A fresh one with the same shapes and family.
  Question another_like(const Question& question);
  void hear(const Question& question, bool skipped);

 private:
  struct Topic {
    naming::Routine routine;
    bool endless = false;
    std::optional<Family> family;  // none for them all
    auto operator<=>(const Topic&) const = default;
  };
  struct Record {
    int skips = 0;
    bool answered = false;
  };

  void add_topics(naming::Routine routine);
  double willingness(const Topic& topic) const;
  Question make(const Topic& topic);

  const QuestionOptions& options_;
  Random random_;
  std::vector<std::pair<Topic, double>> weights_;
  std::map<Topic, Record> records_;
};

}  // namespace sat::check
