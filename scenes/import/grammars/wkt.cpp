#include "scenes/import/grammars/wkt.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "scenes/import/grammars/cursor.hpp"
#include "scenes/import/grammars/curves.hpp"
#include "scenes/io/limits.hpp"
#include "scenes/io/text.hpp"

namespace sat::grammars {
namespace {

enum class WktKind : std::uint8_t { point, line, arcs, compound, ring, surface, box, collection };

struct WktType {
  std::string_view name;
  WktKind kind = WktKind::collection;
  std::optional<WktKind> member;  // of a collection: what a member is if it does not say
};

constexpr std::array<WktType, 17> wkt_types{{
    {"point", WktKind::point},
    {"linestring", WktKind::line},
    {"circularstring", WktKind::arcs},
    {"compoundcurve", WktKind::compound},
    {"linearring", WktKind::ring},
    {"polygon", WktKind::surface},
    {"triangle", WktKind::surface},
    {"curvepolygon", WktKind::surface},
    {"box", WktKind::box},
    {"multipoint", WktKind::collection, WktKind::point},
    {"multilinestring", WktKind::collection, WktKind::line},
    {"multicurve", WktKind::collection, WktKind::line},
    {"multipolygon", WktKind::collection, WktKind::surface},
    {"multisurface", WktKind::collection, WktKind::surface},
    {"polyhedralsurface", WktKind::collection, WktKind::surface},
    {"tin", WktKind::collection, WktKind::surface},
    {"geometrycollection", WktKind::collection},
}};

// Such as POINT, POINT ZM or POINTM.
std::optional<WktType> take_wkt_type(Cursor& cursor) {
  Cursor after = cursor;
  const std::string word = after.word();
  for (const WktType& type : wkt_types) {
    if (!word.starts_with(type.name)) continue;
    const std::string_view suffix = std::string_view(word).substr(type.name.size());
    if (!suffix.empty() && suffix != "z" && suffix != "m" && suffix != "zm") continue;
    for (const std::string_view more : {"zm", "z", "m"}) after.take_word(more);
    cursor = after;
    return type;
  }
  return std::nullopt;
}

// A number, or what a program prints in place of one.
bool skip_ordinate(Cursor& cursor) {
  const std::string_view rest = cursor.rest();
  if (cursor.at_number()) {
    cursor.advance(std::min(rest.find_first_not_of("0123456789.eE+-", minus_size(rest)), rest.size()));
    return true;
  }
  cursor.take('-');
  return cursor.take_word("nan") || cursor.take_word("inf") || cursor.take_word("infinity");
}

// Only WKT has two numbers with nothing but a blank between them.
bool is_plainly_wkt(Cursor cursor) {
  const std::string_view start = cursor.rest();
  std::optional<WktType> type = take_wkt_type(cursor);
  if (!type) return false;
  const bool capitals = start[1] <= 'Z';
  std::size_t depth = 0;
  for (; depth <= limits::nesting && cursor.take('('); ++depth) {
    Cursor member = cursor;
    if (type->name != "point" && take_wkt_type(member) && (capitals || type->name.size() > 8))
      cursor = member;
  }
  if (cursor.take_word("empty")) return capitals || type->name.size() > 8;
  if (depth > limits::nesting) return capitals;
  std::size_t count = 0;
  while (depth > 0 && count < 5 && skip_ordinate(cursor)) {
    ++count;
    if (cursor.touches_last()) break;
  }
  // Lists in other notations borrow these names: POLYGON((0 0), (4 0), (0 3)) is no ring with two holes.
  if (count < 2 || count > 4 || cursor.peek() == ';') return false;
  const bool may_be_points =
      type->kind == WktKind::point || type->member == WktKind::point || type->name == "geometrycollection";
  if ((cursor.peek() == ')' && !may_be_points) || (type->kind == WktKind::surface && depth > 2)) return false;
  if (capitals) return true;
  // These are also the names of constructors, and of CSS's function.
  if (type->kind == WktKind::point) return cursor.peek() == ')';
  if (type->kind == WktKind::surface) return depth > 1 && cursor.peek() == ',';
  return type->kind != WktKind::box;
}

class WktReader {
 public:
  WktReader(Source& source, Cursor cursor, std::string_view name)
      : source_(source), cursor_(cursor), name_(name) {}

  std::size_t read() {
    geometry({}, 0);
    return cursor_.end_of_last();
  }

 private:
  template <class Read>
  void list(Read read_item) {
    cursor_.expect('(');
    do read_item();
    while (cursor_.take(',') && cursor_.peek() != ')');
    if (!cursor_.take(')')) cursor_.expected(R"-("," or ")")-");
  }

  Vec2 position(Spans& numbers) {
    const auto parted = [this] {
      if (cursor_.touches_last() && cursor_.at_number() && minus_size(cursor_.rest()) == 0)
        cursor_.expected("a blank between two numbers");
    };
    const double x = cursor_.number(numbers);
    parted();
    const double y = cursor_.number(numbers);
    std::size_t extras = 0;
    for (Spans unused; extras < 2; ++extras) {
      parted();
      if (cursor_.take_word("nan") || cursor_.take_word("null")) continue;
      if (!cursor_.at_number()) break;
      cursor_.number(unused);
      source_.note(numbers.back().begin, "only x and y are read, and not z or m");
    }
    // Otherwise a comma is missing, and a vertex would pass for a z and an m.
    if (extras_.value_or(extras) != extras)
      source_.fail(numbers[numbers.size() - 2].begin,
                   fmt::format("this position has {} numbers, but the one before it has {}", 2 + extras,
                               2 + *extras_));
    extras_ = extras;
    return {x, y};
  }

