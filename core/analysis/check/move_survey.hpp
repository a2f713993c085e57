// Asks a program about moves: first to learn what it takes and how it rests, and then to test it.
#pragma once

#include <deque>

#include "core/analysis/check/check.hpp"
#include "core/analysis/moves/models.hpp"
#include "core/analysis/moves/room_maker.hpp"

namespace sat::check {

class MoveSurvey {
 public:
  // A program has code of its own for each: a mover's shape, an obstacle's, and the solid side of a ledge.
  struct Kind {
    ShapeClass mover = ShapeClass::box;
    ShapeClass obstacle = ShapeClass::box;
    int solid_side = 0;  // along y; 0 for obstacles that are solid all round

    naming::Routine routine() const { return {QueryForm::move, mover, obstacle}; }
    bool operator==(const Kind&) const = default;
  };

  struct Case {
    Kind kind;
    moves::Layout layout = moves::Layout::open;
    Question question;
    Reply reply;
    std::optional<moves::Trial> trial;  // if the answer is a finite move
    bool excused = false;

    bool failed() const { return reply.failed() || (reply.kind == Reply::Kind::answer && !trial); }
    bool wrong() const { return !excused && (failed() || (trial && trial->wrong())); }
  };

  MoveSurvey(ProgramUnderTest& program, const Options& options, FunctionRef<void(double)> progress);

  void run();
  // A changed copy of a case.
  Case ask_again(const Case& like, const MoveQuery& query);

  std::deque<Case>& cases() { return cases_; }
  const std::vector<Kind>& kinds() const { return kinds_; }  // that it takes; the plainest first
  const moves::Allowance& allowance() const { return allowance_; }
  const std::optional<moves::Gaps>& gaps() const { return gaps_; }
  const std::vector<std::string>& notes() const { return notes_; }

 private:
  void plan(Kind kind, moves::Layout layout, std::size_t count, bool whole_room, bool whole_move);
  void plan_any(Kind kind);
  void ask_planned();
  void judge(Case& item) const;
  std::vector<const moves::Trial*> trials(Kind kind, std::optional<moves::Layout> layout = {}) const;
  void give_up(Kind kind);

  void find_shapes();
  void learn_rest_and_rounding();
  void learn_ledges();
  void excuse_stand_ins();

  QueryRunner runner_;
  const Options& options_;
  FunctionRef<void(double)> progress_;
  Random random_;
  std::size_t count_;
  std::deque<Case> cases_;
  std::size_t asked_ = 0;
  std::vector<Kind> kinds_;
  moves::Allowance allowance_;
  std::optional<moves::Gaps> gaps_;
  bool whole_pixels_ = false;
  std::vector<std::string> notes_;
};

}  // namespace sat::check
