#include "scenes/import/paste/text/tokens.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scenes/io/limits.hpp"
#include "scenes/io/text.hpp"

namespace sat::paste {
namespace {

constexpr std::size_t not_found = std::string_view::npos;

bool is_one_of(char c, std::string_view characters) { return characters.find(c) != not_found; }

// "Level 2" and "p2" are names; "10,20" and "x=1 y=2" hold coordinates.
bool is_only_words(std::string_view content) {
  int numbers = 0;
  for (std::size_t i = 0; i < content.size(); ++i) {
    const char before = i == 0 ? ' ' : content[i - 1];
    const bool in_fraction = before == '.' && i > 1 && is_digit(content[i - 2]);
    if (is_digit(content[i]) && !is_name_character(before) && !in_fraction) ++numbers;
  }
  const std::optional<Number> whole = scan_number(trimmed(content), false);
  return numbers == 0 ? !whole : numbers == 1 && !whole && content.find('(') == not_found;
}

class Tokenizer {
 public:
  Tokenizer(std::string_view text, Report& report)
      : text_(text),
        report_(report),
        bare_bits_(has_bare_bits(text)),
        markup_(text.find("</") != not_found || text.find("/>") != not_found),
        prompts_(text.find(">>>") != not_found),
        braces_(text.find_first_of(";{") != not_found) {}

  std::vector<Token> run() && {
    while (at_ < text_.size()) {
      if (!blank() && !code_mark() && !comment() && !line_mark() && !quote() && !angle_bracket() &&
          !dimensions() && !word_or_number())
        punctuation();
    }
    emit(TokenKind::newline, 0);
    return std::move(tokens_);
  }

 private:
  std::string_view rest() const { return text_.substr(at_); }
  char ahead(std::size_t count) const { return at_ + count < text_.size() ? text_[at_ + count] : '\0'; }
  char behind() const { return at_ > 0 ? text_[at_ - 1] : '\n'; }
  bool after(TokenKind kind) const { return !tokens_.empty() && tokens_.back().kind == kind; }
  bool at_line_start() const { return tokens_.empty() || tokens_.back().line < line_; }

  Token& emit(TokenKind kind, std::size_t size) {
    if (tokens_.size() == limits::pasted_tokens)
      report_.refuse(line_,
                     fmt::format("more words and numbers than the limit of {}", limits::pasted_tokens));
    tokens_.push_back({kind, spaced_, line_, text_.substr(at_, size), {}, text_.data() + at_});
    at_ += size;
    spaced_ = false;
    return tokens_.back();
  }

  void emit_number(Number number) {
    number.origin = report_.ledger.add_literal(number.text, line_);
    emit(TokenKind::number, number.text.size()).number = number;
  }

  bool skip(std::size_t size) {
    const std::string_view skipped = rest().substr(0, size);
    line_ += line_at(skipped, size) - 1;
    at_ += skipped.size();
    spaced_ = true;
    return true;
  }

  bool skip_past(std::string_view end) {
    const std::size_t found = rest().find(end, 2);
    return skip(found == not_found ? found : found + end.size());
  }

  bool blank() {
    if (ahead(0) == '\n' && !after(TokenKind::newline)) emit(TokenKind::newline, 0);
    return is_blank(ahead(0)) && skip(1);
  }

  // Code that would pass for a comment or an assignment: #define, Python's w // 2, and comparisons.
  bool code_mark() {
    const std::string_view text = rest();
    if (text.starts_with("#define ")) {
      skip(text.find_first_not_of(' ', 8));
      std::size_t size = 0;
      while (is_name_character(ahead(size))) ++size;
      if (size == 0 || !is_one_of(ahead(size), " \t")) return skip(rest().find('\n'));
      emit(TokenKind::word, size);
      emit(TokenKind::assign, 0).text = "=";
      return true;
    }
    if (text.starts_with("//") && !at_line_start() &&
        (after(TokenKind::word) || (!braces_ && (after(TokenKind::close) || after(TokenKind::number))))) {
      const std::size_t digits = ahead(2) == ' ' ? 3 : 2;
      const std::size_t next = text.find_first_not_of(' ', text.find_first_not_of("0123456789", digits));
      const bool divides =
          is_digit(ahead(digits)) && (next == not_found || is_one_of(text[next], ",)]+-*\n"));
      if (divides) emit(TokenKind::operation, 2);
      return divides;
    }
    return ahead(1) == '=' && is_one_of(text[0], "=!<>") && at_ != tuple_end_ && skip(2);
  }

