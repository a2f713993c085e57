#include "core/analysis/check/query_runner.hpp"

#include <algorithm>

namespace sat::check {
namespace {

// A crash is one strike. A hang takes far longer, so it counts for more.
constexpr int strikes_for_a_hang = 4;
// Give up on a program that has never answered after two hangs, and on such kinds of shape after one. A
// family that fails among answers gets a second hang.
constexpr int strikes_for_program = 2 * strikes_for_a_hang;
constexpr int strikes_for_shapes = strikes_for_a_hang;
constexpr int strikes_for_family = 6;
constexpr std::size_t largest_batch = 512;  // progress is shown between batches

}  // namespace

// This form of question; these kinds of shape; these kinds of shape in this family.
std::array<QueryRunner::Group, 3> QueryRunner::groups_of(const Question& question) {
  const std::size_t first = static_cast<std::size_t>(std::min(kind_of(question.a), kind_of(question.b))) + 1;
  const std::size_t second = static_cast<std::size_t>(std::max(kind_of(question.a), kind_of(question.b))) + 1;
  const std::size_t form = static_cast<std::size_t>(question.form) + 1;
  return {Group{form, 0, 0, 0}, Group{form, first, second, 0},
          Group{form, first, second, static_cast<std::size_t>(question.family) + 1}};
}

bool QueryRunner::worth_asking(const Question& question) {
  if (hangs_left_ <= 0 || crashes_left_ <= 0) return false;
  if (follow_up_) return true;
  const auto [all, shapes, family] = groups_of(question);
  const auto hopeless = [this](const Group& group, int strikes) {
    return records_[group].answers == 0 && records_[group].strikes >= strikes;
  };
  return !hopeless(all, strikes_for_program) && !hopeless(shapes, strikes_for_shapes) &&
         records_[family].strikes < strikes_for_family;
}

void QueryRunner::note(const Question& question, const Reply& reply) {
  const int hang = int{reply.kind == Reply::Kind::hang};
  const int crash = int{reply.kind == Reply::Kind::crash};
  hangs_left_ -= hang;
  crashes_left_ -= crash;
  for (const Group& group : groups_of(question)) {
    records_[group].strikes += strikes_for_a_hang * hang + crash;
    records_[group].answers += 1 - hang - crash;
  }
}

void QueryRunner::ask(std::span<const Question> questions, Listener listener) {
  for (std::size_t next = 0; next < questions.size();) {
    while (next < questions.size() && !worth_asking(questions[next])) ++next;
    std::vector<const Question*> batch;
    for (std::size_t i = next; i < questions.size() && batch.size() < batch_; ++i)
      if (worth_asking(questions[i])) batch.push_back(&questions[i]);
    if (batch.empty()) return;

    const std::vector<Reply> replies = program_.ask(batch);
    // Offer twice what the program last took.
    if (replies.size() < batch.size() || batch.size() == batch_)
      batch_ = std::min<std::size_t>(2 * replies.size(), largest_batch);
    for (std::size_t i = 0; i < replies.size(); ++i) {
      next = static_cast<std::size_t>(batch[i] - questions.data()) + 1;
      note(*batch[i], replies[i]);
      if (!listener(next - 1, replies[i])) return;
    }
  }
}

void QueryRunner::begin_follow_up() {
  follow_up_ = true;
  hangs_left_ = 3;
  crashes_left_ = 60;
}

}  // namespace sat::check
