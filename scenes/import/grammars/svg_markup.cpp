#include "scenes/import/grammars/svg_markup.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scenes/import/grammars/cursor.hpp"
#include "scenes/import/grammars/svg_tags.hpp"
#include "scenes/io/limits.hpp"
#include "scenes/io/text.hpp"

namespace sat::grammars {
namespace {

bool has_any(const Tag& tag, std::initializer_list<std::string_view> attributes) {
  return std::ranges::any_of(attributes, [&tag](std::string_view name) { return tag.has(name); });
}

// Other formats have a <circle> or a <rect> too, but place it by other attributes.
bool is_svg_shape(std::string_view name, const Tag& tag) {
  if (has_any(tag, {"angle", "rotation", "position", "pos", "left", "top", "center"})) return false;
  if (name == "rect") return tag.has("width") && tag.has("height") && !tag.has("cx");
  if (name == "use") return has_any(tag, {"href", "xlink:href", "xlinkHref"});
  if (has_any(tag, {"x", "y"})) return false;
  return (name == "path" && tag.has("d")) ||
         ((name == "polygon" || name == "polyline") && tag.has("points")) ||
         (name == "circle" && tag.has("r")) || (name == "ellipse" && has_any(tag, {"rx", "ry"})) ||
         (name == "line" && has_any(tag, {"x1", "x2", "y1", "y2"}));
}

// HTML's writers leave these open.
bool is_leaf(std::string_view name) {
  return is_among(
      name, {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "use", "image", "stop"});
}

bool may_be_in_leaf(std::string_view name) {
  return is_among(name, {"title", "desc", "set", "mpath"}) || name.starts_with("animate") ||
         name.find(':') != std::string_view::npos;
}

// The end of the comment, declaration or CDATA at `at`, or else `at`.
std::size_t after_aside(std::string_view text, std::size_t at) {
  const std::string_view rest = text.substr(at);
  if (!rest.starts_with("<!") && !rest.starts_with("<?")) return at;
  std::string_view close = rest.starts_with("<!--") ? "-->" : rest.starts_with("<![") ? "]]>" : ">";
  std::size_t from = 2;
  if (const std::size_t mark = rest.find_first_of("[>");
      close == ">" && mark < rest.size() && rest[mark] == '[')
    from = rest.find(']', mark);  // a DOCTYPE that declares entities
  const std::size_t end = rest.find(close, from);
  return end == std::string_view::npos ? text.size() : at + end + close.size();
}

std::size_t after_asides(std::string_view text, std::size_t at) {
  for (std::size_t next = at;; at = next) {
    while (const std::size_t size = blank_size(text.substr(next))) next += size;
    if (const std::size_t end = after_aside(text, next); end > next) {
      next = end;
    } else {
      return at;
    }
  }
}

// One element and all within it. It is walked twice: to see whether it is SVG, and then to copy it.
class ElementWalk {
 public:
  ElementWalk(Source& source, const Tag& first, SvgMarkup* out)
      : source_(source),
        text_(source.text()),
        opener_(text_[first.at] == '<' ? "<" : "&lt;"),
        prefix_(first.name.substr(0, first.name.find(':') + 1)),
        out_(out),
        end_(first.at) {
    for (reach_ = first.at; step() && !open_.empty();) {
    }
    closed_ = open_.empty();
    while (!open_.empty()) close_unclosed();
  }

  std::size_t end() const { return end_; }
  std::size_t reach() const { return reach_; }
  bool closed() const { return closed_; }
  bool has_shape() const { return has_shape_; }

 private:
  std::string_view local(std::string_view name) const {
    for (const std::string_view prefix : {prefix_, std::string_view("svg:")})
      if (name.starts_with(prefix)) name.remove_prefix(prefix.size());
    return name;
  }

  void put(std::string_view piece, std::size_t origin) const {
    if (out_ != nullptr) out_->xml.append(piece, origin);
  }

  bool step() {
    const std::size_t at = text_.find(opener_, reach_);
    reach_ = std::min(at, text_.size());
    if (at == std::string_view::npos) return false;
    if (reach_ = after_aside(text_, at); reach_ > at) return true;
    Tag tag = tag_at(text_, at);
    reach_ = tag.end;
    if (tag.name.empty()) return true;
    tag.name = local(tag.name);
    if (!open_.empty() && is_leaf(open_.back().name) &&
        (tag.closing ? tag.name != open_.back().name : !may_be_in_leaf(tag.name))) {
      close_unclosed();
      if (open_.empty()) return false;
    }
    has_shape_ = has_shape_ || is_svg_shape(tag.name, tag) || (!tag.whole && is_leaf(tag.name));
    if (!tag.whole && out_ != nullptr)
      source_.fail(
          tag.end == text_.size() ? tag.at : tag.end,
          fmt::format("malformed XML: the tag <{}> {}", printable(tag.name, 40),
                      tag.end == text_.size() ? "is cut short" : "has something that is no attribute"));
    return tag.whole && (tag.closing ? close(tag) : open(std::move(tag)));
  }