  // 16x16 becomes size(16, 16).
  bool dimensions() {
    constexpr std::string_view decimal = "0123456789.";
    if (!is_digit(ahead(0)) || ahead(0) == '0' || is_name_character(behind())) return false;
    const std::string_view text = rest().substr(0, 40);
    const std::size_t first_end = text.find_first_not_of(decimal);
    const std::string_view after_first = text.substr(std::min(first_end, text.size()));
    const std::size_t gap = after_first.starts_with('x') ? 1 : after_first.starts_with(" x ") ? 3 : 0;
    // Not the 10 x 20 of `y 10 x 20`.
    if (gap == 0 || (gap == 3 && after(TokenKind::word) && lower_case(tokens_.back().text) == "y"))
      return false;
    const auto width = scan_number(text.substr(0, first_end), false);
    const auto height = scan_number(after_first.substr(gap), false);
    if (!height || !height->problem.empty() ||
        after_first.substr(gap + height->text.size()).starts_with(" y"))
      return false;
    emit(TokenKind::word, 0).text = "size";
    emit(TokenKind::open, 0).text = "(";
    emit_number(*width);
    spaced_ = true;
    emit(TokenKind::comma, gap);
    emit_number(*height);
    emit(TokenKind::close, 0).text = ")";
    return true;
  }

  bool comment() {
    if (quote_end_ != not_found) return false;
    const std::string_view text = rest();
    if (text.starts_with("/*")) return skip_past("*/");
    if (text.starts_with("--[[")) return skip_past("]]");
    if (text.starts_with("<!--")) return skip_past("-->");
    if (text.starts_with("<?")) return skip_past(">");
    // Not comments: the dashes of TikZ's (0, 0) -- (4, 0), and the # of "vertex #3".
    const bool joins =
        behind() == ' ' && !tokens_.empty() && tokens_.back().text == ")" && text.starts_with("-- (");
    if (joins) return skip(2);
    const bool dashes = text.starts_with("--") && !is_digit(ahead(2)) && ahead(2) != '>';
    const bool counts = is_digit(ahead(1)) && (at_line_start() || after(TokenKind::word) ||
                                               after(TokenKind::assign) || after(TokenKind::open));
    const bool hash =
        text[0] == '#' && !counts && !is_one_of(ahead(1), "({<") && !is_name_character(behind());
    const bool percent = text[0] == '%' && is_one_of(ahead(1), " %") && !after(TokenKind::number);
    return (text.starts_with("//") || dashes || hash || percent) && skip(text.find('\n'));
  }

  // Bullets, a debugger's expanders, and the prompts of consoles.
  bool line_mark() {
    if (!at_line_start()) return false;
    const std::string_view text = rest();
    if (text.starts_with("...:") || (prompts_ && text.starts_with("... "))) return skip(4);
    if (text.starts_with("(gdb)") || text.starts_with("(lldb)") || text.starts_with("```"))
      return skip(text.find('\n'));
    std::size_t marks = 0;
    while (is_one_of(ahead(2 * marks), "-+*") && is_one_of(ahead(2 * marks + 1), " \t")) ++marks;
    if (marks == 0) return false;
    skip(2 * marks);
    if (marks > (scan_number(rest(), false) ? 2U : 1U)) emit(TokenKind::restart, 0);
    return true;
  }

  bool quote() {
    if (quote_end_ != not_found && at_ >= quote_end_) {
      emit(TokenKind::close, at_ == quote_end_ ? 1 : 0).text = "\"";
      quote_end_ = not_found;
      return true;
    }
    const char mark = ahead(0);
    if (mark != '"' && mark != '\'') return false;
    if (ahead(1) == mark && ahead(2) == mark) return skip(3);
    const bool attribute = markup_ && behind() == '=';
    const std::size_t end = rest().find_first_of(attribute ? std::string{mark} : std::string{mark, '\n'}, 1);
    if ((mark == '\'' && is_name_character(behind())) || end == not_found || ahead(end) != mark ||
        at_ + end >= quote_end_)
      return skip(1);
    const std::string_view content = rest().substr(1, end - 1);
    const std::size_t next = rest().find_first_not_of(" ]", end + 1);
    const bool key = next != not_found && is_one_of(ahead(next), ":=") && !after(TokenKind::assign);
    if (key && !content.empty() && is_digit(content[0])) {
      emit(TokenKind::number, end + 1).number = *scan_number(content, false);
    } else if (key || is_only_words(content)) {
      emit(key ? TokenKind::word : TokenKind::string, 0).text = content;
      skip(end + 1);
      spaced_ = false;
    } else if (quote_end_ == not_found) {
      quote_end_ = at_ + end;
      emit(TokenKind::open, 1).text = "\"";
    } else {
      skip(1);
    }
    return true;
  }

  // Of the <...> that starts here and holds only `characters` and names; 0 if it is none.
  std::size_t angled_length(std::string_view characters, bool names) const {
    constexpr std::size_t longest = 300;  // bounds the search from each "<" that is only a less-than sign
    int depth = 0;
    for (std::size_t i = 0; i < longest; ++i) {
      const char c = ahead(i);
      if (c == '<') ++depth;
      if (c == '>' && --depth == 0) return i + 1;
      if (c != '<' && c != '>' && !is_one_of(c, characters) && !(names && is_name_character(c))) break;
    }
    return 0;
  }

