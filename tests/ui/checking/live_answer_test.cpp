#include "ui/checking/live_answer.hpp"

#include <gtest/gtest.h>

#include <utility>

namespace sat::ui::checking {
namespace {

struct ScriptLines {
  std::vector<std::string> asked;
  std::optional<std::string> answer;
};

class ScriptByHand : public RunningScript {
 public:
  explicit ScriptByHand(ScriptLines& lines) : lines_(lines) {}
  void ask(const std::string& line) override { lines_.asked.push_back(line); }
  std::optional<std::string> take_answer() override { return std::exchange(lines_.answer, std::nullopt); }

 private:
  ScriptLines& lines_;
};

struct LiveAnswers : testing::Test {
  ScriptLines lines;
  LiveAnswer live;

  LiveAnswers() { live.start(std::make_unique<ScriptByHand>(lines), {}); }

  void frame_with_b_at(double x) {
    live.update();
    live.begin_frame();
    live.about({make_box(1, 1), {}}, {make_box(1, 1), {{x, 0}}});
    live.update();
  }
};

TEST_F(LiveAnswers, AreJudgedWhereTheShapesStoodWhenAsked) {
  frame_with_b_at(1.5);
  frame_with_b_at(4);
  frame_with_b_at(5);
  EXPECT_EQ(lines.asked.size(), 1U);
  lines.answer = R"({"colliding": true, "normal": [1, 0], "depth": 0.5})";
  frame_with_b_at(5);
  EXPECT_EQ(live.answer()->mistake, Mistake::none);
  lines.answer = R"({"colliding": true})";
  frame_with_b_at(5);
  EXPECT_EQ(live.answer()->mistake, Mistake::phantom);
  EXPECT_EQ(lines.asked.size(), 2U);
}

TEST_F(LiveAnswers, GoWithTheirPair) {
  frame_with_b_at(5);
  lines.answer = R"({"colliding": false})";
  frame_with_b_at(5);
  live.begin_frame();
  EXPECT_TRUE(live.answer());
  live.begin_frame();
  EXPECT_FALSE(live.answer());
}

}  // namespace
}  // namespace sat::ui::checking