  bool open(Tag tag) {
    if (open_.size() == limits::nesting)
      source_.fail(tag.at, fmt::format("nesting is deeper than the limit of {}", limits::nesting));
    put("<", tag.at);
    put(xml_name(tag.name), tag.at + 1);
    for (const TagAttribute& attribute : tag.attributes) {
      if (out_ == nullptr || attribute.name.empty()) continue;
      put(' ' + xml_name(attribute.name) + "=\"", attribute.at - 1);
      std::string value(attribute.computed ? "{" : source_.text(attribute.value));
      std::ranges::replace(value, '"', '\'');
      put(value, attribute.value.begin);
      put("\"", attribute.value.end);
    }
    put(">", tag.end - 1);
    end_ = tag.end;
    // What these hold is not SVG, and need not be XML.
    if (!tag.empty && is_among(tag.name, {"style", "script", "foreignobject", "metadata"})) {
      const std::string_view written = tag_at(text_, tag.at).name;
      reach_ = std::min(text_.find(fmt::format("{}/{}", opener_, written), tag.end), text_.size());
      if (tag.name == "style" && out_ != nullptr) out_->style_sheets.push_back({tag.end, reach_});
    }
    open_.push_back(std::move(tag));
    if (open_.back().empty) pop();
    return true;
  }

  bool close(const Tag& tag) {
    // The fragment was cut from within this element.
    if (std::ranges::count(open_, tag.name, &Tag::name) == 0) return open_[0].name == "svg";
    while (open_.back().name != tag.name) close_unclosed();
    end_ = tag.end;
    pop();
    return true;
  }

  void close_unclosed() {
    if (out_ != nullptr && !is_leaf(open_.back().name))
      source_.note(open_.back().at, fmt::format("<{}> is never closed, so the text may be cut short",
                                                printable(open_.back().name, 40)));
    pop();
  }

  void pop() {
    put("</" + xml_name(open_.back().name) + '>', end_);
    open_.pop_back();
  }

  static std::string xml_name(std::string_view name) {
    std::string valid(name);
    std::ranges::replace_if(valid, [](char c) { return c == '@' || c == '[' || c == ']'; }, '_');
    return !valid.empty() && is_letter(valid[0]) ? valid : '_' + valid;
  }

  Source& source_;
  std::string_view text_;
  std::string_view opener_;
  std::string_view prefix_;  // of SVG's namespace
  SvgMarkup* out_;
  std::vector<Tag> open_;
  std::size_t end_;        // of the last tag that belongs
  std::size_t reach_ = 0;  // of the search
  bool closed_ = false;
  bool has_shape_ = false;
};

}  // namespace

std::optional<std::size_t> SvgFinder::keep_element_at(std::size_t at) {
  if (ration_ == 0) return std::nullopt;
  const auto give_up = [&](std::size_t reach) {
    ration_ -= std::min(ration_, reach - at);
    return std::nullopt;
  };
  const std::string_view text = source_.text();
  std::size_t start = after_asides(text, at);
  while (const std::size_t size = blank_size(text.substr(start))) start += size;
  if (!text.substr(start).starts_with('<') && !text.substr(start).starts_with("&lt;")) return give_up(start);

  const Tag first = tag_at(text, start);
  const std::string_view name = first.name.substr(first.name.find(':') + 1);
  const bool is_part = is_svg_shape(name, first) ||
                       is_among(name, {"g", "defs", "symbol", "clippath", "mask", "pattern", "marker"});
  if (first.closing || (name != "svg" && (!is_part || in_other_xml_))) {
    const bool places = has_any(first, {"x", "y", "position", "pos", "rotation"});
    in_other_xml_ =
        in_other_xml_ || first.name == "object" || (places && !is_among(name, {"text", "tspan", "image"}));
    return give_up(first.end);
  }
  const ElementWalk look(source_, first, nullptr);
  if (!look.has_shape() && !(is_among(name, {"svg", "defs"}) && look.closed() && first.whole))
    return give_up(look.reach());
  if (const std::string_view prolog = source_.text({at, start});
      prolog.find("<!ENTITY") != std::string_view::npos)
    if (const std::size_t markup = std::min(prolog.find("\"<"), prolog.find("'<"));
        markup != std::string_view::npos)
      source_.leave_out(at + markup, "elements within an XML entity");
  const std::size_t end = ElementWalk(source_, first, &markup_).end();
  return after_asides(text, end);
}

}  // namespace sat::grammars
