#include "ui/captures/frame_review.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "scenes/formats/capture/capture_reader.hpp"

namespace sat::ui::captures {
namespace {

using testing::HasSubstr;

struct ReviewedCapture {
  explicit ReviewedCapture(const std::string& lines) {
    Warnings warnings;
    const std::string text = R"({"satscope_capture": 1, "poses": "tested"})" + ('\n' + lines);
    capture::Reader reader(LineSource(text, "run"), warnings);
    while (reader.next()) frames.push_back(reader.frame());
    diagnose::Diagnoser diagnoser(reader.header().traits);
    for (const RecordedFrame& frame : frames) diagnoser.observe(frame);
    review.emplace(reader.header().traits);
    review->jump_to(frames.at(0), 0, {});
    review->set_diagnosis(std::make_shared<const diagnose::Diagnosis>(diagnoser.conclude()));
  }

  FrameReview& at(std::size_t index) {
    const std::size_t lead = std::min<std::size_t>(index, FrameReview::lead_in_frames);
    review->jump_to(frames.at(index), index, std::span(frames).subspan(index - lead, lead));
    return *review;
  }

  std::vector<RecordedFrame> frames;
  std::optional<FrameReview> review;
};

// A ledge from y = 0 to 0.5, and a ball of radius 1.
std::string ledge_and_ball(std::string_view ball, std::string_view rest) {
  return fmt::format(
      R"({{"frame": 0, "bodies": [{{"id": 1, "type": "static", "shapes": [{{"type": "polygon", )"
      R"("vertices": [[-4, 0], [4, 0], [4, 0.5], [-4, 0.5]]}}]}}, {{"id": 2, {}, )"
      R"("shapes": [{{"type": "circle", "center": [0, 0], "radius": 1}}]}}], {}}}{})",
      ball, rest, '\n');
}

// With no contact on the way.
std::string ball_through_ledge(bool upward) {
  std::string text =
      ledge_and_ball(upward ? R"("position": [0, -2])" : R"("position": [0, 2.5])", R"("contacts": [])");
  for (int frame = 1; frame <= 18; ++frame)
    text += fmt::format(R"({{"frame": {}, "bodies": [{{"id": 2, "position": [0, {}]}}], "contacts": []}}{})",
                        frame, upward ? -2 + 0.25 * frame : 2.5 - 0.25 * frame, '\n');
  return text;
}

TEST(FrameReview, ExcusesAJumpThroughAOneWayLedgeHoweverTheFrameIsReached) {
  ReviewedCapture run(ball_through_ledge(true));
  for (std::size_t i = 1; i < run.frames.size(); ++i) {
    run.review->step_to(run.frames[i]);
    EXPECT_EQ(run.review->mistakes(), 0U) << i;
  }
  for (const std::size_t index : {12U, 5U, 9U}) {
    const FrameReview& review = run.at(index);
    EXPECT_EQ(review.mistakes(), 0U);
    ASSERT_EQ(review.verdicts().contacts.size(), 1U);
    EXPECT_THAT(review.pardon_of(0), HasSubstr(diagnose::excuse_in_words(diagnose::Excuse::one_way)));
  }
}

TEST(FrameReview, AccusesAFallThroughTheLedgeOnlyOnceItIsDiagnosed) {
  ReviewedCapture run(ball_through_ledge(false));
  FrameReview& review = run.at(9);
  EXPECT_EQ(review.mistakes(), 1U);
  EXPECT_EQ(review.pardon_of(0), "");
  EXPECT_TRUE(review.set_diagnosis(nullptr));
  EXPECT_EQ(review.mistakes(), 0U);
  EXPECT_THAT(review.pardon_of(0), HasSubstr("not judged yet"));
}

TEST(FrameReview, FindsAPointThatIsNowhereNear) {
  const auto with_point = [](std::string_view point) {
    return ledge_and_ball(R"("position": [0, 1.4])",
                          fmt::format(R"("contacts": [{{"a": 1, "b": 2, "points": [{}]}}])", point));
  };
  EXPECT_EQ(ReviewedCapture(with_point("[0, 0.45]")).review->mistakes(), 0U);
  const ReviewedCapture far(with_point("[30, 20]"));
  const render::StrayPoint* stray = far.review->verdicts().stray_point_of({1, 0});
  ASSERT_NE(stray, nullptr);
  EXPECT_EQ(stray->recorded, (Vec2{30, 20}));
}

TEST(FrameReview, CountsAContactThatTheLayersForbid) {
  const ReviewedCapture run(
      ledge_and_ball(R"("position": [0, 1.4], "mask": 2)", R"("contacts": [{"a": 1, "b": 2}])"));
  EXPECT_EQ(run.review->mistakes(), 1U);
  EXPECT_TRUE(run.review->verdicts().contacts.at(0).filtered);
}

TEST(FrameReview, JudgesRaysAsDiagnoseDoes) {
  const ReviewedCapture run(ledge_and_ball(R"("position": [0, 3])",
                                           R"("rays": [{"from": [0, 6], "to": [0, -2], "hit": 1}, )"
                                           R"({"from": [0, 6], "to": [0, -2], "hit": 2, "fraction": 0.5}, )"
                                           R"({"from": [-3, 4], "to": [3, 4], "hit": null}, )"
                                           R"({"from": [0, 3], "to": [0, -2], "hit": 2, "fraction": 0}])"));
  std::vector<bool> wrong;
  for (const render::RecordedCast& cast : run.review->casts()) wrong.push_back(cast.wrong);
  // The last two graze the ball, and start in it.
  EXPECT_THAT(wrong, testing::ElementsAre(true, true, false, false));
  EXPECT_EQ(run.review->rays()[0].true_hit, 1U);
  EXPECT_NEAR(*run.review->casts()[1].truth.fraction, 0.25, 1e-9);
}

}  // namespace
}  // namespace sat::ui::captures
