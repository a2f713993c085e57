#include "scenes/io/json/output.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

namespace sat::json {
namespace {

// -0.0 stays a double: other readers take -0 for the integer 0.
bool is_whole(double number) {
  return std::abs(number) < max_coordinate && number == std::floor(number) &&
         !(number == 0 && std::signbit(number));
}

void make_whole_numbers_integers(Tree& value) {
  if (value.is_structured()) {
    for (Tree& child : value) make_whole_numbers_integers(child);
  } else if (const auto* number = value.get_ptr<const double*>(); number != nullptr && is_whole(*number)) {
    value = static_cast<std::int64_t>(*number);
  }
}

// The library puts a blank after a colon only when it also gives each value a line. No string holds a raw
// newline, so joining those lines is safe, and gives {"a": 1, "b": [2, 3]}.
void join_lines(std::string& lines) {
  char* out = lines.data();
  char previous = 0;
  for (const char c : lines) {
    if (c != '\n') {
      *out++ = c;
    } else if (previous == ',') {
      *out++ = ' ';
    }
    previous = c;
  }
  lines.resize(static_cast<std::size_t>(out - lines.data()));
}

}  // namespace

std::string text(Tree value) {
  make_whole_numbers_integers(value);
  std::string lines = value.dump(/*indent=*/0, ' ', /*ensure_ascii=*/false, Tree::error_handler_t::replace);
  join_lines(lines);
  return lines;
}

Tree object(std::size_t keys) {
  Tree empty(Tree::value_t::object);
  empty.get_ref<Tree::object_t&>().reserve(keys);
  return empty;
}

Tree point(Vec2 at) {
  Tree::array_t coordinates;
  coordinates.reserve(2);
  coordinates.emplace_back(at.x);
  coordinates.emplace_back(at.y);
  return coordinates;
}

Tree points(std::span<const Vec2> list) {
  Tree::array_t items;
  items.reserve(list.size());
  for (const Vec2 at : list) items.push_back(point(at));
  return items;
}

void ObjectWriter::begin_member() {
  if (std::exchange(has_members_, true)) text_ += layout_ == Layout::one_line ? ", " : ",\n ";
}

void ObjectWriter::add(Tree members) {
  if (members.empty()) return;
  begin_member();
  const std::string braced = text(std::move(members));
  text_.append(braced, 1, braced.size() - 2);
}

void ObjectWriter::add_verbatim(std::string_view key, std::string_view source) {
  begin_member();
  text_.append(text(key)).append(": ").append(source);
}

void ObjectWriter::begin_list(std::string_view key) {
  add_verbatim(key, "[");
  list_has_items_ = false;
}

void ObjectWriter::add_item(Tree item) { add_verbatim_item(text(std::move(item))); }

void ObjectWriter::add_verbatim_item(std::string_view source) {
  if (std::exchange(list_has_items_, true)) text_ += layout_ == Layout::one_line ? ", " : ",";
  if (layout_ == Layout::line_per_part) text_ += "\n  ";
  text_ += source;
}

void ObjectWriter::end_list() { text_ += layout_ == Layout::one_line ? "]" : "\n ]"; }

}  // namespace sat::json
