#include "scenes/import/paste/paste.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <bit>
#include <map>
#include <sstream>

#include "core/geometry/shape_parts.hpp"
#include "core/support/random.hpp"
#include "scenes/formats/scene/read.hpp"
#include "scenes/load/load.hpp"
#include "tests/scenes/import/paste/styles.hpp"
#include "tests/scenes/shape_text.hpp"
#include "tests/support/process.hpp"

namespace sat {
namespace {

// The shapes in world coordinates, one a line.
std::string pasted_shapes(const std::string& text, bool rounded = false) {
  Warnings warnings;
  std::string lines;
  for (const BodyDef& body : paste::read(text, "text", warnings).bodies) {
    const bool placed = body.transform() != Transform{};
    Shape shape = placed ? transformed(body.shapes.at(0).shape, body.transform()) : body.shapes.at(0).shape;
    if (Polygon* polygon = filled_outline(shape); polygon != nullptr && rounded)
      for (Vec2& v : polygon->vertices) v = Vec2{std::round(v.x * 1e9), std::round(v.y * 1e9)} / 1e9 + Vec2{};
    lines += test::shape_text(shape) + '\n';
  }
  return lines;
}

std::string outcome_of_pasting(const std::string& text, bool rounded = false) {
  try {
    return pasted_shapes(text, rounded);
  } catch (const InputError& error) {
    return std::string("! ") + error.what();
  }
}

std::string expected_shapes(std::string_view words) {
  const Ring box{{0, 0}, {40, 0}, {40, 30}, {0, 30}};
  const std::map<char, Shape> known{{'T', Polygon{{{10, 20}, {50.5, 20}, {30, -15.25}}, {}}},
                                    {'Q', Polygon{box, {}}},
                                    {'H', Polygon{box, {{{5, 5}, {15, 5}, {5, 15}}}}},
                                    {'C', Circle{{10, 20}, 5}},
                                    {'S', Segment{{1, 2}, {3, 4}}},
                                    {'P', Circle{{7, 8}, 0}},
                                    {'B', make_box(20, 15, {100, 200})}};
  std::string lines;
  while (!words.empty()) {
    const std::size_t size = words[0] == '{' ? words.find('}') + 1 : 1;
    lines += test::shape_text(size > 1 ? read_shape(json::Document(words.substr(0, size), "case").root())
                                       : known.at(words[0]));
    lines += '\n';
    words.remove_prefix(std::min(size + 1, words.size()));
  }
  return lines;
}

TEST(Paste, ReadsOrRefusesEachStyle) {
  const std::vector<test::PastedStyle> styles = test::pasted_styles();
  for (const auto& [name, expected, text] : styles) {
    const std::string got = outcome_of_pasting(text, true);
    const bool right = expected[0] == '!' ? got[0] == '!' && got.find(expected.substr(2)) != std::string::npos
                                          : got == expected_shapes(expected);
    if (!right) ADD_FAILURE() << name << ": expected " << expected << ", but got " << got;
  }
  EXPECT_GT(styles.size(), 100U);
}

TEST(Paste, ReadsTheReportedCases) {
  std::istringstream lines(test::read_whole_file(test::source_path("tests/data/pasted.jsonl")));
  for (std::string line; std::getline(lines, line);) {
    const json::Document document(line, "case");
    json::Object object = document.root().object();
    SCOPED_TRACE(object.at("id").string());
    Warnings warnings;
    if (object.has("error")) {
      EXPECT_THROW(load_text(object.at("text").string(), "text", warnings), InputError);
      continue;
    }
    const Scene scene = load_text(object.at("text").string(), "text", warnings).scene;
    const std::vector<json::Value> polygons = object.at("polygons").items().to_vector();
    ASSERT_EQ(scene.bodies.size(), polygons.size());
    for (std::size_t i = 0; i < polygons.size(); ++i) {
      Ring expected;
      for (const json::Value point : polygons[i].items()) expected.push_back(point.point());
      Ring got = std::get<Polygon>(transformed(scene.bodies[i].shapes[0].shape, scene.bodies[i].transform()))
                     .vertices;
      if (got.front() == got.back()) got.pop_back();
      EXPECT_EQ(got, expected);
    }
  }
}

TEST(Paste, SaysWhatItLeftOutAndWhatItAssumed) {
  Warnings warnings;
  const Scene scene =
      paste::read("hull = [(0, 0), (4, 0), (0, 3)]\nnormals = [(0, 1), (1, 0), (1, 1)]\nRect(1, 2, 3, 4)",
                  "log.txt", warnings);
  ASSERT_EQ(scene.bodies.size(), 2U);
  EXPECT_EQ(scene.bodies[0].name, "hull");
  EXPECT_EQ(warnings,
            (Warnings{R"(log.txt: line 2: left out: "normals" does not name vertices)",
                      R"(log.txt: line 3: the numbers of "Rect" are read as x, y, width and height)"}));
}

TEST(Paste, RefusesWhatIsPastALimit) {
  EXPECT_NE(outcome_of_pasting(std::string(100000, '[')).find("limit of 200"), std::string::npos);
  EXPECT_NE(outcome_of_pasting("{{1, 2} <repeats 999999999 times>}").find("limit"), std::string::npos);
}

// In these, {0} is x, {1} is y, {2} the vertex's index and {3} the polygon's.
struct ListStyle {
  const char* open;
  const char* between;
  const char* close;
  const char* vertex_prefix = "";
  const char* vertex_suffix = "";
};
const std::vector<ListStyle> list_styles{
    {"[", ", ", "]"},
    {"const poly{3} = [\n  ", ",\n  ", ",\n]; // 12, 13"},
    {"let p{3}: [Vec2; 9] = [", ",", "];"},
    {"local shape_{3} = {{ ", ", ", " }} -- (1, 2)"},
    {"var v{3} = new List<Vector2>\n{{\n", ", /* 7 */\n", "\n}};"},
    {"np.array([", ",\n       ", "], dtype=np.float64)  # 2D"},
    {"${3} = std::vector of length 9, capacity 16 = {{", ", ", "}}"},
    {"(Vec2[9]) v = {{\n", "\n", "\n}}", "  [{2}] = "},
    {"", "\n", "", "hull{3}[{2}] = ", ";"},
    {"", "\n", "", "list{3}.push_back(", ");"},
    {"", "\n", "", "2024-05-01 12:04:5{3}.12{2} [debug] v{2} = "},
    {"Polygon {3}:\n", "\n", "", "  {2}: "},
    {"Body #{3}\n", "\n", "\n"},
    {"shape {3}: ", " ", ""},
};
const std::vector<const char*> point_styles{
    "({0}, {1})",
    "[{0}, {1}]",
    "{{{0}, {1}}}",
    "Vec2::new({0}, {1})",
    "new Vector2({0}, {1})",
    "b2Vec2{{{0}, {1}}}",
    "{{x: {0}, y: {1}}}",
    R"({{"y": {1}, "x": {0}}})",
    "{{X={0} Y={1}}}",
    "Point {{ x: {0}, y: {1} }}",
    "(x = {0}, y = {1})",
    "Vector3({0}, {1}, 0)",
    "({0}; {1})",
    "({0} {1})",
    "java.awt.Point[x={0},y={1}]",
};
enum class NumberStyle {
  shortest,
  exponent,
  suffix,
  hex_float,
  float_bits,
  double_bits,
  unicode_minus,
  decimal_comma
};

std::string printed(double value, NumberStyle style) {
  std::string text = fmt::format("{}", value);
  switch (style) {
    case NumberStyle::exponent: return fmt::format("{:+.16E}", value);
    case NumberStyle::suffix: return fmt::format("{:.8f}f", value);
    case NumberStyle::hex_float: return fmt::format("{:a}", value);
    case NumberStyle::float_bits:
      return fmt::format("0x{:08X}", std::bit_cast<std::uint32_t>(static_cast<float>(value)));
    case NumberStyle::double_bits: return fmt::format("0x{:016x}", std::bit_cast<std::uint64_t>(value));
    case NumberStyle::unicode_minus: return value < 0 ? "\u2212" + text.substr(1) : text;
    case NumberStyle::decimal_comma:
      return text.find('.') == std::string::npos ? text : text.replace(text.find('.'), 1, ",");
    case NumberStyle::shortest: break;
  }
  return text;
}

// Appends a random polygon to `text`, and returns it.
Polygon print_polygon(std::string& text, const ListStyle& list, const char* point, NumberStyle style,
                      int shape, Random& random) {
  Polygon polygon;
  for (int i = 0, count = random.integer(3, 5); i < count; ++i) {
    const double unit = random.chance(0.3) ? 1 : 64;
    const Vec2 v =
        polygon.vertices.emplace_back(random.integer(-9999, 9999) / unit, random.integer(-99, 99) / unit);
    const std::string pattern = std::string(i == 0 ? list.open : list.between) + list.vertex_prefix + point +
                                list.vertex_suffix + (i + 1 == count ? std::string(list.close) + '\n' : "");
    text += fmt::format(fmt::runtime(pattern), printed(v.x, style), printed(v.y, style), i, shape);
  }
  return polygon;
}

TEST(Paste, ReadsBackRandomPolygonsInEveryMixOfStyles) {
  Random random(1);
  for (const ListStyle& list : list_styles) {
    for (const char* point : point_styles) {
      for (int number = 0; number <= static_cast<int>(NumberStyle::decimal_comma); ++number) {
        const auto style = static_cast<NumberStyle>(number);
        if (style == NumberStyle::decimal_comma && std::string_view(point).ends_with(", 0)")) continue;
        std::string text;
        std::string expected;
        for (int shape = 0, shapes = random.integer(1, 2); shape < shapes; ++shape) {
          expected += test::shape_text(print_polygon(text, list, point, style, shape, random)) + '\n';
        }
        ASSERT_EQ(outcome_of_pasting(text), expected) << text;
      }
    }
  }
}

}  // namespace
}  // namespace sat
