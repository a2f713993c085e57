#include "core/analysis/check/interview.hpp"

#include <algorithm>

namespace sat {

// Everything; these kinds of shape; these kinds of shape in this family.
std::array<Interview::Group, 3> Interview::groups_of(const Question& question) {
  const std::size_t first = std::min(question.a.index(), question.b.index()) + 1;
  const std::size_t second = std::max(question.a.index(), question.b.index()) + 1;
  return {Group{}, Group{first, second, 0},
          Group{first, second, static_cast<std::size_t>(question.family) + 1}};
}

bool Interview::worth_asking(const Question& question) {
  if (hangs_left_ <= 0 || crashes_left_ <= 0) return false;
  if (follow_up_) return true;
  const auto [all, shapes, family] = groups_of(question);
  const auto hopeless = [this](const Group& group, int strikes) {
    return records_[group].answers == 0 && records_[group].strikes >= strikes;
  };
  return !hopeless(all, 8) && !hopeless(shapes, 4) && records_[family].strikes < 6;
}

void Interview::note(const Question& question, const Reply& reply) {
  const int hang = int{reply.kind == Reply::Kind::hang};
  const int crash = int{reply.kind == Reply::Kind::crash};
  hangs_left_ -= hang;
  crashes_left_ -= crash;
  for (const Group& group : groups_of(question)) {
    records_[group].strikes += 4 * hang + crash;
    records_[group].answers += 1 - hang - crash;
  }
}

void Interview::ask(std::span<const Question> questions, Listener listener) {
  for (std::size_t next = 0; next < questions.size();) {
    while (next < questions.size() && !worth_asking(questions[next])) ++next;
    std::vector<const Question*> batch;
    for (std::size_t i = next; i < questions.size() && batch.size() < batch_; ++i)
      if (worth_asking(questions[i])) batch.push_back(&questions[i]);
    if (batch.empty()) return;

    const std::vector<Reply> replies = examinee_.ask(batch);
    // Offer twice what the program last took.
    if (replies.size() < batch.size() || batch.size() == batch_)
      batch_ = std::min<std::size_t>(2 * replies.size(), 512);
    for (std::size_t i = 0; i < replies.size(); ++i) {
      next = static_cast<std::size_t>(batch[i] - questions.data()) + 1;
      note(*batch[i], replies[i]);
      if (!listener(next - 1, replies[i])) return;
    }
  }
}

std::vector<Reply> Interview::ask_all(std::span<const Question> questions) {
  std::vector<Reply> replies(questions.size());
  ask(questions, [&replies](std::size_t i, const Reply& reply) {
    replies[i] = reply;
    return true;
  });
  return replies;
}

void Interview::begin_follow_up() {
  follow_up_ = true;
  hangs_left_ = 3;
  crashes_left_ = 60;
}

}  // namespace sat