  Ring positions(Spans& numbers) {
    Ring points;
    extras_.reset();
    list([&] { points.push_back(position(numbers)); });
    return points;
  }

  void extend(Subpath& path, WktKind kind) {
    const std::size_t at = cursor_.offset();
    const bool first = path.numbers.empty();
    const Ring points = positions(path.numbers);
    if (first) path.start = points[0];
    if (path.end() != points[0]) source_.fail(at, "this curve does not start where the one before it ends");
    if (kind != WktKind::arcs) {
      for (std::size_t i = 1; i < points.size(); ++i) path.stretches.push_back({points[i], Straight{}});
      return;
    }
    if (points.size() % 2 == 0 || points.size() == 1)
      source_.fail(at, fmt::format("a CIRCULARSTRING has 3, 5, 7... points, but this has {}", points.size()));
    for (std::size_t i = 2; i < points.size(); i += 2)
      path.stretches.push_back(arc_through(points[i - 2], points[i - 1], points[i]));
  }

  WktKind kind_of_curve(bool may_be_compound) {
    const Cursor start = cursor_;
    const WktKind kind = take_wkt_type(cursor_).value_or(WktType{"", WktKind::line}).kind;
    if (kind != WktKind::line && kind != WktKind::arcs && !(kind == WktKind::compound && may_be_compound))
      start.expected("a list of points or a curve");
    return kind;
  }

  Ring curve(WktKind kind, Spans& numbers) {
    Subpath path{cursor_.offset()};
    if (kind == WktKind::compound) {
      list([&] { extend(path, kind_of_curve(false)); });
    } else {
      extend(path, kind);
    }
    numbers.insert(numbers.end(), path.numbers.begin(), path.numbers.end());
    return flattened(path, {}, source_);
  }

  Ring closed_curve(WktKind kind, Spans& numbers) {
    const std::size_t at = cursor_.offset();
    Ring ring = curve(kind, numbers);
    if (ring.front() != ring.back()) source_.note(at, "a ring that does not end where it starts is closed");
    return opened(std::move(ring));
  }

  Polygon surface(Spans& numbers) {
    Polygon polygon;
    Cursor inside = cursor_;
    // People who type it leave out the second pair of brackets.
    if (inside.take('(') && inside.at_number()) return {closed_curve(WktKind::line, numbers), {}};
    list([&] {
      if (cursor_.take_word("empty")) return;
      Ring ring = closed_curve(kind_of_curve(true), numbers);
      (polygon.vertices.empty() ? polygon.vertices : polygon.holes.emplace_back()) = std::move(ring);
    });
    return polygon;
  }

  Shape shape(WktKind kind, Spans& numbers) {
    const std::size_t at = cursor_.offset();
    if (kind == WktKind::surface) return surface(numbers);
    if (kind == WktKind::ring) return Polygon{closed_curve(WktKind::line, numbers), {}};
    if (kind != WktKind::point && kind != WktKind::box) return line_through(curve(kind, numbers));
    // A MULTIPOINT's points need no brackets.
    const Ring points = cursor_.at_number() ? Ring{position(numbers)} : positions(numbers);
    if (points.size() != (kind == WktKind::box ? 2U : 1U))
      source_.fail(at, kind == WktKind::box ? "a BOX has two corners" : "a POINT has one position");
    if (kind == WktKind::point) return Circle{points[0], 0};
    return Polygon{{points[0], {points[1].x, points[0].y}, points[1], {points[0].x, points[1].y}}, {}};
  }

  void geometry(std::optional<WktKind> usual, std::size_t depth) {
    const std::size_t at = cursor_.offset();
    if (depth > limits::nesting)
      cursor_.fail(fmt::format("nesting is deeper than the limit of {}", limits::nesting));
    std::optional<WktType> type = take_wkt_type(cursor_);
    if (type) extras_.reset();
    if (!type && !usual) cursor_.expected("a geometry, such as POINT or POLYGON");
    if (!type) type = {"", *usual};
    if (cursor_.take_word("empty")) return source_.leave_out(at, "an EMPTY geometry");
    if (type->kind == WktKind::collection) return list([&] { geometry(type->member, depth + 1); });
    Spans numbers;
    Shape found = shape(type->kind, numbers);
    if (numbers.empty()) return source_.leave_out(at, "an EMPTY geometry");
    source_.add(at, name_, std::move(found), std::move(numbers));
  }

  Source& source_;
  Cursor cursor_;
  std::string_view name_;
  std::optional<std::size_t> extras_;  // how many numbers followed x and y in the last position
};

Cursor after_srid(const Source& source, std::size_t at) {
  Cursor cursor(source, {at, source.text().size()});
  if (cursor.take_word("srid") && cursor.take('=')) {
    while (is_digit(cursor.peek()) || cursor.peek() == '-') cursor.advance(1);
    cursor.take(';');
  }
  return cursor;
}

}  // namespace

bool is_wkt_at(const Source& source, std::size_t at) { return is_plainly_wkt(after_srid(source, at)); }

std::size_t read_wkt(Source& source, std::size_t at, std::string_view name) {
  return WktReader(source, after_srid(source, at), name).read();
}

}  // namespace sat::grammars
