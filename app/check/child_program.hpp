// The user's program, behind the pair protocol. It is started again after a hang or a crash.
#pragma once

#include <exception>
#include <memory>

#include "app/platform/child_process.hpp"
#include "core/analysis/check/query_runner.hpp"

namespace sat {
struct AnswerLine;
}

namespace sat::app {

struct CheckInterrupted : std::exception {};

class ChildProgram : public check::ProgramUnderTest {
 public:
  using Seconds = std::chrono::duration<double>;

  ChildProgram(std::vector<std::string> command, Seconds timeout, bool normal_from_b);
  // Lets the program finish by itself, if it does so promptly.
  ~ChildProgram() override;
  ChildProgram(const ChildProgram&) = delete;
  ChildProgram& operator=(const ChildProgram&) = delete;

  // Throws CheckInterrupted after Ctrl+C.
  std::vector<check::Reply> ask(std::span<const check::Question* const> questions) override;

  // Breaches of the protocol that did not stop the check.
  std::vector<std::string> notes() const;

 private:
  check::Reply ask_one(const check::Question& question);
  std::vector<check::Reply> ask_in_bulk(std::span<const check::Question* const> questions);
  // Sends nothing.
  check::Reply await(const check::Question& question, std::int64_t id);
  check::Reply reply_from(const AnswerLine& read, const std::string& line, QueryForm form);
  check::Reply failure(check::Reply::Kind kind, const std::string& stray, QueryForm form);
  Seconds patience() const;

  std::vector<std::string> command_;
  Seconds timeout_;
  bool normal_from_b_;
  std::unique_ptr<ChildProcess> child_;
  std::int64_t next_id_ = 1;
  Seconds slowest_{0};
  bool answered_ = false;
  bool hung_ = false;
  bool gave_depth_ = false;
  std::string buffering_;  // the note that says so, once the program is known to hold its output back
  std::string first_noise_;
  std::size_t noise_lines_ = 0;
  bool lacks_ids_ = false;
};

}  // namespace sat::app
