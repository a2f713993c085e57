#include "scenes/import/paste/text/tree.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "scenes/import/paste/text/names.hpp"
#include "scenes/io/limits.hpp"
#include "scenes/io/text.hpp"

namespace sat::paste {
namespace {

// Names are copied to each value, and a line of prose would otherwise become one.
constexpr std::size_t longest_name = 100;

// Keeps the end, which says the most.
void extend_name(std::string& name, std::string_view separator, std::string_view more) {
  if (more.empty()) return;
  if (!name.empty()) name += separator;
  name += more;
  if (name.size() > longest_name) name.erase(0, name.size() - longest_name);
}

char opener_of(char closer) {
  const std::size_t kind = std::string_view(")]}>").find(closer);
  return kind == std::string_view::npos ? closer : "([{<"[kind];
}

bool labels_a_number(std::string_view word) {
  const Role role = role_of(word);
  const AxisName axis = axis_of(word);
  return axis.certain || !axis.stem.empty() || role == Role::radius || role == Role::diameter ||
         role == Role::angle;
}

std::size_t weight_of(const Node& node) {
  std::size_t weight = 1;
  for (const Node& child : node.children) weight += weight_of(child);
  return weight;
}

bool holds_statements(const Node& group) {
  const auto is_statement = [](const Node& child) {
    const bool after_one = child.separator == Separator::semicolon && !child.name.empty();
    return child.kind == NodeKind::declaration || declares(child.name.heading) ||
           (after_one && (child.kind == NodeKind::group || !child.name.heading.empty()));
  };
  return group.bracket == 0 || (group.bracket == '{' && std::ranges::any_of(group.children, is_statement));
}

// Rust's [f32; 2].
bool is_array_type(const Node& node) {
  return node.bracket == '[' && node.children.size() == 2 && !node.children[0].has_numbers &&
         node.children[1].separator == Separator::semicolon;
}

struct Cursor {
  const std::vector<Token>& tokens;
  Report& report;
  std::size_t at = 0;
  std::string open_brackets;
  std::size_t repeated = 0;

  const Token& peek(std::size_t ahead = 0) const { return tokens[std::min(at + ahead, tokens.size() - 1)]; }
  bool sees(TokenKind kind, std::size_t ahead = 0) const { return peek(ahead).kind == kind; }
  bool sees(TokenKind kind, std::string_view text, std::size_t ahead) const {
    return sees(kind, ahead) && peek(ahead).text == text;
  }
};

// Fills one group with its children.
class GroupParser {
 public:
  GroupParser(Cursor& cursor, Node& group) : cursor_(cursor), group_(group) {}

  void run() {
    while (cursor_.at < cursor_.tokens.size() && !ends_group()) step();
    end_cell();
    group_.last_line = cursor_.peek().line;
    group_.statements = holds_statements(group_);
    if (group_.bracket == 0) return;
    if (cursor_.sees(TokenKind::close) && opener_of(cursor_.peek().text[0]) == group_.bracket) {
      ++cursor_.at;
    } else if (has_comma_ || group_.bracket == '[' || group_.bracket == '(') {
      cut_short();
    }
  }

 private:
  bool ends_group() const {
    return cursor_.sees(TokenKind::close) &&
           cursor_.open_brackets.find(opener_of(cursor_.peek().text[0])) != std::string::npos;
  }

  void cut_short() {
    const auto count = std::count_if(group_.children.begin(), group_.children.end(),
                                     [](const Node& child) { return child.has_numbers; });
    if (count > 0)
      cursor_.report.refuse(group_.line,
                            fmt::format("the {} here is never closed, so its list may be cut short",
                                        excerpt({&group_.bracket, 1})));
  }

  void step() {
    const Token& token = cursor_.peek();
    switch (token.kind) {
      case TokenKind::open: open(); return;
      case TokenKind::word: word(token); break;
      case TokenKind::number: number(token); break;
      case TokenKind::string: string(token); break;
      case TokenKind::ellipsis: add(NodeKind::ellipsis); break;
      case TokenKind::assign: assign(token); break;
      case TokenKind::operation: operation(token); break;
      case TokenKind::repeats: repeat(token); break;
      case TokenKind::newline: newline(); break;
      case TokenKind::comma: comma(token); break;
      case TokenKind::semicolon: separate(Separator::semicolon); break;
      case TokenKind::restart: separator_ = Separator::restart; break;
      case TokenKind::dot: dot(token); break;
      case TokenKind::close: break;
    }
    ++cursor_.at;
  }

