#include "scenes/io/json/json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/support/from_chars.hpp"
#include "scenes/io/json/scan.hpp"
#include "scenes/io/warning_log.hpp"

namespace sat::json {

Kind Value::kind() const {
  switch (document_->text_[offset_]) {
    case '{': return Kind::object;
    case '[': return Kind::list;
    case '"': return Kind::string;
    case 't':
    case 'f': return Kind::boolean;
    case 'n': return source() == "null" ? Kind::null : Kind::number;
    default: return Kind::number;
  }
}

bool Value::boolean() const {
  if (!is(Kind::boolean)) expected("true or false");
  return source() == "true";
}

std::optional<double> Value::plain_number() const {
  // The syntax is checked, so a plain number needs no search for its end.
  const char* text = document_->text_.data();
  double plain = 0;
  if (from_chars(text + offset_, text + document_->text_.size(), plain).ec == std::errc{} &&
      std::isfinite(plain))
    return plain;
  return std::nullopt;
}

double Value::number() const {
  if (const auto plain = plain_number()) return *plain;
  if (!is(Kind::number)) expected("a number");
  const std::optional<double> value = parse_number(source());
  if (!value) expected("a finite number");
  return *value;
}

double Value::number(double low, double high) const {
  const double value = number();
  if (value >= low && value <= high) return value;
  if (low == 0 && value < 0) fail(fmt::format("must not be negative, but is {}", value));
  if (high == max_coordinate && std::abs(value) > high)
    fail(fmt::format("{:g} is beyond the limit of 1e15", value));
  expected(fmt::format("a number from {:g} to {:g}", low, high));
}

std::int64_t Value::integer(std::int64_t low, std::int64_t high) const {
  if (!is(Kind::number)) expected("a whole number");
  const std::string_view word = source();
  const char* first = word.data();
  std::int64_t value = 0;
  const auto [end, error] = from_chars(first, first + word.size(), value);
  if (error != std::errc{} || end != first + word.size()) {
    // Languages with one kind of number print 4 as 4.0.
    const double real = number();
    if (real != std::floor(real)) expected("a whole number");
    if (std::abs(real) > 0x1p53) expected(fmt::format("a whole number from {} to {}", low, high));
    value = static_cast<std::int64_t>(real);
  }
  if (value < low || value > high) expected(fmt::format("a whole number from {} to {}", low, high));
  return value;
}

Vec2 Value::point() const {
  if (!is(Kind::list)) expected("a point, [x, y]");
  Vec2 point{};
  int count = 0;
  for (const Value item : items()) {
    if (count == 2) fail("expected a point, [x, y], but got more than two values");
    point[count++] = item.coordinate();
  }
  if (count < 2) fail("expected a point, [x, y], but got fewer than two values");
  return point;
}

std::string Value::string() const {
  if (!is(Kind::string)) expected("text in double quotes");
  return scan::unescaped(source());
}

std::size_t Value::index_among(std::span<const std::string_view> words) const {
  if (is(Kind::string)) {
    const auto found = std::find(words.begin(), words.end(), string());
    if (found != words.end()) return static_cast<std::size_t>(found - words.begin());
  }
  std::string choices;
  for (std::size_t i = 0; i < words.size(); ++i)
    choices += fmt::format("{}\"{}\"", i == 0 ? "" : i + 1 < words.size() ? ", " : " or ", words[i]);
  expected(choices);
}

Items Value::items() const {
  if (!is(Kind::list)) expected("a list");
  return Items({document_, document_->skip_blanks(offset_ + 1)});
}

Object Value::object() const { return Object(*this); }

std::string_view Value::source() const {
  return document_->text_.substr(offset_, document_->end_of_value(offset_) - offset_);
}

std::size_t Value::line() const { return line_at(document_->text_, offset_) + document_->first_line_ - 1; }

std::string Value::path() const {
  const Document& document = *document_;
  std::string path;
  for (std::size_t at = document.root_; at != offset_;) {
    const bool in_object = document.text_[at] == '{';
    at = document.skip_blanks(at + 1);
    std::size_t key = at;
    std::size_t index = 0;
    for (;; ++index, key = at = document.next_value(at)) {
      if (in_object) at = document.next_value(at);
      if (offset_ < document.end_of_value(at)) break;
    }
    if (in_object) {
      path += (path.empty() ? "" : ".") + printable(document.key_at(key), 60);
    } else {
      path += fmt::format("[{}]", index);
    }
  }
  return path;
}

std::string Value::place() const {
  const std::string where = path();
  return place_at(document_->text_, offset_, document_->first_line_) + (where.empty() ? "" : ", " + where);
}

void Value::fail(const std::string& cause) const { throw InputError(document_->file_, place(), cause); }

void Value::expected(std::string_view what) const {
  const std::string got = is(Kind::object)   ? "an object"
                          : is(Kind::list)   ? "a list"
                          : is(Kind::string) ? excerpt(string())
                                             : std::string(source().substr(0, 40));
  fail(fmt::format("expected {}, but got {}", what, got));
}

void Value::warn(const std::string& cause) const {
  if (document_->log_ != nullptr) document_->log_->add(document_->file_, [this] { return place(); }, cause);
}

Items::Iterator& Items::Iterator::operator++() {
  offset = document->next_value(offset);
  return *this;
}

bool Items::Iterator::operator==(End) const { return document->text_[offset] == ']'; }

std::size_t Items::size() const {
  std::size_t count = 0;
  for (Iterator item = first_; item != End{}; ++item) ++count;
  return count;
}

std::vector<Value> Items::to_vector() const {
  constexpr std::size_t most_items = 16'000'000;  // 256 MB of positions
  std::vector<Value> values;
  for (const Value item : *this) {
    if (values.size() == most_items) item.fail(fmt::format("more values than the limit of {}", most_items));
    values.push_back(item);
  }
  return values;
}

namespace {

bool has_repeated_key(std::span<const Object::Member> members) {
  for (std::size_t i = 1; i < members.size(); ++i)
    for (std::size_t j = 0; j < i; ++j)
      if (members[i].key == members[j].key) return true;
  return false;
}

void keep_last_of_each_key(std::vector<Object::Member>& members) {
  std::vector<std::size_t> order(members.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::stable_sort(order.begin(), order.end(),
                   [&members](std::size_t a, std::size_t b) { return members[a].key < members[b].key; });
  for (std::size_t i = 1; i < order.size(); ++i) {
    const Object::Member& later = members[order[i]];
    if (members[order[i - 1]].key != later.key) continue;
    later.value.warn(fmt::format("the key {} is given twice, and only the last counts", excerpt(later.key)));
    members[order[i - 1]].asked = true;
  }
  std::erase_if(members, [](const Object::Member& member) { return member.asked; });
}

}  // namespace

Object::Object(const Value& value) : value_(value) {
  // A body with every field has fewer. Up to here, comparing all pairs of keys is quicker than sorting.
  constexpr std::size_t few_keys = 20;
  constexpr std::size_t most_keys = 1'000'000;  // bounds the memory that one object takes
  if (!value.is(Kind::object)) value.expected("an object, {...}");
  const Document& document = *value.document_;
  members_.reserve(few_keys);
  for (std::size_t key = document.skip_blanks(value.offset_ + 1); document.text_[key] != '}';) {
    if (members_.size() == most_keys) value.fail(fmt::format("more keys than the limit of {}", most_keys));
    const std::size_t at = document.next_value(key);
    members_.push_back({document.key_at(key), Value(document, at)});
    key = document.next_value(at);
  }
  if (members_.size() > few_keys || has_repeated_key(members_)) keep_last_of_each_key(members_);
}

const Object::Member* Object::ask(std::string_view key) {
  for (Member& member : members_) {
    if (member.key != key) continue;
    member.asked = true;
    return &member;
  }
  return nullptr;
}

std::optional<Value> Object::find(std::string_view key) {
  const Member* member = ask(key);
  if (member == nullptr || member->value.is(Kind::null)) return std::nullopt;
  return member->value;
}

Value Object::at(std::string_view key) {
  const Member* member = ask(key);
  if (member == nullptr) value_.fail(fmt::format("the key \"{}\" is missing", key));
  return member->value;
}

bool Object::has(std::string_view key) const {
  return std::any_of(members_.begin(), members_.end(),
                     [key](const Member& member) { return member.key == key; });
}

void Object::warn_of_unknown_keys() const {
  for (const Member& member : members_)
    if (!member.asked) member.value.warn(fmt::format("unknown key {} is ignored", excerpt(member.key)));
}

void Object::refuse_unknown_keys() const {
  for (const Member& member : members_)
    if (!member.asked) member.value.fail("unknown key " + excerpt(member.key));
}

}  // namespace sat::json
