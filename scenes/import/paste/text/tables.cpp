// Tables, rewritten as one record a row: CSV, spreadsheet cells, Markdown, console.table and data frames. A
// table starts at a line that names an x and a y and holds no number, and ends at a row with no coordinate.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "scenes/import/paste/text/names.hpp"
#include "scenes/import/paste/text/rewrite.hpp"
#include "scenes/io/text.hpp"

namespace sat::paste {
namespace {

using Cells = std::vector<std::string_view>;
constexpr std::size_t most_columns = 256;  // a line with more cells is a list of numbers, and not a row

std::string_view unquoted(std::string_view cell) {
  cell = trimmed(cell);
  if (cell.starts_with("=\"")) cell.remove_prefix(1);
  const bool quoted = cell.size() >= 2 && (cell[0] == '"' || cell[0] == '\'') && cell.back() == cell[0];
  return quoted ? trimmed(cell.substr(1, cell.size() - 2)) : cell;
}

// A blank as the delimiter stands for any run of blanks.
Cells cells_of(std::string_view line, char delimiter) {
  Cells cells;
  bool quoted = false;
  std::size_t begin = 0;
  for (std::size_t at = 0; at <= line.size() && cells.size() <= most_columns; ++at) {
    if (at < line.size() && line[at] == '"') quoted = !quoted;
    if (at < line.size() && (quoted || !(delimiter == ' ' ? is_blank(line[at]) : line[at] == delimiter)))
      continue;
    if (delimiter != ' ' || at > begin) cells.push_back(unquoted(line.substr(begin, at - begin)));
    begin = at + 1;
  }
  return cells;
}

struct Header {
  char delimiter = ',';
  std::vector<std::string> names;
  std::vector<bool> geometric;
};

// Without its unit: "x (px)" is "x".
std::string column_name(std::string_view cell) {
  std::string name(trimmed(cell.substr(0, cell.find_first_of("([", 1))));
  for (char& c : name)
    if (!is_letter(c) && !is_digit(c)) c = '_';
  return name;
}

// "x1" is a name; "x 10" and "x:10" are values.
bool holds_number(std::string_view cell) {
  for (std::size_t i = 0; i < cell.size(); ++i)
    if (is_digit(cell[i]) &&
        (i == 0 || (!is_letter(cell[i - 1]) && !is_digit(cell[i - 1]) && cell[i - 1] != '_')))
      return true;
  return false;
}

std::optional<Header> header_of(std::string_view line) {
  constexpr std::size_t longest_header = 2000;  // spares long lines of data five tries at cutting them up
  if (line.size() > longest_header || line.find_first_of("={}<>") != std::string_view::npos)
    return std::nullopt;
  if (trimmed(line).starts_with("# ")) {
    // NumPy writes its header as a comment. But "# x, y" is as likely a remark above a list in code.
    line = trimmed(line).substr(2);
    if (line == "x, y" || line == "x,y") return std::nullopt;
  }
  for (const char delimiter : {'\t', '|', ';', ',', ' '}) {
    Header header{delimiter};
    bool has_x = false;
    bool has_y = false;
    bool has_values = false;
    for (const std::string_view cell : cells_of(line, delimiter)) {
      const std::string& name = header.names.emplace_back(column_name(cell));
      const Axis axis = axis_of(name).axis;
      const Role role = role_of(name);
      has_x = has_x || axis == Axis::x;
      has_y = has_y || axis == Axis::y;
      has_values = has_values || holds_number(cell);
      header.geometric.push_back(axis != Axis::none || role == Role::radius || role == Role::angle);
    }
    if (has_x && has_y && !has_values) return header;
  }
  return std::nullopt;
}

// The cell as a plain number, with a decimal point and no groups; none if it is not one.
std::optional<std::string> number_in(std::string_view cell) {
  std::string text(cell.substr(cell.starts_with('\'') ? 1 : 0));
  const std::size_t mark = text.find_last_of(".,");
  // With both marks, or one mark twice, the earlier ones group thousands.
  if (mark != std::string::npos) {
    const bool repeated = text.find(text[mark]) < mark;
    const std::size_t first = text.find_first_of(".,");
    if (first < mark && (mark - first) % 4 != 0) return std::nullopt;
    text[mark] = repeated ? ',' : '@';
    std::erase_if(text, [](char c) { return c == '.' || c == ','; });
    std::replace(text.begin(), text.end(), '@', '.');
  }
  const std::size_t start = text.find_first_not_of("+-.");
  if (start == std::string::npos || !is_digit(text[start])) return std::nullopt;
  for (const std::string_view unit : {" px", " m"})
    if (text.ends_with(unit)) text.resize(text.size() - unit.size());
  const auto plain = [](char c) { return is_digit(c) || is_letter(c) || c == '.' || c == '-' || c == '+'; };
  return std::all_of(text.begin(), text.end(), plain) && !text.ends_with('-') ? std::optional(text)
                                                                              : std::nullopt;
}

bool is_summary(std::string_view cell) {
  return is_among(lower_case(cell), " total totals sum mean average avg ");
}

struct Row {
  std::size_t line = 0;  // from 0
  Cells cells;
};

class TableWriter {
 public:
  TableWriter(const Header& header, std::span<const std::string_view> lines, Report& report)
      : header_(header), lines_(lines), report_(report) {}

