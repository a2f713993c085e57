// Putting questions to a program that may hang or crash.
#pragma once

#include <array>
#include <map>
#include <span>
#include <string>

#include "core/analysis/check/questions.hpp"
#include "core/narrow/claim.hpp"
#include "core/support/function_ref.hpp"

namespace sat {

struct Reply {
  enum class Kind : std::uint8_t { not_asked, answer, skip, hang, crash, error, malformed };
  Kind kind = Kind::not_asked;
  Claim claim;
  std::string detail;  // of a failure: whole sentences

  bool failed() const { return kind >= Kind::hang; }
};

// The program under test.
class Examinee {
 public:
  virtual ~Examinee() = default;
  // Replies to the first question, and to as many after it as suits the program.
  virtual std::vector<Reply> ask(std::span<const Question* const> questions) = 0;
};

// Hangs and crashes are slow, so it stops asking the kinds of question that keep causing them.
class Interview {
 public:
  // Hears each reply, and returns whether to go on.
  using Listener = FunctionRef<bool(std::size_t, const Reply&)>;

  explicit Interview(Examinee& examinee) : examinee_(examinee) {}

  void ask(std::span<const Question> questions, Listener listener);
  std::vector<Reply> ask_all(std::span<const Question> questions);
  // From now on the questions are variations of ones that failed, and have an allowance of their own.
  void begin_follow_up();

 private:
  struct Record {
    int answers = 0;
    int strikes = 0;
  };
  using Group = std::array<std::size_t, 3>;

  static std::array<Group, 3> groups_of(const Question& question);
  bool worth_asking(const Question& question);
  void note(const Question& question, const Reply& reply);

  Examinee& examinee_;
  std::map<Group, Record> records_;
  std::size_t batch_ = 2;
  int hangs_left_ = 12;
  int crashes_left_ = 100;
  bool follow_up_ = false;
};

}  // namespace sat
