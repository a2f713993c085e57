#include "scenes/import/paste/paste.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "core/geometry/shape_parts.hpp"
#include "scenes/import/grammars/grammars.hpp"
#include "scenes/import/paste/accounts.hpp"
#include "scenes/import/paste/code/code.hpp"
#include "scenes/import/paste/shapes/items.hpp"
#include "scenes/import/paste/text/expression.hpp"
#include "scenes/import/paste/text/rewrite.hpp"
#include "scenes/io/limits.hpp"
#include "scenes/io/text.hpp"
#include "scenes/model/budget.hpp"

namespace sat::paste {
namespace {

// Equal for shapes that are the same in the world. A segment may run either way.
std::vector<double> identity_of(const Body& body) {
  Shape shape = transformed(body.shape, body.placement);
  const double* radius = radius_of(shape);
  const Vec2 direction = body.endless.value_or(Vec2{});
  std::vector<double> identity{radius != nullptr ? *radius : -1, direction.x, direction.y};
  std::vector<Vec2*> points = points_of(shape);
  if (points.size() == 2 && std::pair(points[1]->x, points[1]->y) < std::pair(points[0]->x, points[0]->y))
    std::swap(points[0], points[1]);
  for (const Vec2* point : points) identity.insert(identity.end(), {point->x, point->y});
  return identity;
}

// Code that tests a shape twice, or draws the shape that it tests, still has one shape.
void merge_echoes(std::vector<Body>& bodies) {
  if (std::ranges::none_of(bodies, &Body::echo)) return;
  std::map<std::vector<double>, Body*> known;
  for (Body& body : bodies)
    if (!body.echo && body.joining != Joining::points) known.emplace(identity_of(body), &body);
  for (Body& body : bodies) {
    if (!body.echo) continue;
    const auto [first, fresh] = known.emplace(identity_of(body), &body);
    body.echo = !fresh;
    if (!fresh)
      first->second->sources.insert(first->second->sources.end(), body.sources.begin(), body.sources.end());
  }
  std::erase_if(bodies, [](const Body& body) { return body.echo; });
}

bool is_about_lines(std::span<const Token> tokens) {
  constexpr std::size_t most_tokens = 2000;  // a bug report's worth; a longer text is data
  bool lines = false;
  for (const Token& token : tokens.first(std::min(tokens.size(), most_tokens))) {
    if (token.kind != TokenKind::word) continue;
    if (mentions(token.text, " polygon polygons poly triangle quad hull vertices corners ")) return false;
    lines = lines || (token.text != "line" && mentions(token.text, " line lines segment segments "));
  }
  return lines;
}

Node tree_of(std::string_view text, Report& report) {
  const std::vector<Token> tokens = with_constants_folded(tokenize(text, report), report);
  report.about_lines = is_about_lines(tokens);
  return parse_tree(tokens, report);
}

std::vector<Body> bodies_in(std::string_view text, Report& report) {
  Node root = tree_of(text, report);
  mark_geometry(root, report.ledger);
  std::vector<Body> bodies = read_code(root, report);
  drop_what_is_read(root, report.ledger);
  for (Body& body : find_bodies(root, report)) {
    if (body.cut) report.refuse(body.line, "this list is cut short by an ellipsis; print all of it");
    bodies.push_back(std::move(body));
  }
  std::ranges::stable_sort(bodies, {}, &Body::order);
  merge_echoes(bodies);
  return bodies;
}

// A ray with no end reaches a twentieth past the furthest of the other shapes.
void extend_rays(std::vector<Body>& bodies, Aabb bounds) {
  if (std::ranges::none_of(bodies, [](const Body& body) { return body.endless.has_value(); })) return;
  for (const Body& body : bodies) bounds.include(bounds_of(transformed(body.shape, body.placement)));
  for (Body& body : bodies) {
    if (!body.endless) continue;
    const Vec2 start = *points_of(body.shape)[0];
    const Vec2 along = *body.endless / length(*body.endless);
    const Vec2 furthest{along.x > 0 ? bounds.max.x : bounds.min.x, along.y > 0 ? bounds.max.y : bounds.min.y};
    const double reach = dot(furthest - start, along) + bounds.longest_side() / 20;
    body.shape = Segment{start, start + (reach > 0 ? along * reach : *body.endless)};
  }
}

Figure figure_of(Body body, const std::string& file) {
  // A name that was cut to length may have lost part of a character.
  const auto clean = [&file](std::string name) {
    return name.starts_with('$') ? "" : decode_text(std::move(name), file);
  };
  Figure figure;
  figure.body.name = clean(std::move(body.name));
  figure.body.position = body.placement.position;
  figure.body.angle = body.placement.angle;
  figure.body.scale = body.placement.scale;
  figure.measures = body.measures;
  figure.convention = clean(std::move(body.convention));
  for (std::string& name : body.point_names) figure.point_names.push_back(clean(std::move(name)));
  if (body.joining) {
    figure.joining = *body.joining;
    figure.points = std::move(filled_outline(body.shape)->vertices);
  } else if (!body.measures) {
    figure.body.shapes.push_back({std::move(body.shape)});
  }
  return figure;
}

// Adds what the tolerant reader finds in `text` to what the grammars found.
void read_tolerantly(std::string_view text, const std::string& file, Report& report, Reading& reading) {
  const Rewritten plain = with_plain_characters(text);
  const Rewritten records = with_tables_as_records(plain.text, report);
  std::vector<Body> bodies = bodies_in(records.text, report);
  Aabb others;
  for (const Figure& figure : reading.figures) others.include(bounds_of(figure.body.shapes[0].shape));
  extend_rays(bodies, others);

  const auto span_of = [&](std::string_view literal) {
    const auto begin = static_cast<std::size_t>(literal.data() - records.text.data());
    return TextSpan{plain.source_of(records.source_of(begin)),
                    plain.source_of(records.source_of(begin + literal.size()))};
  };
  std::vector<NumberUse> numbers = settle_ledger(bodies, report, span_of);
  std::vector<Figure> figures;
  SceneBudget budget;
  for (Body& body : bodies) {
    const std::size_t line = body.line;
    const Figure& figure = figures.emplace_back(figure_of(std::move(body), file));
    for (std::size_t i = 0; i < figure.body_count(); ++i)
      if (const auto cause = budget.admit(figure.body_at(i))) report.refuse(line, *cause);
  }
  for (NumberUse& number : numbers) number.figure += static_cast<std::uint32_t>(reading.figures.size());
  reading.numbers.insert(reading.numbers.end(), numbers.begin(), numbers.end());
  std::ranges::move(figures, std::back_inserter(reading.figures));
}

// Returns the text with blanks where the grammars have read it.
std::string take_from_grammars(std::string_view text, grammars::Reading found, Reading& reading) {
  reading.y_axis = found.y_axis;
  for (SourcedBody& sourced : found.bodies) {
    for (const TextSpan span : sourced.sources)
      reading.numbers.push_back(
          {span, NumberUse::Kind::used, static_cast<std::uint32_t>(reading.figures.size())});
    reading.figures.push_back({std::move(sourced.body)});
  }
  std::string rest(text);
  for (const TextSpan span : found.consumed)
    for (std::size_t i = span.begin; i < span.end; ++i)
      if (rest[i] != '\n') rest[i] = ' ';
  return rest;
}

// The first `count` figures are in the order of the text, and so are the rest. Interleaves them, going by
// each one's last number, since its first may be a constant from far above.
void merge_in_order(Reading& reading, std::size_t count) {
  std::vector<std::size_t> ends(reading.figures.size());
  for (const NumberUse& number : reading.numbers)
    if (number.kind == NumberUse::Kind::used)
      ends[number.figure] = std::max(ends[number.figure], number.span.end);
  std::vector<Figure> merged;
  std::vector<std::uint32_t> places(ends.size());
  for (std::size_t a = 0, b = count; merged.size() < ends.size();) {
    const std::size_t next = b == ends.size() || (a < count && ends[a] <= ends[b]) ? a++ : b++;
    places[next] = static_cast<std::uint32_t>(merged.size());
    merged.push_back(std::move(reading.figures[next]));
  }
  reading.figures = std::move(merged);
  for (NumberUse& number : reading.numbers)
    if (number.kind == NumberUse::Kind::used) number.figure = places[number.figure];
}

}  // namespace

Reading interpret(std::string_view text, const std::string& file, Warnings& warnings) {
  Report report(file);
  if (text.size() > limits::pasted_bytes)
    report.refuse(
        0,
        fmt::format("is not a scene file or a level, and is larger than the limit of {} MiB for other text",
                    limits::pasted_bytes / limits::mebibyte));
  Reading reading;
  if (std::optional<grammars::Reading> found = grammars::read(text, file, warnings)) {
    const std::size_t count = found->bodies.size();
    read_tolerantly(take_from_grammars(text, std::move(*found), reading), file, report, reading);
    merge_in_order(reading, count);
  } else {
    read_tolerantly(text, file, report, reading);
  }
  if (reading.figures.empty()) report.refuse_as_empty();
  report.give_warnings(warnings);
  add_other_numbers(reading.numbers, text);
  return reading;
}

}  // namespace sat::paste
