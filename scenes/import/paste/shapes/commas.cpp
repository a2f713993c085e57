// Cuts a run of numbers into rows by its layout, and settles whether its commas are decimal.
//
// "1,5 2,5" is the point (1.5, 2.5) in a German log, and the points (1, 5) and (2, 5) in others. One
// reading holds for the whole run: commas are decimal only if that reading gives points and the other
// does not, and a run that could be either is refused.
#include <fmt/format.h>

#include <algorithm>

#include "scenes/import/paste/shapes/items.hpp"
#include "scenes/io/text.hpp"

namespace sat::paste {
namespace {

// Numbers with nothing but commas between them: "10,20" may be one number or two.
using Cell = std::span<const Node>;
using Line = std::vector<Cell>;

bool may_be_decimal(Cell cell) {
  if (cell.size() != 2) return false;
  const std::string_view fraction = cell[1].number.text;
  return cell[0].number.whole() && !cell[1].number.folded && is_digit(fraction[0]) &&
         fraction.find_first_of(".xX") == std::string_view::npos;
}

// Nobody writes the number 5 as 05.
bool must_be_decimal(Cell cell) {
  const std::string_view fraction = cell.back().number.text;
  return may_be_decimal(cell) && fraction.size() > 1 && fraction[0] == '0' && is_digit(fraction[1]);
}

struct CommaSurvey {
  std::size_t cells = 0;
  std::size_t pairs = 0;  // cells with a comma in them
  bool possible = true;   // every cell could be one number with a decimal comma
  bool certain = false;   // some cell can be nothing else
  // What stands between the cells of a line.
  bool parted_by_commas = false;
  bool parted_by_semicolons = false;
  bool two_a_line = true;     // each line has two cells
  bool counted_lines = true;  // each line is its own number and then a pair
};

CommaSurvey survey_commas(const std::vector<Line>& lines) {
  CommaSurvey survey;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const Line& line = lines[i];
    survey.two_a_line = survey.two_a_line && line.size() == 2;
    survey.counted_lines = survey.counted_lines && line.size() == 2 && line[0].size() == 1 &&
                           line[1].size() == 2 &&
                           line[0][0].number.value == lines[0][0][0].number.value + static_cast<double>(i);
    for (const Cell& cell : line) {
      ++survey.cells;
      if (cell.size() > 1) ++survey.pairs;
      const std::string_view text = cell[0].number.text;
      const bool has_no_fraction = text.find('.') == std::string_view::npos || text.ends_with('.');
      survey.possible = survey.possible && (cell.size() == 1 ? has_no_fraction : may_be_decimal(cell));
      survey.certain = survey.certain || must_be_decimal(cell);
      if (&cell == line.data()) continue;
      survey.parted_by_commas = survey.parted_by_commas || cell[0].separator == Separator::comma;
      survey.parted_by_semicolons = survey.parted_by_semicolons || cell[0].separator == Separator::semicolon;
    }
  }
  return survey;
}

// As in 0 0,4 0,0 3.
bool commas_part_points(const Line& line) {
  std::vector<std::size_t> widths{0};
  for (const Cell& cell : line) {
    if (cell[0].separator != Separator::blank && &cell != line.data()) widths.push_back(0);
    ++widths.back();
    if (cell.size() > 1) widths.push_back(1);
  }
  return widths.size() >= 3 && widths[0] > 1 && std::equal(widths.begin() + 1, widths.end(), widths.begin());
}

// Commas are decimal where only that reading gives points.
bool commas_are_decimal(const std::vector<Line>& lines, const Contents& contents) {
  const CommaSurvey survey = survey_commas(lines);
  const Node& first = lines[0][0][0];
  if (!survey.possible || survey.pairs == 0) return false;
  if (survey.certain) return true;
  if (commas_part_points(lines[0])) return false;
  // "x = 1,5" and "radius: 1,5" name one number.
  if (survey.cells == 1) {
    const Role role = role_of(first.name.label);
    return axis_of(first.name.label).axis != Axis::none || role == Role::radius || role == Role::angle;
  }
  const ShapeHint hint = contents.statements ? shape_hint_of(first.name.best()) : contents.hint;
  const bool arguments =
      hint == ShapeHint::circle || hint == ShapeHint::rectangle || hint == ShapeHint::segment;
  // One "10,20" on each line is a point on each line.
  if (survey.pairs == survey.cells && survey.cells == lines.size()) return false;
  if (survey.counted_lines && lines.size() >= 3) return false;
  // "1,5 2,5" on each line is an x and a y, unless it is a shape's arguments or four corners on two lines.
  if (survey.two_a_line) return !arguments && (lines.size() != 2 || survey.pairs < survey.cells);
  // As decimals they would make a polygon: three points or more.
  const bool even_as_decimals = survey.cells % 2 == 0 && survey.cells >= 6;
  // Some cells have a comma and some have none, as in "1,5 2 3,25 4", which points would not.
  const bool mixed = survey.pairs < survey.cells;
  if (mixed && !survey.parted_by_commas) return !arguments;
  if (mixed && (survey.cells + survey.pairs) % 2 != 0) return even_as_decimals;
  if (even_as_decimals && (mixed || (survey.parted_by_semicolons && lines.size() == 1)))
    contents.report.refuse(first.line,
                           "these commas may be decimal, or may part x from y; put each point in brackets, "
                           "or use decimal points");
  return false;
}

Number number_of(const Node& node) {
  Number number = node.number;
  if (node.computed) number.problem = "is part of an expression; paste the values that it gives";
  return number;
}

Number decimal_of(Cell cell, Ledger& ledger) {
  Number number = number_of(cell[0]);
  if (cell.size() == 1) return number;
  const std::string text = fmt::format("{}.{}", number.text, cell[1].number.text);
  const Number joined = scan_number(text, false).value_or(Number{0, "", "is not a number"});
  const bool negated = std::signbit(number.value) && !number.text.starts_with('-');
  number.value = negated ? -joined.value : joined.value;
  number.text = cell[1].number.text;
  number.origin = ledger.add_computed(std::array{number.origin, cell[1].number.origin});
  if (number.problem.empty()) number.problem = cell[1].computed ? number_of(cell[1]).problem : joined.problem;
  return number;
}

// A number, and the node that it starts at.
struct Placed {
  Number number;
  const Node* node;
};

// Whether the separators at which `parts` holds cut the numbers into rows of two, or of three, throughout.
template <class Parts>
bool cuts_evenly(std::span<const Placed> numbers, const Parts& parts, std::size_t width) {
  for (std::size_t i = 1; i < numbers.size(); ++i)
    if (parts(i) != (i % width == 0)) return false;
  return numbers.size() % width == 0 && numbers.size() > width;
}

bool third_is_constant(std::span<const Placed> numbers) {
  for (std::size_t i = 2; i < numbers.size(); i += 3)
    if (numbers[i].number.value != numbers[2].number.value) return false;
  return true;
}

void add_row(std::span<const Placed> numbers, Contents& contents) {
  Item row = item_at(*numbers[0].node, ItemKind::numbers);
  row.last_line = numbers.back().node->line;
  for (const Placed& placed : numbers) row.numbers.push_back(placed.number);
  contents.items.push_back(std::move(row));
}

// Layout shows the points of "0 0, 4 0, 0 3", of "0 0; 4 0; 0 3", and of x, y, z triples.
void add_line(std::span<const Placed> numbers, Contents& contents) {
  const auto count_of = [numbers](Separator separator) {
    return std::count_if(numbers.begin() + 1, numbers.end(),
                         [separator](const Placed& n) { return n.node->separator == separator; });
  };
  const auto separators = std::ssize(numbers) - 1;
  const bool by_semicolons =
      count_of(Separator::semicolon) > 0 && count_of(Separator::semicolon) < separators;
  const bool by_commas = !by_semicolons && count_of(Separator::blank) > 1 &&
                         count_of(Separator::tight_comma) + count_of(Separator::comma) >
                             static_cast<std::ptrdiff_t>(numbers.back().node->line - numbers[0].node->line);
  const bool by_line_ends = !by_semicolons && !by_commas && count_of(Separator::blank) > 1 &&
                            numbers.size() > 3 && numbers[2].node->separator == Separator::comma;
  const bool by_blanks = by_commas && numbers[1].node->separator != Separator::blank;
  const auto at_line = [numbers](std::size_t i) { return numbers[i].node->line > numbers[i - 1].node->line; };
  const auto at_blank = [numbers](std::size_t i) { return numbers[i].node->separator == Separator::comma; };
  const bool triples = numbers.size() >= 9 && third_is_constant(numbers) &&
                       (cuts_evenly(numbers, at_line, 3) || cuts_evenly(numbers, at_blank, 3));
  std::size_t begin = 0;
  for (std::size_t i = 1; i <= numbers.size(); ++i) {
    const Separator separator = i < numbers.size() ? numbers[i].node->separator : Separator::line;
    const bool ends = separator == Separator::line ||
                      (by_semicolons               ? separator == Separator::semicolon
                       : by_commas || by_line_ends ? (separator == Separator::blank) == by_blanks
                                                   : triples && i % 3 == 0);
    if (!ends) continue;
    add_row(numbers.subspan(begin, i - begin), contents);
    begin = i;
  }
}

std::vector<Line> lines_of(std::span<const Node> numbers) {
  std::vector<Line> lines;
  for (std::size_t begin = 0, end = 1; begin < numbers.size(); begin = end++) {
    while (end < numbers.size() && numbers[end].separator == Separator::tight_comma) ++end;
    const bool ends_statement = begin > 0 && numbers[begin].separator == Separator::semicolon &&
                                numbers[begin].line > numbers[begin - 1].line;
    if (begin == 0 || numbers[begin].separator >= Separator::line || ends_statement) lines.emplace_back();
    lines.back().push_back(numbers.subspan(begin, end - begin));
  }
  return lines;
}

}  // namespace

void add_rows(std::span<const Node> numbers, Contents& contents) {
  const std::vector<Line> lines = lines_of(numbers);
  const bool decimal = commas_are_decimal(lines, contents);
  if (decimal) contents.report.note(numbers[0].line, "commas between digits are read as decimal commas");
  for (const Line& line : lines) {
    std::vector<Placed> placed;
    for (const Cell& cell : line) {
      if (decimal) placed.push_back({decimal_of(cell, contents.report.ledger), cell.data()});
      for (const Node& node : decimal ? Cell{} : cell) placed.push_back({number_of(node), &node});
    }
    add_line(placed, contents);
  }
}

}  // namespace sat::paste
