// The working state of one check.
#pragma once

#include "core/analysis/check/attribution.hpp"
#include "core/analysis/check/check.hpp"

namespace sat::check {

// None if the pair has nothing of the kind to change.
std::optional<Question> retested(Question question, const faults::Retest& retest);

class Run {
 public:
  using Progress = FunctionRef<void(double)>;

  Run(ProgramUnderTest& program, const Options& options, Progress progress)
      : runner_(program), options_(options), progress_(progress) {}

  Report run();

 private:
  struct Case : Example {
    Attribution::Blame blame;
    const faults::FaultRetest* cure = nullptr;  // under which its answer came right
    bool flipped = false;                       // wrong until its normal was turned round
    bool excused = false;                       // rounding, beyond the range

    bool replied() const { return reply.kind == Reply::Kind::answer || reply.failed(); }
    bool open() const { return trouble != Trouble::none && !blame.complete && cure == nullptr && !excused; }
  };

  // In check_run.cpp.
  void ask_everything();
  void attribute_faults();
  std::optional<Finding> undo_flipped_normals();
  Case examine(const Question& question, const Reply& reply) const;
  bool is_beyond_range(const Question& question) const;
  void excuse_distant_rounding();
  void ask_again(const faults::FaultRetest& cure);
  std::vector<Case*> cured_among(std::span<Case* const> cases, const std::vector<Question>& varied);

  // In findings.cpp.
  std::vector<Finding> gather_findings(const std::optional<Finding>& flipped);
  Finding finding_from(std::optional<Fault> fault, std::vector<Case*> cases);
  std::string_view clue_for(std::span<Case* const> cases);
  Case shrunk(Case example, std::optional<Fault> fault);
  bool shows_the_same(Case& simpler, const Case& example, std::optional<Fault> fault);

  QueryRunner runner_;
  const Options& options_;
  Progress progress_;
  std::vector<Case> cases_;
  std::optional<Attribution> attribution_;
  std::set<ShapeKinds> reversed_;
  Report report_;
};

}  // namespace sat::check
