// The working state of one check.
#pragma once

#include <deque>

#include "core/analysis/check/check.hpp"
#include "core/analysis/check/question_source.hpp"
#include "core/analysis/naming/explanation.hpp"

namespace sat::check {

// None if the question has nothing of the kind to change.
std::optional<Question> retested(Question question, const faults::Retest& retest);

class Run {
 public:
  using Progress = FunctionRef<void(double)>;

  Run(ProgramUnderTest& program, const Options& options, Progress progress)
      : runner_(program), source_(options.questions), options_(options), progress_(progress) {}

  Report run();

 private:
  struct Case {
    Question question;
    Reply reply;
    Observation seen;  // without an answer, it has no mistake
    Trouble trouble = Trouble::none;
    naming::Explanation::Blame blame;
    const faults::FaultRetest* cure = nullptr;  // under which its answer came right
    bool flipped = false;                       // wrong until its normal was turned round
    bool excused = false;                       // by an innocent reading, or as rounding beyond the range

    bool answered() const { return reply.kind == Reply::Kind::answer; }
    bool replied() const { return answered() || reply.failed(); }
    bool open() const { return trouble != Trouble::none && !blame.complete && cure == nullptr && !excused; }
  };
  using Cases = std::vector<Case*>;

  // In check_run.cpp.
  void ask_first_round();
  void ask(const std::vector<Question>& questions, double from, double to);
  Case examine(const Question& question, const Reply& reply) const;
  void examine_all(std::size_t from);
  std::vector<const Observation*> observations(FunctionRef<bool(const Case&)> wanted) const;
  void explain();
  std::optional<Finding> undo_flipped_normals();
  void ask_second_round();
  void ask_further_off();
  void acquit();
  void tally();

  // In retests.cpp.
  bool is_beyond_range(const Question& question) const;
  Cases cured_among(std::span<Case* const> cases, const std::vector<Question>& varied);
  void excuse_distant_rounding();
  bool errs_mostly_with_trait(const Cases& open, const faults::FaultRetest& cure) const;
  void retest(const faults::FaultRetest& cure);
  std::string_view clue_for(std::span<Case* const> cases);

  // In findings.cpp.
  std::vector<Finding> gather_findings();
  Finding finding_from(naming::Cause cause, const Cases& cases);
  std::string pattern_in(const Cases& cases);
  Case shrunk(Case example);
  bool shows_the_same(Case& simpler, const Case& example);

  QueryRunner runner_;
  QuestionSource source_;
  const Options& options_;
  Progress progress_;
  std::deque<Case> cases_;  // the explanation points into it
  std::size_t first_round_ = 0;
  std::map<ShapeClass, InsideRule> inside_rules_;
  std::set<naming::Routine> reversed_;
  std::unique_ptr<naming::Explanation> explanation_;
  std::map<const faults::FaultRetest*, std::size_t> uncured_;
  Report report_;
};

}  // namespace sat::check
