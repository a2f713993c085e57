// The whole of check, on programs that run in this process, so that the sanitizers see it.
#include "core/analysis/check/check.hpp"

#include <gtest/gtest.h>

#include <functional>

#include "core/geometry/ring.hpp"
#include "core/narrow/plain_sat.hpp"

namespace sat::check {
namespace {

// Answers for two polygons, and skips the rest.
class PolygonProgram : public ProgramUnderTest {
 public:
  using Routine = std::function<Reply(const Ring&, const Ring&)>;
  explicit PolygonProgram(Routine routine) : routine_(std::move(routine)) {}

  std::vector<Reply> ask(std::span<const Question* const> questions) override {
    std::vector<Reply> replies;
    for (const Question* question : questions) {
      const Polygon* a = filled_outline(question->a);
      const Polygon* b = filled_outline(question->b);
      replies.push_back(a != nullptr && b != nullptr ? routine_(a->vertices, b->vertices)
                                                     : Reply{Reply::Kind::skip});
      if (replies.back().failed()) break;
    }
    return replies;
  }

 private:
  Routine routine_;
};

Reply right_reply(const Ring& a, const Ring& b) {
  const std::optional<plain::Mtv> mtv = plain::collide(a, b);
  return {Reply::Kind::answer, mtv ? Claim{true, mtv->normal, mtv->depth} : Claim{false}};
}

Report report_on(PolygonProgram::Routine routine, bool concave = false) {
  PolygonProgram program(std::move(routine));
  double last_share = 0;
  return run(
      program,
      {.questions = {.count = 440, .shapes = {ShapeClass::box, ShapeClass::polygon}, .concave = concave}},
      [&](double share) {
        EXPECT_TRUE(share >= 0 && share <= 1) << share << " after " << last_share;
        last_share = share;
      });
}

std::vector<std::string_view> names_in(const Report& report) {
  std::vector<std::string_view> names;
  names.reserve(report.findings.size());
  for (const Finding& finding : report.findings)
    names.push_back(finding.fault ? name_of(*finding.fault) : "unexplained");
  return names;
}

using FaultNames = std::vector<std::string_view>;

TEST(CheckInProcess, FindsNothingInThePlainSat) {
  const Report report = report_on(right_reply);
  EXPECT_EQ(names_in(report), FaultNames{});
  EXPECT_EQ(report.total.answered, 440U);
  EXPECT_TRUE(report.gave_normals && report.gave_depths);
}

TEST(CheckInProcess, NamesAConvexTestThatIsGivenConcaveShapes) {
  EXPECT_EQ(names_in(report_on(right_reply, true)), FaultNames{"concave-as-convex"});
}

TEST(CheckInProcess, NamesAFlippedNormalAndShrinksItsExample) {
  const Report report = report_on([](const Ring& a, const Ring& b) { return right_reply(b, a); });
  ASSERT_EQ(names_in(report), FaultNames{"flipped-normal"});
  const Example& example = report.findings[0].example;
  EXPECT_LT(dot(*example.reply.claim.normal, example.expected.normal), 0);
  for (const Shape& shape : {example.question.a, example.question.b}) {
    EXPECT_LE(filled_outline(shape)->vertices.size(), 4U);
    for (const Vec2 vertex : filled_outline(shape)->vertices)
      EXPECT_EQ(vertex, Vec2(std::round(vertex.x), std::round(vertex.y)));
  }
}

TEST(CheckInProcess, NamesTwoFaultsAtOnce) {
  const Report report = report_on([](const Ring& a, const Ring& b) {
    Reply reply = right_reply(a, b);
    if (!reply.claim.colliding) return reply;
    const Vec2 axis = *reply.claim.normal;
    const Vec2 ahead = bounds_of_points(b).center() - bounds_of_points(a).center();
    reply.claim.normal = dot(ahead, axis) < 0 ? -axis : axis;
    const bool repeats = std::adjacent_find(a.begin(), a.end()) != a.end() || a.front() == a.back();
    return repeats ? Reply{Reply::Kind::crash, {}, "It divided by zero."} : reply;
  });
  FaultNames names = names_in(report);
  std::sort(names.begin(), names.end());
  EXPECT_EQ(names, (FaultNames{"center-direction", "zero-length-edge"}));
}

TEST(CheckInProcess, FitsAToleranceThatIsInNoList) {
  const Report report = report_on([](const Ring& a, const Ring& b) {
    const Reply reply = right_reply(a, b);
    const double size = std::min(bounds_of_points(a).longest_side(), bounds_of_points(b).longest_side());
    return reply.claim.depth.value_or(0) < 0.04 * size ? Reply{Reply::Kind::answer} : reply;
  });
  EXPECT_EQ(names_in(report), FaultNames{"epsilon-too-large"});
}

TEST(CheckInProcess, LeavesATypoUnexplained) {
  const Report report = report_on([](const Ring& a, const Ring& b) {
    Reply reply = right_reply(a, b);
    if (reply.claim.depth) *reply.claim.depth *= 0.5;
    return reply;
  });
  ASSERT_EQ(names_in(report), FaultNames{"unexplained"});
  EXPECT_EQ(report.findings[0].example.trouble, Trouble::wrong_depth);
  EXPECT_TRUE(report.findings[0].pattern.ends_with("the depth is always half the true one"))
      << report.findings[0].pattern;
}

TEST(CheckInProcess, StopsAskingAProgramThatAlwaysHangs) {
  int asked = 0;
  const Report report = report_on([&](const Ring&, const Ring&) {
    ++asked;
    return Reply{Reply::Kind::hang};
  });
  EXPECT_LE(asked, 5);
  ASSERT_EQ(names_in(report), FaultNames{"unexplained"});
  EXPECT_EQ(report.findings[0].example.trouble, Trouble::hang);
  EXPECT_GT(report.total.not_asked, 200U);
}

}  // namespace
}  // namespace sat::check