  bool angle_bracket() {
    const std::string_view text = rest();
    if (at_ == tuple_end_ || (markup_ && text.starts_with("/>"))) {
      emit(TokenKind::close, at_ == tuple_end_ ? 1 : 2).text = ">";
      return true;
    }
    if (text[0] != '<') return false;
    if (const auto count =
            text.starts_with("<repeats ") ? scan_number(text.substr(9), false) : std::nullopt) {
      emit(TokenKind::repeats, 0).number = *count;
      return skip(std::min(text.find_first_of(">\n"), text.size()));
    }
    if (const std::size_t size = angled_length("0123456789.,;+-eEfNa \t", false);
        size > 3 && scan_number(trimmed(text.substr(1, size - 2)), false)) {
      tuple_end_ = at_ + size - 1;
      emit(TokenKind::open, 1);
      return true;
    }
    if (markup_ && (ahead(1) == '/' || is_letter(ahead(1)))) return element();
    const bool generic = is_name_character(behind()) || behind() == ':' || text.starts_with("<_");
    const std::size_t size = generic ? angled_length(",:.*&()[]; ", true) : 0;
    at_ += size;
    return size > 0;
  }

  bool element() {
    const bool closing = ahead(1) == '/';
    skip(closing ? 2 : 1);
    std::size_t size = 0;
    while (is_name_character(ahead(size)) || ahead(size) == ':') ++size;
    if (!closing) emit(TokenKind::word, size);
    emit(closing ? TokenKind::close : TokenKind::open, closing ? size : 0).text = closing ? ">" : "<";
    return true;
  }

  bool word_or_number() {
    const char c = ahead(0);
    if (c == '@' ||
        (c == '#' && !at_line_start() && is_name_character(ahead(6)) && is_name_character(ahead(3)))) {
      std::size_t size = 1;
      while (is_name_character(ahead(size))) ++size;
      return skip(size);  // an object's address, or a colour
    }
    if (is_name_character(c) && !is_name_character(behind()) && behind() != '.') {
      if (const std::size_t size = noise_length(rest(), at_line_start()); size > 0) return skip_noise(size);
    }
    const bool follows_value =
        !spaced_ && (after(TokenKind::number) || after(TokenKind::word) || after(TokenKind::close));
    const bool joined = follows_value && !is_name_character(c);
    if (auto number = joined ? std::nullopt : scan_number(rest(), bare_bits_)) {
      // Where the comma is decimal, .NET parts a vector's numbers with a full stop: <50,5. 20>.
      if (behind() == ',' && number->text.ends_with('.') && tuple_end_ != not_found && at_ < tuple_end_)
        number->text.remove_suffix(1);
      emit_number(*number);
      return true;
    }
    std::size_t size = 0;
    while (is_name_character(ahead(size)) ||
           (size > 0 && ahead(size) == '-' && is_letter(ahead(size + 1)) && markup_))
      ++size;
    if (size > 0) emit(TokenKind::word, size);
    return size > 0;
  }

  // The rows of a memory dump are one list.
  bool skip_noise(std::size_t size) {
    const bool dump = at_line_start() && rest().starts_with("0x") && tokens_.size() > 1 &&
                      tokens_[tokens_.size() - 2].kind == TokenKind::number;
    if (dump) tokens_.back().kind = TokenKind::comma;
    return skip(size);
  }

  void punctuation() {
    const std::string_view text = rest();
    const char c = text[0];
    if (text.starts_with("...") || text.starts_with(".. ")) {
      const std::size_t size = std::min(text.find_first_not_of('.'), text.size());
      // After a word, as in "Loading...", nothing has been cut.
      if (!is_letter(behind())) emit(TokenKind::ellipsis, 0);
      skip(size);
    } else if (text.starts_with("::") || (text.starts_with("->") && is_letter(ahead(2)))) {
      emit(TokenKind::dot, 2);
    } else if (text.starts_with(":=") || text.starts_with("=>") || text.starts_with("<-") ||
               text.starts_with("+=")) {
      emit(TokenKind::assign, 2);
    } else if (text.starts_with("->") || text.starts_with("**")) {
      skip(2);
    } else if (c == '!' && after(TokenKind::word)) {
      ++at_;  // a Rust macro
    } else if (const auto kind = kind_of_mark(c)) {
      emit(*kind, 1);
    } else {
      skip(1);
    }
  }

  std::optional<TokenKind> kind_of_mark(char c) const {
    if (is_one_of(c, "([{")) return TokenKind::open;
    if (is_one_of(c, ")]}")) return TokenKind::close;
    if (is_one_of(c, ":=")) return TokenKind::assign;
    if (is_one_of(c, "+-*/^%")) return TokenKind::operation;
    if (c == ',') return TokenKind::comma;
    if (c == ';' || c == '|') return TokenKind::semicolon;
    if (c == '.' && (is_letter(ahead(1)) || ahead(1) == '_')) return TokenKind::dot;
    return std::nullopt;
  }

  std::string_view text_;
  Report& report_;
  bool bare_bits_;
  bool markup_;
  bool prompts_;
  bool braces_;  // of a language in which // starts a comment
  std::vector<Token> tokens_;
  std::size_t at_ = 0;
  std::size_t line_ = 1;
  bool spaced_ = true;
  std::size_t quote_end_ = not_found;
  std::size_t tuple_end_ = not_found;
};

}  // namespace

std::vector<Token> tokenize(std::string_view text, Report& report) { return Tokenizer(text, report).run(); }

}  // namespace sat::paste
