#include "scenes/import/godot/godot_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scenes/io/input_error.hpp"
#include "scenes/io/limits.hpp"
#include "scenes/io/text.hpp"

namespace sat::godot {
namespace {

class FileParser {
 public:
  FileParser(std::string_view text, File& file) : text_(text), file_(file) {}

  void run(FunctionRef<bool(std::string_view)> wanted) {
    while (skip_blanks()) {
      if (peek() == '[') {
        heading();
        continue;
      }
      if (file_.sections.empty()) file_.sections.emplace_back();
      const std::string name = key();
      if (wanted(name)) {
        file_.sections.back().properties.set(name,
                                             name.ends_with("/shapes") && peek() == '[' ? list() : value());
      } else {
        skip_value();
      }
    }
  }

 private:
  char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }
  void advance() { line_ += text_[at_++] == '\n' ? 1 : 0; }

  [[noreturn]] void fail(std::size_t line, const std::string& cause) const {
    throw InputError(file_.path, fmt::format("line {}", line), cause);
  }
  [[noreturn]] void expected(std::string_view what) const {
    const std::string_view rest = text_.substr(at_);
    fail(line_,
         fmt::format("expected {}, but {}", what,
                     rest.empty() ? "the file ends" : "got " + excerpt(rest.substr(0, rest.find('\n')))));
  }

  bool skip_blanks() {
    while (is_blank(peek()) || peek() == ';') {
      if (peek() == ';') at_ = std::min(text_.find('\n', at_), text_.size());
      if (at_ < text_.size()) advance();
    }
    return at_ < text_.size();
  }

  std::string_view bare_word() {
    const std::size_t begin = at_;
    while (is_letter(peek()) || is_digit(peek()) || peek() == '_' || peek() == '.' || peek() == '-' ||
           peek() == '+')
      ++at_;
    return text_.substr(begin, at_ - begin);
  }

  std::string quoted() {
    const std::size_t line = line_;
    std::string text;
    for (advance(); peek() != '"'; advance()) {
      const bool escaped = peek() == '\\';
      if (escaped) advance();
      if (at_ >= text_.size()) fail(line, "this string is never closed");
      text += escaped && peek() == 'n' ? '\n' : escaped && peek() == 't' ? '\t' : peek();
    }
    advance();
    return text;
  }

  std::string key() {
    std::string name;
    if (peek() == '"') {
      name = quoted();
    } else {
      const std::size_t end = std::min(text_.find_first_of("=\n", at_), text_.size());
      if (end == text_.size() || text_[end] != '=') expected("a [section] or key = value");
      name = trimmed(text_.substr(at_, end - at_));
      at_ = end;
    }
    equals_sign();
    return name;
  }

  void equals_sign() {
    skip_blanks();
    if (peek() != '=') expected(R"("=")");
    advance();
    skip_blanks();
  }

  void heading() {
    if (file_.sections.size() >= 2 * limits::nodes)
      fail(line_, fmt::format("more sections than the limit of {}", 2 * limits::nodes));
    Section& section = file_.sections.emplace_back();
    section.line = line_;
    advance();
    section.tag = bare_word();
    while (skip_blanks() && peek() != ']') {
      const std::string name(bare_word());
      if (name.empty()) expected(R"(an attribute or "]")");
      equals_sign();
      constexpr std::string_view wanted =
          " format id uid type path name parent instance instance_placeholder ";
      if (wanted.find(' ' + name + ' ') != std::string_view::npos) {
        section.attributes.set(name, value());
      } else {
        skip_value();
      }
    }
    if (peek() != ']') expected(R"("]")");
    advance();
  }

  void skip_brackets() {
    const std::size_t line = line_;
    std::size_t depth = 0;
    do {
      const char c = peek();
      if (at_ >= text_.size()) fail(line, "this bracket is never closed");
      if (c == '"') {
        quoted();
        continue;
      }
      if ((c == '(' || c == '[' || c == '{') && ++depth > limits::nesting)
        fail(line_, fmt::format("nesting is deeper than the limit of {}", limits::nesting));
      if (c == ')' || c == ']' || c == '}') --depth;
      advance();
    } while (depth > 0);
  }

  // Such as &"name", Color(1, 1, 1), {...} and Array[int]([1]).
  void skip_value() {
    const std::size_t begin = at_;
    if (peek() == '&' || peek() == '^' || peek() == '@' || peek() == '#') advance();
    if (peek() == '"') {
      quoted();
      return;
    }
    bare_word();
    if (peek() == '[' || peek() == '{') skip_brackets();
    if (peek() == '(') skip_brackets();
    if (at_ == begin) expected("a value");
  }

  void arguments(Value& value) {
    for (advance(); skip_blanks() && peek() != ')';) {
      if (value.numbers.empty()) value.quoted = peek() == '"';
      const std::string argument = peek() == '"' ? quoted() : std::string(bare_word());
      if (value.text.empty()) value.text = argument;
      // What is not a finite number is refused only if the value is used.
      value.numbers.push_back(parse_number(argument).value_or(NAN));
      if (value.numbers.size() > 2 * limits::vertices)
        value.fail(fmt::format("more vertices than the limit of {}", limits::vertices));
      skip_blanks();
      if (peek() != ',') break;
      advance();
    }
  }

  // Calls `item` for each, from the opening bracket to past the closing one.
  void each_item(char closer, FunctionRef<void()> item) {
    for (advance(); skip_blanks() && peek() != closer;) {
      item();
      if (skip_blanks() && peek() != ',') break;
      if (at_ < text_.size()) advance();
    }
    if (peek() != closer) expected(fmt::format(R"("," or "{}")", closer));
    advance();
  }

  const Value* list() {
    Value& list = new_value();
    each_item(']', [&] {
      Values& members = list.items.emplace_back();
      if (peek() != '{') return members.set("", value());
      new_value();  // so that empty ones count toward the limit too
      each_item('}', [&] {
        if (peek() != '"') expected("a key in double quotes");
        const std::string name = quoted();
        if (!skip_blanks() || peek() != ':') expected(R"(":")");
        advance();
        skip_blanks();
        members.set(name, value());
      });
    });
    return &list;
  }

  Value& new_value() {
    constexpr std::size_t most_values = 8 * limits::nodes;  // a node and its resources keep a handful each
    if (file_.values.size() >= most_values)
      fail(line_, fmt::format("more values than the limit of {}", most_values));
    return file_.values.emplace_back(Value{&file_, line_});
  }

  const Value* value() {
    Value& value = new_value();
    const std::size_t begin = at_;
    if (peek() == '"') {
      value.text = quoted();
      return &value;
    }
    value.word = bare_word();
    if (const std::optional<double> number = parse_number(value.word)) {
      value.numbers = {*number};
      value.text.swap(value.word);
    } else if (peek() == '(') {
      arguments(value);
      if (peek() != ')') value.numbers = {NAN};
    }
    // A script may give any kind of value to a property with one of the engine's names.
    at_ = begin;
    line_ = value.line;
    skip_value();
    return &value;
  }

  std::string_view text_;
  File& file_;
  std::size_t at_ = 0;
  std::size_t line_ = 1;
};