  // Returns the line after the table.
  std::size_t gather(std::size_t line) {
    for (; line < lines_.size(); ++line) {
      const std::string_view text =
          lines_[line].substr(0, std::min(lines_[line].find("# "), lines_[line].find(" //")));
      const bool cut = text.find("...") != std::string_view::npos;
      if (!cut && text.find_first_not_of("-=+|:;,\" \t") == std::string_view::npos) continue;
      Cells cells = cells_of(text, header_.delimiter);
      // A data frame gives its index no heading.
      if (header_.delimiter == ' ' && cells.size() == header_.names.size() + 1 &&
          (indexed_ || (rows_.empty() && (cells[0] == "0" || cells[0] == "1")))) {
        indexed_ = true;
        cells.erase(cells.begin());
      }
      if (!cut && !has_coordinate(cells)) break;
      if (std::ranges::any_of(cells, is_summary)) {
        report_.leave_out(line + 1, "this row sums up the others");
        return line + 1;
      }
      rows_.push_back({line, std::move(cells)});
    }
    return line;
  }

  bool empty() const { return rows_.empty(); }
  std::size_t last_line() const { return rows_.back().line; }

  // Appends the lines from `line` to the last row. The lines lie within `text`.
  void write(std::size_t line, std::string_view text, Rewritten& out) {
    check_marks();
    const std::optional<std::size_t> shape = shape_column();
    const std::optional<std::size_t> order = shape ? std::nullopt : counting_column();
    std::map<std::string_view, std::size_t> shapes;
    for (const Row& row : rows_) {
      out.text.append(row.line - std::exchange(line, row.line), '\n');
      if (shape)
        out.text +=
            fmt::format("shape[{}].add", shapes.emplace(cell(row, *shape), shapes.size()).first->second);
      if (order) out.text += fmt::format("[{}] ", cell(row, *order));
      write_record(row, text, out);
    }
  }

 private:
  static std::string_view cell(const Row& row, std::size_t column) {
    return column < row.cells.size() ? row.cells[column] : "";
  }

  bool has_coordinate(const Cells& cells) const {
    for (std::size_t i = 0; i < std::min(cells.size(), header_.names.size()); ++i)
      if (header_.geometric[i] && number_in(cells[i])) return true;
    return false;
  }

  // Beside 2.5, the comma of 1,234 groups thousands; beside 2,5 it does not. A table may not do both.
  void check_marks() const {
    const Row* with_comma = nullptr;
    bool with_point = false;
    bool surely_decimal = false;
    for (const Row& row : rows_) {
      for (std::size_t i = 0; i < header_.names.size(); ++i) {
        const std::size_t mark = cell(row, i).find_last_of(".,");
        if (!header_.geometric[i] || mark == std::string_view::npos || !number_in(cell(row, i))) continue;
        with_point = with_point || cell(row, i)[mark] == '.';
        if (cell(row, i)[mark] != ',') continue;
        with_comma = &row;
        const double whole = std::abs(parse_number(cell(row, i).substr(0, mark)).value_or(0));
        surely_decimal = surely_decimal || cell(row, i).size() != mark + 4 || whole < 1 || whole > 999;
      }
    }
    // A locale that parts cells with semicolons does so because its comma is decimal.
    if (with_comma != nullptr && !with_point && !surely_decimal && header_.delimiter != ';')
      report_.refuse(with_comma->line + 1,
                     "a comma before three digits may be decimal, or may group thousands; write the numbers "
                     "without it");
    if (with_comma != nullptr && with_point)
      report_.refuse(with_comma->line + 1, "the table's numbers have both decimal points and commas");
  }

