// Questions about the start of a text, for telling its format. None of them needs the text to be whole or
// well formed: a broken file must still reach its own reader, which can say what is wrong with it.
#pragma once

#include <initializer_list>
#include <string_view>
#include <vector>

namespace sat {

class FileStart {
 public:
  // `text` is UTF-8, and must outlive this.
  explicit FileStart(std::string_view text);

  // From the first thing that is not a blank, a comment or an XML declaration.
  std::string_view content() const { return content_; }
  // Whether it is a JSON object with one of these among its own keys, quoted or not.
  bool has_key(std::initializer_list<std::string_view> any) const;
  // Whether it is XML whose root element has one of these names.
  bool has_root_element(std::initializer_list<std::string_view> any) const;

 private:
  std::string_view content_;
  std::vector<std::string_view> keys_;
};

}  // namespace sat
