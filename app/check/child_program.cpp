#include "app/check/child_program.hpp"

#include <fmt/format.h>

#include "scenes/formats/pairs/protocol.hpp"
#include "scenes/io/text.hpp"

namespace sat::app {
namespace {

ChildProcess::Deadline deadline_after(ChildProgram::Seconds wait) {
  return std::chrono::steady_clock::now() +
         std::chrono::duration_cast<std::chrono::steady_clock::duration>(wait);
}

// Another program's output may be in any encoding, and may hold codes that would upset a terminal.
std::string printable_output(std::string_view bytes) {
  std::string text(bytes);
  for (char& c : text)
    if ((c >= 0 && c < ' ' && c != '\n') || c == '\x7f') c = ' ';
  try {
    return decode_text(std::move(text), "");
  } catch (const InputError&) {
    return "(not text)";
  }
}

std::string quoted_output(std::string_view line) {
  constexpr std::size_t longest = 200;  // enough to recognise a line by
  return fmt::format("`{}{}`", trimmed(printable_output(line.substr(0, longest))),
                     line.size() > longest ? "..." : "");
}

std::string line_for(const check::Question& question, std::int64_t id) {
  return question.form == QueryForm::move ? query_line(move_case_of(question.move_query()), id)
                                          : query_line(question.query(), id);
}

std::string last_error_lines(const std::string& errors) {
  const std::string text(trimmed(printable_output(errors)));
  constexpr int most_lines = 8;  // the end of a traceback, where the cause is
  std::size_t start = text.size();
  for (int lines = 0; lines < most_lines && start != std::string::npos && start > 0; ++lines)
    start = text.rfind('\n', start - 1);
  return text.substr(start == std::string::npos || start == 0 ? 0 : start + 1);
}

}  // namespace

ChildProgram::ChildProgram(std::vector<std::string> command, Seconds timeout, bool normal_from_b)
    : command_(std::move(command)), timeout_(timeout), normal_from_b_(normal_from_b) {}

ChildProgram::~ChildProgram() {
  if (!child_) return;
  child_->close_input();
  const ChildProcess::Deadline deadline = deadline_after(Seconds{0.5});
  std::string line;
  while (child_->read_line(line, deadline) == ChildProcess::Wait::line) line.clear();
}

std::vector<check::Reply> ChildProgram::ask(std::span<const check::Question* const> questions) {
  return buffering_.empty() ? std::vector{ask_one(*questions[0])} : ask_in_bulk(questions);
}

check::Reply ChildProgram::ask_one(const check::Question& question) {
  if (!child_) child_ = std::make_unique<ChildProcess>(command_);
  const std::int64_t id = next_id_++;
  child_->send(line_for(question, id) + '\n');
  check::Reply reply = await(question, id);

  // A program that buffers its output seems to hang, until the end of its input flushes it.
  if (reply.kind == check::Reply::Kind::hang && !answered_) {
    child_->close_input();
    if (check::Reply late = await(question, id); answered_) {
      buffering_ = fmt::format(
          "The program gave no answer in {:g} s, and then gave it when its input was closed. It buffers its "
          "output (flush after each line), reads all its input first, or is slow to start (raise --timeout). "
          "The check went on in batches. The input was: {}",
          timeout_.count(), line_for(question, id));
      child_.reset();
      return late;
    }
  }
  hung_ = hung_ || reply.kind == check::Reply::Kind::hang;
  if (reply.kind == check::Reply::Kind::hang || reply.kind == check::Reply::Kind::crash) child_.reset();
  return reply;
}

std::vector<check::Reply> ChildProgram::ask_in_bulk(std::span<const check::Question* const> questions) {
  child_ = std::make_unique<ChildProcess>(command_);
  const std::int64_t first_id = next_id_;
  for (const check::Question* question : questions) child_->send(line_for(*question, next_id_++) + '\n');
  child_->close_input();

  std::vector<check::Reply> replies;
  for (const check::Question* question : questions) {
    check::Reply reply = await(*question, first_id + static_cast<std::int64_t>(replies.size()));
    const bool lost = reply.kind == check::Reply::Kind::hang || reply.kind == check::Reply::Kind::crash;
    hung_ = hung_ || reply.kind == check::Reply::Kind::hang;
    // Answers may have died in its buffer, so only a pair that fails alone is to blame.
    if (lost && questions.size() > 1) break;
    replies.push_back(std::move(reply));
  }
  child_.reset();
  return replies.empty() ? ask_in_bulk(questions.first(1)) : replies;
}

// The first hang gets the whole timeout. After it, the program's usual pace is a better guide: ten times
// its slowest answer, and at least a second, for a program that has to start again.
ChildProgram::Seconds ChildProgram::patience() const {
  return hung_ && answered_ ? std::min(timeout_, std::max(Seconds{1}, 10 * slowest_)) : timeout_;
}

check::Reply ChildProgram::await(const check::Question& question, std::int64_t id) {
  const auto start = std::chrono::steady_clock::now();
  const ChildProcess::Deadline deadline = deadline_after(patience());
  std::string stray;
  for (std::string line;;) {
    switch (child_->read_line(line, deadline)) {
      case ChildProcess::Wait::interrupted: throw CheckInterrupted();
      case ChildProcess::Wait::timed_out: return failure(check::Reply::Kind::hang, stray, question.form);
      case ChildProcess::Wait::ended: return failure(check::Reply::Kind::crash, stray, question.form);
      case ChildProcess::Wait::line: break;
    }
    if (trimmed(line).empty()) continue;
    const AnswerLine read = read_answer_line(line, question.form);
    if (read.kind != AnswerLine::Kind::noise && (!read.id || *read.id == static_cast<double>(id))) {
      answered_ = true;
      lacks_ids_ = lacks_ids_ || (!read.id && read.kind == AnswerLine::Kind::answer);
      slowest_ = std::max(slowest_, Seconds{std::chrono::steady_clock::now() - start});
      return reply_from(read, line, question.form);
    }
    stray = line;
    if (noise_lines_++ == 0)
      first_noise_ = fmt::format("{}, on the input: {}", quoted_output(line), line_for(question, id));
  }
}

check::Reply ChildProgram::reply_from(const AnswerLine& read, const std::string& line, QueryForm form) {
  switch (read.kind) {
    case AnswerLine::Kind::skip: return {check::Reply::Kind::skip};
    case AnswerLine::Kind::error:
      return {check::Reply::Kind::error, {}, fmt::format("The error was {}.", read.problem)};
    case AnswerLine::Kind::answer: break;
    default:
      return {check::Reply::Kind::malformed,
              {},
              fmt::format("It printed {} ({}).", quoted_output(line), read.problem)};
  }
  Claim claim = read.claim;
  if (claim.normal && normal_from_b_ && form == QueryForm::pair) claim.normal = Vec2{} - *claim.normal;
  gave_depth_ = gave_depth_ || claim.depth;
  // A null from a program that does give depths is a NaN.
  if (read.null_depth && gave_depth_ && claim.normal) claim.depth = std::nan("");
  return {check::Reply::Kind::answer, claim};
}

check::Reply ChildProgram::failure(check::Reply::Kind kind, const std::string& stray, QueryForm form) {
  std::string detail = kind == check::Reply::Kind::crash
                           ? fmt::format("It {} without answering.", child_->fate())
                           : fmt::format("No answer came in {:.3g} s.", patience().count());
  if (!stray.empty())
    detail += fmt::format(
        R"( Its last line was {}, but an answer is a JSON object with the query's "id" and "{}".)",
        quoted_output(stray), verdict_key(form));
  if (const std::string errors = last_error_lines(child_->error_tail()); !errors.empty())
    detail += " Its standard error ended:\n" + errors;
  return {kind, {}, detail};
}

std::vector<std::string> ChildProgram::notes() const {
  std::vector<std::string> notes;
  if (!buffering_.empty()) notes.push_back(buffering_);
  if (noise_lines_ > 0)
    notes.push_back(fmt::format(
        "Lines of standard output that were not answers were ignored as noise: {} in all. Print logs to "
        "standard error. The first was {}",
        noise_lines_, first_noise_));
  if (lacks_ids_)
    notes.emplace_back(R"(Some answers had no "id", and were matched to the queries by their order.)");
  return notes;
}

}  // namespace sat::app