  // One that names the shape of each row: it has several values, each in three rows or more.
  std::optional<std::size_t> shape_column() const {
    for (std::size_t i = 0; i < header_.names.size(); ++i) {
      if (header_.geometric[i] || !names_a_shape(header_.names[i])) continue;
      std::map<std::string_view, std::size_t> counts;
      for (const Row& row : rows_) ++counts[cell(row, i)];
      const auto listed = [](const auto& count) { return count.second >= 3; };
      if (counts.size() > 1 && std::any_of(counts.begin(), counts.end(), listed)) return i;
    }
    return std::nullopt;
  }

  std::optional<std::size_t> counting_column() const {
    for (std::size_t i = 0; i < header_.names.size() && rows_.size() >= 3; ++i) {
      const std::string_view first = cell(rows_[0], i);
      const auto whole = [i](const Row& row) {
        return !cell(row, i).empty() &&
               cell(row, i).find_first_not_of("0123456789") == std::string_view::npos;
      };
      if (!header_.geometric[i] && (first == "0" || first == "1") &&
          parse_number(cell(rows_[2], i)) == *parse_number(first) + 2 &&
          std::all_of(rows_.begin(), rows_.end(), whole))
        return i;
    }
    return std::nullopt;
  }

  void write_record(const Row& row, std::string_view text, Rewritten& out) const {
    for (std::size_t i = header_.names.size(); i < row.cells.size(); ++i)
      if (!row.cells[i].empty())
        report_.refuse(row.line + 1, "this row has more cells than the header has names");
    out.text += '{';
    for (std::size_t i = 0; i < header_.names.size(); ++i) {
      if (!header_.geometric[i]) continue;
      const std::string name = lower_case(header_.names[i]);
      if (cell(row, i).empty() && name != "x" && name != "y") continue;
      const std::optional<std::string> number = number_in(cell(row, i));
      if (!number)
        report_.refuse(row.line + 1, fmt::format("expected a number under {}, but got {}",
                                                 excerpt(header_.names[i]), excerpt(cell(row, i))));
      const auto offset = static_cast<std::size_t>(cell(row, i).data() - text.data());
      out.text += header_.names[i] + ": ";
      out.continue_at(offset);
      out.text += *number;
      out.continue_at(offset + cell(row, i).size());
      out.text += ", ";
    }
    out.text += '}';
  }

  const Header& header_;
  std::span<const std::string_view> lines_;
  Report& report_;
  std::vector<Row> rows_;
  bool indexed_ = false;
};

}  // namespace

Rewritten with_tables_as_records(std::string_view text, Report& report) {
  std::vector<std::string_view> lines;
  for (std::size_t begin = 0; begin <= text.size(); begin += lines.back().size() + 1)
    lines.push_back(text.substr(begin, text.find('\n', begin) - begin));
  Rewritten out;
  for (std::size_t line = 0; line < lines.size(); out.text += '\n') {
    const bool may_be_header = lines[line].find_first_of("xXwW") != std::string_view::npos;
    const std::size_t first = line++;
    if (const std::optional<Header> header = may_be_header ? header_of(lines[first]) : std::nullopt) {
      TableWriter table(*header, lines, report);
      const std::size_t end = table.gather(line);
      if (!table.empty()) {
        table.write(first, text, out);
        out.text.append(end - 1 - table.last_line(), '\n');
        line = end;
        continue;
      }
    }
    const auto offset = static_cast<std::size_t>(lines[first].data() - text.data());
    if (out.source_of(out.text.size()) != offset) out.continue_at(offset);
    out.text += lines[first];
  }
  return out;
}

}  // namespace sat::paste
