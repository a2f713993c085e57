// What the user's script says of the pair on the canvas, asked again as the pair moves. No ImGui.
#pragma once

#include <memory>

#include "ui/checking/check_request.hpp"
#include "ui/inspector/inspection.hpp"

namespace sat::ui::checking {

class LiveAnswer {
 public:
  void start(std::unique_ptr<RunningScript> script, const Request& request);
  void stop() { *this = {}; }
  bool running() const { return script_ != nullptr; }

  // Notes that this is the pair on show. The answer may be for where the same shapes stood a frame or two
  // ago, and is then judged as they stood.
  std::optional<inspector::OtherAnswer> about(const PlacedShape& a, const PlacedShape& b);
  // Returns whether an answer has come, or is on its way.
  bool update();
  // Once a frame. Forgets the answer if the last one showed no pair.
  void begin_frame();

  const std::optional<inspector::OtherAnswer>& answer() const { return answer_; }
  // Why there is none, in a sentence; or else empty.
  const std::string& trouble() const { return trouble_; }

 private:
  using Pair = std::pair<PlacedShape, PlacedShape>;

  void take(const std::string& line);

  std::unique_ptr<RunningScript> script_;
  bool normal_from_b_ = false;
  Tolerance tolerance_;
  std::optional<Pair> wanted_;  // in this frame
  std::optional<Pair> asked_;
  bool awaited_ = false;
  std::optional<Pair> answered_;
  std::optional<inspector::OtherAnswer> answer_;
  std::string trouble_;
};

}  // namespace sat::ui::checking