  void word(const Token& token) {
    if (lower_case(token.text) == "y" && cursor_.sees(TokenKind::comma, 1) &&
        lower_case(cursor_.peek(2).text) == "x" && path_.empty() && name_.label.empty() &&
        (cursor_.sees(TokenKind::close, 3) || cursor_.peek(5).kind == TokenKind::comma))
      cursor_.report.refuse(token.line, "y is named before x here; label each number, or put x first");
    // Lua's poly:add(1, 2).
    const bool method = cursor_.sees(TokenKind::assign, ":", 1) && cursor_.sees(TokenKind::word, 2) &&
                        !cursor_.peek(2).spaced && cursor_.sees(TokenKind::open, "(", 3);
    if (!member_) retire_path();
    extend_name(path_, ".", token.text);
    path_text_ = token.text;
    member_ = method;
    if (method) ++cursor_.at;
  }

  void dot(const Token& token) {
    member_ = !path_.empty() && !token.spaced;
    if (path_.empty()) chained_ = true;
    if (!path_.empty() || token.spaced || separator_ != Separator::blank || group_.children.empty()) return;
    // A method of the value before: .into() changes nothing, but .rotated(a) does.
    if (changes_value(cursor_.peek(1).text)) group_.children.back().computed = true;
    if (cursor_.sees(TokenKind::open, 2) && cursor_.sees(TokenKind::close, 3)) cursor_.at += 3;
  }

  void retire_path() {
    if (!is_filler(path_)) extend_name(name_.heading, " ", path_);
    path_.clear();
  }

  void assign(const Token& token) {
    if (path_.empty()) return;
    // In `let xs: Vec<f32> =` and in gdb's `xs = std::vector =`, the second name is a type.
    if (!name_.label.empty() && token.text == "=" &&
        (declares(name_.heading) || is_number_type(path_) || path_.starts_with("std.") ||
         mentions(path_, " list array "))) {
      path_.clear();
      name_.by_colon = false;
      return;
    }
    if (!is_filler(name_.label)) extend_name(name_.heading, " ", name_.label);
    name_.label = std::exchange(path_, "");
    if (is_filler(name_.label)) name_.label.clear();
    name_.by_colon = token.text == ":";
    updates_ = token.text == "+=" || cursor_.tokens[cursor_.at - 1].kind == TokenKind::operation;
    computed_ = chained_ = false;
  }

  void number(const Token& token) {
    if (token.number.plain_digits() && cursor_.sees(TokenKind::assign, 1)) {
      extend_name(path_, "", fmt::format("[{}]", token.number.text));
      return;
    }
    if (labels_a_number(path_)) {
      extend_name(name_.heading, " ", name_.label);
      name_.label = std::exchange(path_, "");
    }
    retire_path();
    Node& node = add(NodeKind::number);
    node.number = token.number;
    node.computed = node.computed || node.updates;
    if (std::exchange(negated_, false)) node.number.value = -node.number.value;
    node.has_numbers = group_.has_numbers = true;
  }

  void string(const Token& token) {
    retire_path();
    add(NodeKind::string).number.text = token.text;
  }

  void operation(const Token& token) {
    const bool has_left =
        !path_.empty() || (separator_ == Separator::blank && name_.label.empty() && !group_.children.empty());
    const bool has_right = cursor_.sees(TokenKind::number, 1) || cursor_.sees(TokenKind::word, 1) ||
                           cursor_.sees(TokenKind::open, 1);
    const bool is_sign = token.text == "-" || token.text == "+";
    // Outside brackets, a dash with blanks around it is punctuation, unless it stands between numbers.
    const bool after_number = path_.empty() && has_left && group_.children.back().kind == NodeKind::number &&
                              !group_.children.back().name.label.empty();
    const bool prose = group_.bracket == 0 && token.text == "-" && cursor_.peek(1).spaced &&
                       name_.label.empty() && !(after_number && cursor_.sees(TokenKind::number, 1));
    const bool trails = !token.spaced && token.text == "-" && has_left && path_.empty() &&
                        group_.children.back().kind == NodeKind::number;
    if (trails) group_.children.back().computed = true;  // 15- may be an accountant's -15
    if (!has_right || prose || (!has_left && !is_sign)) return;
    if (!has_left && cursor_.sees(TokenKind::number, 1)) {
      negated_ = token.text == "-";
      return;
    }
    computed_ = true;
    if (path_.empty() && has_left) group_.children.back().computed = true;
  }

