#include "ui/checking/live_answer.hpp"

#include <fmt/format.h>

#include <utility>

#include "core/evidence/observation.hpp"
#include "scenes/formats/pairs/protocol.hpp"
#include "scenes/io/text.hpp"

namespace sat::ui::checking {

void LiveAnswer::start(std::unique_ptr<RunningScript> script, const Request& request) {
  stop();
  script_ = std::move(script);
  normal_from_b_ = request.normal_from_b;
  tolerance_ = request.options.tolerance;
}

std::optional<inspector::OtherAnswer> LiveAnswer::about(const PlacedShape& a, const PlacedShape& b) {
  if (!script_) return std::nullopt;
  wanted_ = {a, b};
  const bool same_shapes =
      answered_ && answered_->first.shape == a.shape && answered_->second.shape == b.shape;
  return same_shapes ? answer_ : std::nullopt;
}

void LiveAnswer::take(const std::string& line) {
  answered_ = asked_;
  answer_.reset();
  trouble_.clear();
  const AnswerLine read = read_answer_line(line);
  if (read.kind == AnswerLine::Kind::answer) {
    Claim claim = read.claim;
    if (claim.normal && normal_from_b_) claim.normal = -*claim.normal;
    answer_ = {claim, judge_claim(asked_->first, asked_->second, claim, tolerance_).mistake, "yours", true};
  } else if (read.kind == AnswerLine::Kind::skip) {
    trouble_ = "Your program skips the pair on the canvas.";
  } else if (read.kind == AnswerLine::Kind::error) {
    trouble_ = fmt::format("On the pair on the canvas, the error was {}.", read.problem);
  } else {
    trouble_ = fmt::format("For the pair on the canvas it gave {}, which is no answer.", excerpt(line));
  }
}

void LiveAnswer::begin_frame() {
  if (std::exchange(wanted_, std::nullopt) || awaited_) return;
  asked_.reset();
  answer_.reset();
  trouble_.clear();
}

bool LiveAnswer::update() {
  if (!script_) return false;
  const bool was_awaited = awaited_;
  if (const std::optional<std::string> line = awaited_ ? script_->take_answer() : std::nullopt) {
    awaited_ = false;
    take(*line);
  }
  if (!awaited_ && wanted_ && wanted_ != asked_) {
    asked_ = wanted_;
    script_->ask(query_line(PairCase{.a = in_world(asked_->first), .b = in_world(asked_->second)}, 1));
    awaited_ = true;
  }
  return was_awaited || awaited_;
}

}  // namespace sat::ui::checking