const std::vector<double>& checked_numbers(const Value& value, bool well_formed, std::string_view what) {
  const auto usable = [](double number) { return std::abs(number) <= max_coordinate; };
  if (!well_formed) value.fail(fmt::format("expected {}", what));
  if (!std::all_of(value.numbers.begin(), value.numbers.end(), usable))
    value.fail("a value is not a number, or is beyond the limit of 1e15");
  return value.numbers;
}

}  // namespace

double Value::number() const {
  return checked_numbers(*this, word.empty() && numbers.size() == 1, "a number")[0];
}

Vec2 Value::vector() const {
  const std::vector<double>& parts = checked_numbers(*this, numbers.size() == 2, "a Vector2");
  return {parts[0], parts[1]};
}

Ring Value::points() const {
  const std::vector<double>& parts =
      checked_numbers(*this, !word.empty() && numbers.size() % 2 == 0, "an array of pairs of numbers");
  Ring ring(parts.size() / 2);
  for (std::size_t i = 0; i < ring.size(); ++i) ring[i] = {parts[2 * i], parts[2 * i + 1]};
  return ring;
}

bool Value::boolean() const {
  if (word != "true" && word != "false") fail("expected true or false");
  return word == "true";
}

void Value::fail(const std::string& cause) const {
  throw InputError(file->path, fmt::format("line {}", line), cause);
}

void Values::override_with(const Values& other) {
  for (const auto& [key, value] : other.values_) values_[key] = value;
}

const Value* Values::find(std::string_view key) const {
  const auto found = values_.find(key);
  return found == values_.end() || found->second->word == "null" ? nullptr : found->second;
}

std::string_view Values::text(std::string_view key) const {
  const Value* value = find(key);
  return value == nullptr ? std::string_view{} : value->text;
}

double Values::number(std::string_view key, double usual) const {
  const Value* value = find(key);
  return value == nullptr ? usual : value->number();
}

Vec2 Values::vector(std::string_view key, Vec2 usual) const {
  const Value* value = find(key);
  return value == nullptr ? usual : value->vector();
}

bool Values::flag(std::string_view key, bool usual) const {
  const Value* value = find(key);
  return value == nullptr ? usual : value->boolean();
}

int Values::index(std::string_view key, int usual, int last) const {
  const double value = number(key, usual);
  if (value < 0 || value > last || std::trunc(value) != value)
    find(key)->fail(fmt::format("expected a whole number from 0 to {} for {}, but got {}", last, key, value));
  return static_cast<int>(value);
}

void Values::each_under(std::string_view start,
                        FunctionRef<void(std::string_view, const Value&)> visit) const {
  for (auto at = values_.lower_bound(start); at != values_.end() && at->first.starts_with(start); ++at)
    if (at->second->word != "null") visit(std::string_view(at->first).substr(start.size()), *at->second);
}

bool Values::has_under(std::string_view start) const {
  const auto first = values_.lower_bound(start);
  return first != values_.end() && first->first.starts_with(start);
}

File::File(std::string_view text, std::string file_path, FunctionRef<bool(std::string_view key)> wanted)
    : path(std::move(file_path)) {
  FileParser(text, *this).run(wanted);
  for (const Section& section : sections) {
    if (section.tag == "ext_resource") external.emplace(section.attributes.text("id"), &section);
    if (section.tag == "sub_resource") internal.emplace(section.attributes.text("id"), &section);
  }
}

}  // namespace sat::godot
