// Putting questions to a program that may hang or crash.
#pragma once

#include <array>
#include <map>
#include <span>
#include <string>

#include "core/analysis/check/questions.hpp"
#include "core/evidence/claim.hpp"
#include "core/support/function_ref.hpp"

namespace sat::check {

struct Reply {
  enum class Kind : std::uint8_t { not_asked, answer, skip, hang, crash, error, malformed };
  Kind kind = Kind::not_asked;
  Claim claim;
  std::string detail;  // of a failure: whole sentences

  bool failed() const { return kind >= Kind::hang; }
};

class ProgramUnderTest {
 public:
  virtual ~ProgramUnderTest() = default;
  // Replies to the first question, and to as many after it as suits the program.
  virtual std::vector<Reply> ask(std::span<const Question* const> questions) = 0;
};

// Hangs and crashes are slow, so it stops asking the kinds of question that keep causing them.
class QueryRunner {
 public:
  // Hears each reply, and returns whether to go on.
  using Listener = FunctionRef<bool(std::size_t, const Reply&)>;

  explicit QueryRunner(ProgramUnderTest& program) : program_(program) {}

  void ask(std::span<const Question> questions, Listener listener);

  // From now on the questions are changed copies of ones that failed, and have an allowance of their own.
  void begin_follow_up();

 private:
  struct Record {
    int answers = 0;
    int strikes = 0;
  };
  using Group =
      std::array<std::size_t, 4>;  // a form, two kinds of shape and a family, each from 1; 0 for any

  static std::array<Group, 3> groups_of(const Question& question);
  bool worth_asking(const Question& question);
  void note(const Question& question, const Reply& reply);

  ProgramUnderTest& program_;
  std::map<Group, Record> records_;
  std::size_t batch_ = 2;
  // A hang costs the whole time limit and a crash a restart, so these bound how long a check can take.
  int hangs_left_ = 12;
  int crashes_left_ = 100;
  bool follow_up_ = false;
};

}  // namespace sat::check
