// JSON output: build a tree with nlohmann-json, and turn it into text here, so that every command and file
// writes numbers alike. A source file that builds trees includes <nlohmann/json.hpp>.
#pragma once

#include <cstddef>
#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "core/geometry/vec2.hpp"

namespace sat::json {

// Keeps its keys in the order in which they were added.
using Tree = nlohmann::ordered_json;

// One line, with no newline. Every double reads back bit for bit, -0.0 included; a whole one has no ".0";
// NaN and infinity are null. A byte that is not UTF-8 becomes U+FFFD.
std::string text(Tree value);

// An empty object with room for `keys`. Worth using for bodies and contacts: an object that outgrows its
// room copies all its members.
Tree object(std::size_t keys);

Tree point(Vec2 at);  // [x, y]
Tree points(std::span<const Vec2> list);

// In both, `Result` only delays the need for Tree's definition until the call.
template <class Items, class Convert, class Result = Tree>
Result list_of(const Items& items, const Convert& convert) {
  Result list = Result::array();
  for (const auto& item : items) list.push_back(convert(item));
  return list;
}
template <class Value, class Result = Tree>
Result or_null(const std::optional<Value>& value) {
  return value ? Result(*value) : Result();
}

// Writes one object a part at a time, for a list too long to hold as a tree, or a value to be echoed.
class ObjectWriter {
 public:
  enum class Layout : std::uint8_t { one_line, line_per_part };

  explicit ObjectWriter(Layout layout = Layout::one_line) : layout_(layout) {}

  // All the members of an object.
  void add(Tree members);
  // `source` is JSON already, such as a user's id, which may have more digits than any number type holds.
  void add_verbatim(std::string_view key, std::string_view source);

  void begin_list(std::string_view key);
  void add_item(Tree item);
  void add_verbatim_item(std::string_view source);
  void end_list();

  // The text that has not been taken yet.
  std::size_t size() const { return text_.size(); }
  std::string take() { return std::exchange(text_, {}); }
  // The rest of the text, with the closing brace and no newline.
  std::string finish() { return take() + '}'; }

 private:
  void begin_member();

  Layout layout_;
  std::string text_ = "{";
  bool has_members_ = false;
  bool list_has_items_ = false;
};

}  // namespace sat::json