  void repeat(const Token& token) {
    if (group_.children.empty() || !(token.number.value >= 1)) return;
    const Node original = group_.children.back();
    const auto count = static_cast<std::size_t>(std::min(token.number.value, 1e9)) - 1;
    cursor_.repeated += count * weight_of(original);
    if (cursor_.repeated > limits::pasted_tokens / 10)
      cursor_.report.refuse(token.line,
                            fmt::format("more repeats than the limit of {}", limits::pasted_tokens / 10));
    for (std::size_t i = 0; i < count; ++i)
      group_.children.emplace_back(original).separator = Separator::comma;
  }

  void comma(const Token& token) {
    // A table on its side: x,1,2,3.
    if (group_.bracket == 0 && separator_ == Separator::line && name_.empty() && axis_of(path_).certain &&
        cursor_.sees(TokenKind::number, 1))
      return;
    has_comma_ = true;
    const bool tight =
        !token.spaced && !cursor_.peek(1).spaced && cursor_.sees(TokenKind::number, 1) && path_.empty();
    separate(tight ? Separator::tight_comma : Separator::comma);
  }

  void separate(Separator separator) {
    end_cell();
    if (separator_ == Separator::blank || (separator_ == Separator::line && separator == Separator::comma))
      separator_ = separator;
  }

  void newline() {
    // A brace on a line of its own belongs to the declaration above it.
    const bool declared = !name_.label.empty() || path_.ends_with(']') || group_.bracket != 0;
    const Token& last = cursor_.tokens[std::max<std::size_t>(cursor_.at, 1) - 1];
    const bool titled =
        last.kind == TokenKind::assign && (last.text == ":" || !cursor_.sees(TokenKind::open, 1));
    if (declared && !titled && cursor_.sees(TokenKind::open, 1) &&
        (last.kind == TokenKind::assign || cursor_.peek(1).text == "{"))
      return;
    if (titled) title_ = std::exchange(name_, {});
    end_cell();
    if (separator_ == Separator::blank) separator_ = Separator::line;
  }

  // A name that no value followed is a value itself: a variable, a constant or a flag.
  void end_cell() {
    const bool starts_cell = separator_ != Separator::blank || !name_.label.empty();
    if (const auto point = named_point(path_); point && starts_cell) {
      add_named_point(*point);
    } else if (!path_.empty() && starts_cell) {
      const bool declared =
          name_.label.empty() && !name_.heading.empty() && cursor_.sees(TokenKind::semicolon, ";", 0);
      if (declared || group_.bracket != 0 || !name_.label.empty()) {
        Node& node = add(declared ? NodeKind::declaration : NodeKind::word);
        node.number.text = path_text_;
        node.path = path_;
      }
    }
    name_ = {};
    path_.clear();
    member_ = computed_ = negated_ = chained_ = updates_ = false;
  }

  void add_named_point(Vec2 point) {
    Node& node = add(NodeKind::group);
    node.bracket = '(';
    group_.has_numbers = true;
    for (const double value : {point.x, point.y})
      node.add_number({value, "", "", cursor_.report.ledger.add_computed({})});
  }

  Node& add(NodeKind kind) {
    Node node{kind, std::exchange(separator_, Separator::blank)};
    node.computed = std::exchange(computed_, false);
    node.updates = std::exchange(updates_, false);
    node.order = cursor_.at;
    node.line = node.last_line = cursor_.peek().line;
    node.name = std::exchange(name_, {});
    chained_ = false;
    if (!title_.label.empty() && node.name.heading.empty()) give_title(node);
    title_ = {};
    return group_.children.emplace_back(std::move(node));
  }

  void give_title(Node& node) const {
    const AxisName axis = axis_of(node.name.label);
    if (node.name.label.empty() && node.kind == NodeKind::group) {
      node.name = title_;
    } else if (node.name.label.empty() || (axis.certain && axis.stem.empty())) {
      node.name.heading = title_.heading;
      extend_name(node.name.heading, " ", title_.label);
    }
  }

  // [3], [i] and [], as in verts[3] or a debugger's rows; and Chrome's count before a list, as in (3) [...].
  bool subscript() {
    const bool number = cursor_.sees(TokenKind::number, 1) && cursor_.peek(1).number.plain_digits();
    if (cursor_.peek().text == "(") {
      const bool count = number && cursor_.sees(TokenKind::close, 2) && cursor_.sees(TokenKind::open, "[", 3);
      if (count) cursor_.at += 3;
      return count;
    }
    const bool attached = !path_.empty() && !cursor_.peek().spaced;
    const bool keyed = cursor_.sees(TokenKind::word, 1) && (attached || cursor_.sees(TokenKind::assign, 3));
    const std::size_t size = number || keyed ? 3 : attached ? 2 : 0;
    if (cursor_.peek().text != "[" || size == 0 || !cursor_.sees(TokenKind::close, "]", size - 1))
      return false;
    if (!attached) retire_path();
    if (keyed && !attached) {
      path_ = cursor_.peek(1).text;
    } else {
      extend_name(path_, "", fmt::format("[{}]", number ? cursor_.peek(1).text : ""));
    }
    cursor_.at += size;
    return true;
  }

