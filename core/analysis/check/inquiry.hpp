// The working state of check_program.
#pragma once

#include "core/analysis/check/check.hpp"
#include "core/analysis/check/suspects.hpp"
#include "core/analysis/check/variations.hpp"

namespace sat {

class Inquiry {
 public:
  using Progress = FunctionRef<void(double)>;

  Inquiry(Examinee& examinee, const CheckOptions& options, Progress progress)
      : interview_(examinee), options_(options), progress_(progress) {}

  CheckReport run();

 private:
  struct Case : CheckExample {
    Suspects::Blame blame;
    const Variation* cure = nullptr;
    bool flipped = false;  // wrong until its normal was turned round
    bool excused = false;  // rounding, beyond the range

    bool replied() const { return reply.kind == Reply::Kind::answer || reply.failed(); }
    bool open() const { return trouble != Trouble::none && !blame.complete && cure == nullptr && !excused; }
  };

  // In check.cpp.
  void ask_everything();
  void find_suspects();
  std::optional<CheckFinding> undo_flipped_normals();
  Case examine(const Question& question, const Reply& reply) const;
  bool is_beyond_range(const Question& question) const;
  void excuse_distant_rounding();
  void ask_again(const Variation& variation);
  std::vector<Case*> cured_among(std::span<Case* const> cases, const std::vector<Question>& varied);

  // In findings.cpp.
  std::vector<CheckFinding> gather_findings(const std::optional<CheckFinding>& flipped);
  CheckFinding finding_from(std::optional<Fault> fault, std::vector<Case*> cases);
  std::string_view clue_for(std::span<Case* const> cases);
  Case shrunk(Case example, std::optional<Fault> fault);
  bool shows_the_same(Case& simpler, const Case& example, std::optional<Fault> fault);

  Interview interview_;
  const CheckOptions& options_;
  Progress progress_;
  std::vector<Case> cases_;
  std::optional<Suspects> suspects_;
  std::set<ShapeKinds> reversed_;
  CheckReport report_;
};

}  // namespace sat
