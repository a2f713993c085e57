// Godot's text format: [sections with=attributes], each followed by lines of `key = value`.
#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/geometry/shape.hpp"
#include "core/support/function_ref.hpp"

namespace sat::godot {

struct File;

struct Value {
  const File* file = nullptr;
  std::size_t line = 0;
  std::string word;             // true, null, or a constructor such as Vector2 or SubResource
  std::string text;             // a string, a number as written, or a constructor's first argument
  std::vector<double> numbers;  // the number, or the constructor's

  // These throw InputError with the file and the line.
  double number() const;
  Vec2 vector() const;
  Ring points() const;
  bool boolean() const;
  [[noreturn]] void fail(const std::string& cause) const;
};

// The values outlive these maps: a node that is instanced shares them with its scene.
class Values {
 public:
  void set(const std::string& key, const Value* value) { values_[key] = value; }
  void override_with(const Values& other);
  const Value* find(std::string_view key) const;
  std::string_view text(std::string_view key) const;
  double number(std::string_view key, double usual) const;
  Vec2 vector(std::string_view key, Vec2 usual = {}) const;
  bool flag(std::string_view key) const;

 private:
  std::map<std::string, const Value*, std::less<>> values_;
};

struct Section {
  std::string tag;
  std::size_t line = 0;
  Values attributes;
  Values properties;
};

struct File {
  // Keeps only the properties that are `wanted`; the rest are skipped unread.
  File(std::string_view text, std::string file_path, FunctionRef<bool(std::string_view key)> wanted);
  ~File() = default;
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  std::string path;
  std::deque<Section> sections;  // keys before any heading are in a first section with no tag
  std::deque<Value> values;
  // Sections by their ids.
  std::map<std::string, const Section*, std::less<>> external;
  std::map<std::string, const Section*, std::less<>> internal;
  bool godot4 = true;
};

}  // namespace sat::godot