  // A cast, a type or a log's tag only decorates what follows it.
  bool decorates(const Node& inner) const {
    if (inner.has_numbers || (inner.called && inner.bracket == '(' && !inner.children.empty()) ||
        std::ranges::any_of(inner.children, &Node::called))
      return false;
    return cursor_.sees(TokenKind::number) || cursor_.sees(TokenKind::word) ||
           cursor_.sees(TokenKind::open) || cursor_.sees(TokenKind::assign) ||
           cursor_.sees(TokenKind::string) ||
           (inner.children.size() == 1 && is_number_type(inner.children[0].number.text) &&
            cursor_.sees(TokenKind::operation, "-", 0));
  }

  void open() {
    if (subscript()) return;
    // "box: min (0, 0)".
    if (cursor_.peek().spaced && !name_.label.empty() && role_of(path_) != Role::none) {
      extend_name(name_.heading, " ", name_.label);
      name_.label = std::exchange(path_, "");
    }
    if (cursor_.open_brackets.size() >= limits::nesting)
      cursor_.report.refuse(cursor_.peek().line,
                            fmt::format("nesting is deeper than the limit of {}", limits::nesting));
    Node inner;
    inner.bracket = cursor_.peek().text[0];
    inner.order = cursor_.at;
    inner.line = cursor_.peek().line;
    inner.called = !path_.empty() && path_ != "new" && (!cursor_.peek().spaced || path_ != path_text_);
    ++cursor_.at;
    cursor_.open_brackets += inner.bracket;
    GroupParser(cursor_, inner).run();
    cursor_.open_brackets.pop_back();
    if (is_array_type(inner)) {
      inner.has_numbers = false;
      inner.children.pop_back();
    }

    if (decorates(inner)) {
      if (inner.children.size() != 1) return;
      if (inner.bracket == '[' && !is_filler(inner.children[0].number.text))
        extend_name(name_.heading, " ", inner.children[0].number.text);
      // C's (Rectangle){...}.
      if (inner.bracket == '(' && path_.empty() && cursor_.sees(TokenKind::open, "{", 0))
        path_ = inner.children[0].path;
      return;
    }
    if (inner.children.empty() && inner.bracket == '(') {
      if (mentions(last_word(path_), " vec vector ")) path_ += ".zero";
      if (named_point(path_)) return;
    }
    if (path_ == "new" || (!inner.called && is_filler(path_))) path_.clear();
    // In Vec2 a(1, 2), b(3, 4) the type is that of both.
    if (inner.called && name_.empty() && separator_ == Separator::comma && !group_.children.empty() &&
        group_.children.back().called && is_point_type(group_.children.back().declared_type()))
      name_.heading = group_.children.back().name.heading;
    const bool chained = chained_ && inner.called;
    Node& node = add(NodeKind::group);
    node.name.callee = std::exchange(path_, "");
    node.chained = chained;
    node.called = inner.called;
    node.statements = inner.statements;
    node.bracket = inner.bracket;
    node.has_numbers = inner.has_numbers;
    node.order = inner.order;
    node.line = inner.line;
    node.last_line = inner.last_line;
    node.children = std::move(inner.children);
    group_.has_numbers = group_.has_numbers || node.has_numbers;
  }

  Cursor& cursor_;
  Node& group_;
  Separator separator_ = Separator::line;
  Name name_;                   // of the value to come
  std::string path_;            // the name being read, whose part is not yet known
  std::string_view path_text_;  // its last word
  Name title_;                  // a label on a line of its own
  bool member_ = false;         // the next word continues the path
  bool computed_ = false;
  bool negated_ = false;
  bool chained_ = false;
  bool updates_ = false;
  bool has_comma_ = false;
};

}  // namespace

Node parse_tree(const std::vector<Token>& tokens, Report& report) {
  Cursor cursor{tokens, report};
  Node root;
  root.line = 1;
  GroupParser(cursor, root).run();
  return root;
}

}  // namespace sat::paste
