#include "scenes/formats/pairs/protocol.hpp"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "scenes/io/warning_log.hpp"

namespace sat {
namespace {

const PlacedShape asked_box{make_box(1, 2, {5, 0}), {}};
const PlacedShape asked_disc{Circle{{0, 1}, 0.5}, {}};
const std::array<Query, 4> one_of_each_query{
    Query{asked_disc, asked_box}, Query{asked_disc, asked_box, QueryForm::sweep, {8, 0}},
    Query::ray({0, 1}, {8, 0}, asked_box), Query::ray({0, 1}, {1, 0}, asked_box, true)};

TEST(PairProtocol, AQueryReadsBackWithNoWarning) {
  for (const Query& query : one_of_each_query) {
    const std::string line = query_line(query, 7);
    Warnings warnings;
    WarningLog log(warnings);
    const json::Document document(line, "line", &log);
    json::Object object = document.root().object();
    EXPECT_EQ(query_of(read_query(object)), query) << line;
    EXPECT_EQ(warnings, Warnings{});
    EXPECT_TRUE(looks_like_pair_file(line));
    EXPECT_EQ(read_answer_line(line, query.form).kind, AnswerLine::Kind::noise);
  }
}

TEST(PairProtocol, OnlyAnUprightBoxHasCorners) {
  const json::Tree line = json_of(Query{{make_box(1, 1), {{}, 0.5}}, {make_box(1, 1), {{3, 4}}}});
  EXPECT_FALSE(line["a"].contains("min"));
  EXPECT_EQ(line["b"]["min"], json::point({2, 3}));
  EXPECT_EQ(line["b"]["max"], json::point({4, 5}));
}

TEST(PairProtocol, ReadsAnswersToRaysAndSweeps) {
  const auto ray = [](std::string_view line) { return read_answer_line(line, QueryForm::ray); };
  const auto sweep = [](std::string_view line) { return read_answer_line(line, QueryForm::sweep); };
  EXPECT_EQ(ray(R"({"id": 1, "hit": 1, "fraction": 0.5, "point": [4, 0], "normal": [-1, 0]})").claim,
            (Claim{true, Vec2{-1, 0}, std::nullopt, 0.5, Vec2{4, 0}}));
  EXPECT_EQ(ray(R"({"id": 1, "hit": false, "fraction": 1})").claim, Claim{});
  EXPECT_EQ(ray(R"({"id": 1, "colliding": true})").kind, AnswerLine::Kind::malformed);
  EXPECT_EQ(ray(R"({"id": 1, "skip": true})").kind, AnswerLine::Kind::skip);
  EXPECT_EQ(sweep(R"({"id": 1, "colliding": false, "normal": [1, 0], "toi": 0.25})").claim,
            (Claim{.colliding = true, .fraction = 0.25}));
  EXPECT_EQ(sweep(R"({"id": 1, "toi": null})").kind, AnswerLine::Kind::answer);
  EXPECT_EQ(sweep(R"({"id": 1, "toi": null})").claim, Claim{});
  EXPECT_EQ(sweep(R"({"id": 1, "toi": inf})").claim, Claim{});
  EXPECT_TRUE(std::isnan(read_answer_line(R"({"colliding": true, "depth": inf})").claim.depth.value()));
  EXPECT_TRUE(std::isnan(sweep(R"({"id": 1, "toi": -nan})").claim.fraction.value()));
}

TEST(PairProtocol, APairFileKeepsTheAnswersToEachForm) {
  for (const Query& query : one_of_each_query) {
    PairCase pair = pair_case_of(query);
    pair.got = query.form == QueryForm::pair ? Claim{true, Vec2{1, 0}, 2}
                                             : Claim{.colliding = true, .fraction = 0.125};
    pair.expect = {.colliding = true, .blocked = true, .fraction = 0.5, .point = Vec2{4, 1}};
    const std::string line = write_pair_case(pair);
    const PairCase read = read_pair_file(line, "file").at(0);
    EXPECT_EQ(read.got, pair.got) << line;
    EXPECT_EQ(read.a, pair.a);
    EXPECT_EQ(write_pair_case(read), line);
  }
  EXPECT_GT(bounds_of(pair_case_of(one_of_each_query.back()).a).max.x, 6);  // past the box
}

}  // namespace
}  // namespace sat
