// Nests tokens by their brackets, and gives each value the names that stand before it.
#pragma once

#include <string>
#include <vector>

#include "scenes/import/paste/tokens.hpp"

namespace sat::paste {

// What stands between a value and the one before it, from the weakest to the strongest. A tight comma has
// no blank on either side, and so may be decimal. A restart is YAML's mark of a new list. A comma at the end
// of a line counts as a comma.
enum class Separator : std::uint8_t { blank, tight_comma, comma, semicolon, line, restart };

// In `frame 7 player a.v[0] = Vec2(1, 2)`: the heading is "player", the label "a.v[0]", the callee "Vec2".
struct Name {
  std::string heading;
  std::string label;
  std::string callee;

  bool empty() const { return heading.empty() && label.empty() && callee.empty(); }
  // The one that says most about what the value is.
  const std::string& best() const { return !label.empty() ? label : !callee.empty() ? callee : heading; }
};

enum class NodeKind : std::uint8_t { number, group, word, string, ellipsis };

struct Node {
  NodeKind kind = NodeKind::group;
  Separator separator = Separator::line;
  char bracket = 0;          // 0 for the whole text
  bool computed = false;     // part of an expression
  bool has_numbers = false;  // at any depth
  std::size_t order = 0;     // its first token's
  std::size_t line = 0;
  std::size_t last_line = 0;
  Name name;
  Number number;  // only its text, for a word or a string
  std::vector<Node> children;
};

Node parse_tree(const std::vector<Token>& tokens, Report& report);

}  // namespace sat::paste
