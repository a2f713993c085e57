// Fills in the programs under assets/repro.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "assets/assets.hpp"
#include "core/support/match.hpp"
#include "scenes/formats/repro/repro_case.hpp"

namespace sat::repro {
namespace {

// Each is a format string for the part's fields.
struct Syntax {
  std::string_view indent;
  std::string_view step;  // a further indent
  std::string_view point;
  std::string_view points;
  std::string_view holes;
  std::string_view shape;
  std::string_view contact;
  std::string_view statement;
  std::string_view yes = "true";
  std::string_view no = "false";
};

Syntax syntax_of(Format language) {
  switch (language) {
    case Format::cpp:
      return {"  ", "    ", "{{{}}}", "{{{}}}", "{{{}}}", "Shape{{{}}}", "Contact{{{}}}", "check({});"};
    case Format::csharp:
      return {"        ",
              "    ",
              "P({})",
              "new Point[] {{{}}}",
              "new Point[][] {{{}}}",
              "MakeShape({})",
              "MakeContact({})",
              "Check({});"};
    case Format::javascript:
      return {"", "  ", "[{}]", "[{}]", "[{}]", "shape({})", "contact({})", "check({});"};
    case Format::python:
      return {"    ",      "    ",        "({})",      "[{}]", "[{}]",
              "Shape({})", "Contact({})", "check({})", "True", "False"};
    default: return {"\t", "\t", "[{}]", "[{}]", "[{}]", "shape({})", "contact({})", "check({})"};
  }
}

// Reads back bit for bit, and is never taken for an integer.
std::string real_literal(double value) {
  if (std::abs(value) < max_coordinate && value == std::floor(value)) return fmt::format("{:.1f}", value);
  std::array<char, 32> digits{};
  const std::string text(digits.data(),
                         std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

// Names come from the user's files, and must stay text in every language.
std::string string_literal(std::string text) {
  const auto unsafe = [](char c) { return c < ' ' || c > '~' || c == '"' || c == '\\' || c == '?'; };
  std::replace_if(text.begin(), text.end(), unsafe, '_');
  return '"' + text + '"';
}

class CaseWriter {
 public:
  explicit CaseWriter(Format language) : syntax_(syntax_of(language)) {}

  std::string statement(const Case& found) const {
    const PairAnswer& answer = found.answer;
    const std::string expected =
        fill(syntax_.contact, fmt::format("{}, {}, {}", answer.colliding ? syntax_.yes : syntax_.no,
                                          real_literal(answer.depth), point(answer.normal)));
    const char* rule = "exact";
    if (answer.colliding && answer.depth == 0) rule = "touching";
    if (answer.concave) rule = "concave";
    const std::string next = "," + new_line(1);
    return std::string(syntax_.indent) +
           fill(syntax_.statement, string_literal(found.name) + next + shape(found.a) + next +
                                       shape(found.b) + next +
                                       fmt::format("{}, {:.2g}, \"{}\"", expected, tolerance(found), rule));
  }

 private:
  static std::string fill(std::string_view pattern, const std::string& fields) {
    return fmt::format(fmt::runtime(pattern), fields);
  }

  // Wide enough for an engine in 32-bit floats near the origin.
  static double tolerance(const Case& found) {
    const double a = bounds_of(found.a).longest_side();
    const double b = bounds_of(found.b).longest_side();
    return std::max(1e-3 * (a > 0 && b > 0 ? std::min(a, b) : std::max(a, b)), 2 * default_epsilon);
  }

  std::string new_line(int steps) const {
    std::string text = "\n" + std::string(syntax_.indent);
    for (int i = 0; i < steps; ++i) text += syntax_.step;
    return text;
  }

  std::string point(Vec2 at) const {
    return fill(syntax_.point, real_literal(at.x) + ", " + real_literal(at.y));
  }

  std::string points(const Ring& ring) const {
    std::string list;
    constexpr std::size_t widest_line = 90;
    std::size_t line_start = 0;
    for (const Vec2 at : ring) {
      const std::string text = point(at);
      if (!list.empty()) {
        const bool full = list.size() - line_start + text.size() > widest_line;
        if (full) line_start = list.size();
        list += full ? "," + new_line(2) : ", ";
      }
      list += text;
    }
    return fill(syntax_.points, list);
  }

  std::string shape(const char* kind, const Ring& ring, double radius = 0,
                    const std::vector<Ring>& holes = {}) const {
    std::string list;
    for (const Ring& hole : holes) list += (list.empty() ? "" : ",") + new_line(2) + points(hole);
    return fill(syntax_.shape, fmt::format("\"{}\", {}, {}, {}", kind, points(ring), real_literal(radius),
                                           fill(syntax_.holes, list)));
  }

  std::string shape(const Shape& any) const {
    return match(
        any, [&](const Polygon& polygon) { return shape("polygon", polygon.vertices, 0, polygon.holes); },
        [&](const Circle& circle) { return shape("circle", {circle.center}, circle.radius); },
        [&](const Capsule& capsule) { return shape("capsule", {capsule.a, capsule.b}, capsule.radius); },
        [&](const Segment& segment) { return shape("segment", {segment.a, segment.b}); },
        [&](const Chain& chain) { return shape(chain.loop ? "loop" : "chain", chain.vertices); });
  }

  Syntax syntax_;
};

}  // namespace

std::string write_test(std::span<const Case> cases, Format language) {
  const CaseWriter writer(language);
  std::string statements;
  for (const Case& found : cases) statements += (statements.empty() ? "" : "\n") + writer.statement(found);
  std::string program(asset(fmt::format("repro/test{}.in", file_ending(language))));
  constexpr std::string_view marker = "@CASES@";
  return program.replace(program.find(marker), marker.size(), statements);
}

}  // namespace sat::repro
