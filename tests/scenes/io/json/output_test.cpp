#include "scenes/io/json/output.hpp"
#include "scenes/io/json/long_list.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <nlohmann/json.hpp>

namespace sat {
namespace {

TEST(JsonOutput, WritesNumbersAsUsersExpectThem) {
  EXPECT_EQ(json::text({2.0, -0.0, 0.1, 1e15, std::nan(""), HUGE_VAL, json::point({-3, 0.5})}),
            "[2, -0.0, 0.1, 1e+15, null, null, [-3, 0.5]]");
}

TEST(JsonOutput, KeepsTheOrderOfKeysAndTheContentOfStrings) {
  EXPECT_EQ(json::text({{"z", "a,\nb"}, {"a", json::Tree::array()}, {"m", "caf\xE9!"}}),
            "{\"z\": \"a,\\nb\", \"a\": [], \"m\": \"caf\uFFFD!\"}");
}

TEST(JsonOutput, AnObjectCanBeWrittenInParts) {
  const auto written = [](json::ObjectWriter::Layout layout) {
    json::ObjectWriter out(layout);
    out.add_verbatim("id", "123456789012345678901234567890");
    out.add(json::Tree::object());
    out.begin_list("items");
    out.add_item(1.0);
    const std::string start = out.take();
    out.add_item({{"a", true}});
    out.end_list();
    return start + out.finish();
  };
  EXPECT_EQ(written(json::ObjectWriter::Layout::one_line),
            R"({"id": 123456789012345678901234567890, "items": [1, {"a": true}]})");
  EXPECT_EQ(written(json::ObjectWriter::Layout::line_per_part),
            "{\"id\": 123456789012345678901234567890,\n \"items\": [\n  1,\n  {\"a\": true}\n ]}");
}

TEST(JsonOutput, ALongListKeepsItsOrderAcrossBatchesAndThreads) {
  const AssumedCores many(5);
  json::ObjectWriter out;
  json::LongList<int> list(
      out, "odd", [](const int& i) { return i % 2 == 1 ? json::Tree(i) : json::Tree(); }, 0);
  std::vector<int> expected;
  for (int i = 0; i < 5000; ++i) {
    list.add(i);
    if (i % 2 == 1) expected.push_back(i);
  }
  list.finish();
  EXPECT_EQ(json::Tree::parse(out.finish()).at("odd").get<std::vector<int>>(), expected);
}

}  // namespace
}  // namespace sat
