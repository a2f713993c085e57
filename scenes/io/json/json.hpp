// Checked access to JSON that people typed. Whatever is wrong throws InputError with the file, the
// line, the path and the cause. Comments and trailing commas are allowed.
//
//   const Document document(text, "level.json", &log);
//   Object root = document.root().object();
//   for (const Json item : root.at("sizes").items()) sum += item.number(0, 100);
//   if (const auto name = root.find("name")) title = name->string();
//   root.warn_of_unknown_keys();
//
// A value is only a position in the text, and is parsed when asked for. So it knows its line, and a
// file of a million bodies costs no memory beyond its text: two things that a DOM library cannot give.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/geometry/vec2.hpp"
#include "core/support/names.hpp"
#include "scenes/io/input_error.hpp"

namespace sat {
class WarningLog;
}

namespace sat::json {

class Document;
class Items;
class Object;

enum class Kind : std::uint8_t { null, boolean, number, string, list, object };

// Borrowed from its document, and cheap to copy.
class Value {
 public:
  Value(const Document& document, std::size_t offset) : document_(&document), offset_(offset) {}

  Kind kind() const;
  bool is(Kind wanted) const { return kind() == wanted; }

  bool boolean() const;
  double number() const;                       // finite
  std::optional<double> plain_number() const;  // quick; none for any other value, or a rarer spelling
  double number(double low, double high) const;
  double coordinate() const { return number(-max_coordinate, max_coordinate); }
  std::int64_t integer(std::int64_t low = INT64_MIN, std::int64_t high = INT64_MAX) const;
  Vec2 point() const;  // [x, y], both coordinates
  std::string string() const;
  template <class Enum>
  Enum choice() const {
    return static_cast<Enum>(index_among(names_of(Enum{})));
  }
  std::size_t index_among(std::span<const std::string_view> words) const;
  Items items() const;
  Object object() const;

  std::string_view source() const;  // the value as it was written
  std::size_t line() const;
  std::string path() const;   // "bodies[2].shapes[0].radius"; slow
  std::string place() const;  // the line, the column and the path
  const Document& document() const { return *document_; }

  [[noreturn]] void fail(const std::string& cause) const;
  // Fails with "expected WHAT, but got ...".
  [[noreturn]] void expected(std::string_view what) const;
  void warn(const std::string& cause) const;

 private:
  friend class Object;

  const Document* document_;
  std::size_t offset_;
};

// The values of a list, for a range-for.
class Items {
 public:
  struct End {};
  struct Iterator {
    const Document* document;
    std::size_t offset;

    Value operator*() const { return {*document, offset}; }
    Iterator& operator++();
    bool operator==(End) const;
  };

  explicit Items(Iterator first) : first_(first) {}
  Iterator begin() const { return first_; }
  End end() const { return {}; }
  bool empty() const { return first_ == End{}; }
  std::size_t size() const;  // walks the list
  std::vector<Value> to_vector() const;

 private:
  Iterator first_;
};

// Remembers which keys were asked for. Of a key given twice, the last counts, with a warning.
class Object {
 public:
  struct Member {
    std::string_view key;  // with its escapes resolved
    Value value;
    bool asked = false;
  };

  explicit Object(const Value& value);

  std::optional<Value> find(std::string_view key);  // none for a null too
  Value at(std::string_view key);                   // fails if it is missing
  bool has(std::string_view key) const;
  std::span<const Member> members() const { return members_; }
  const Value& value() const { return value_; }

  // Both are about the keys that neither find nor at was asked for.
  void warn_of_unknown_keys() const;
  void refuse_unknown_keys() const;

 private:
  const Member* ask(std::string_view key);

  Value value_;
  std::vector<Member> members_;
};

class Document {
 public:
  // Checks the syntax of `text`, which is UTF-8 and must outlive this. Without a log, warnings are
  // dropped. `first_line` is for text that is one line of a longer file.
  Document(std::string_view text, std::string file, WarningLog* log = nullptr, std::size_t first_line = 1);
  ~Document() = default;
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  Value root() const { return {*this, root_}; }
  const std::string& file() const { return file_; }

 private:
  friend class Value;
  friend class Items;
  friend class Object;
  friend class JsonSyntax;

  struct Extent {
    std::size_t begin;
    std::size_t end;
  };

  std::size_t skip_blanks(std::size_t offset) const;
  std::size_t end_of_value(std::size_t offset) const;
  std::size_t end_of_container(std::size_t offset) const;
  // Past the value at `offset` and any comma or colon after it.
  std::size_t next_value(std::size_t offset) const;
  std::string_view key_at(std::size_t offset) const;

  std::string_view text_;
  std::string file_;
  WarningLog* log_;
  std::size_t first_line_;
  std::size_t root_ = 0;
  std::vector<Extent> long_containers_;  // sorted; they are skipped without being read again
  std::vector<std::pair<std::size_t, std::string>> escaped_keys_;  // sorted by offset
};

}  // namespace sat::json
