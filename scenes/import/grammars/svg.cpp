#include "scenes/import/grammars/svg.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <pugixml.hpp>
#include <set>
#include <utility>

#include "scenes/import/grammars/svg_shapes.hpp"
#include "scenes/io/limits.hpp"
#include "scenes/io/text.hpp"

namespace sat::grammars {
namespace {

// What an element hands down to those within it.
struct SvgContext {
  Affine placement;
  std::optional<Vec2> viewport;
  std::optional<Aabb> visible_part;  // in the world: the bounds of the inner viewports
  Paint paint;
  bool visible = true;
  bool transparent = false;
  bool wide_stroke = false;
  std::string_view name;
  bool named_by_use = false;
  std::array<std::optional<double>, 2> use_size;  // for the <symbol> or <svg> that a <use> draws

  bool paints() const { return !transparent && (paint.fill.value_or(true) || paint.stroke); }
};

// As JSX and HTML spell them.
std::string_view svg_spelling(std::string_view name) {
  if (name == "fillRule") return "fill-rule";
  if (name == "className") return "class";
  if (name == "clipPath") return "clip-path";
  if (name == "strokeWidth") return "stroke-width";
  if (name == "viewbox") return "viewBox";
  return name;
}

std::string_view href_of(pugi::xml_node node) {
  for (const pugi::xml_attribute attribute : node.attributes())
    if (const std::string_view name = attribute.name();
        name == "href" || name.ends_with(":href") || name == "xlinkHref")
      return trimmed(attribute.value());
  return {};
}

std::string_view label_of(pugi::xml_node node) {
  for (const char* key : {"inkscape:label", "data-name", "id"})
    if (const std::string_view label = node.attribute(key).value(); !label.empty() && label != "{")
      return label;
  return {};
}

class SvgReader {
 public:
  SvgReader(Source& source, const SvgMarkup& markup)
      : source_(source), xml_(markup.xml), buffer_(xml_.text()), sheet_(source, markup.style_sheets) {
    // In place, so that each value's address tells where it is.
    const pugi::xml_parse_result result = document_.load_buffer_inplace(
        buffer_.data(), buffer_.size(), pugi::parse_escapes | pugi::parse_fragment, pugi::encoding_utf8);
    if (!result)
      source.fail(xml_.origin_of(static_cast<std::size_t>(result.offset)),
                  "malformed XML: " + lower_case(result.description()));
    index(document_);
  }

  void read() {
    for (const pugi::xml_node node : document_.children()) draw(node, {});
    // Icon sets frame each picture with an unpainted square. With nothing else, such shapes are the point.
    const bool any_painted = std::ranges::any_of(found_, &Found::painted);
    for (Found& found : found_) {
      if (found.painted || !any_painted) {
        source_.add(found.at, found.name, std::move(found.shape.shape), std::move(found.shape.numbers));
      } else {
        source_.leave_out(found.at, "a shape that is transparent, or has neither fill nor stroke");
      }
    }
    for (const pugi::xml_node node : definitions_)
      if (!used_.contains(node)) source_.leave_out(offset_of(node), "a definition that no <use> draws");
  }

 private:
  struct Found {
    std::size_t at;
    std::string_view name;
    SourcedShape shape;
    bool painted;
  };

  void index(pugi::xml_node parent) {
    for (const pugi::xml_node node : parent.children()) {
      const std::string_view tag = node.name();
      if (const std::string_view id = node.attribute("id").value(); !id.empty()) ids_.emplace(id, node);
      if (tag == "symbol" ||
          (std::string_view(parent.name()) == "defs" && (tag == "g" || is_shape_element(tag))))
        definitions_.push_back(node);
      if (tag == "set" || tag.starts_with("animate"))
        source_.note(offset_of(node), "animations are not played");
      index(node);
    }
  }

  std::size_t offset_of(pugi::xml_node node) const {
    return xml_.origin_of(static_cast<std::size_t>(node.name() - buffer_.data()) - 1);
  }

  // A few lines of <use> can ask for billions of copies.
  void spend(std::size_t at, std::size_t bytes) {
    constexpr std::size_t most_bytes = 2 * limits::pasted_bytes;
    spent_ += bytes;
    if (spent_ > most_bytes)
      source_.fail(at,
                   fmt::format("with each <use> and <g> written out, this is larger than the limit of {} MiB",
                               most_bytes / limits::mebibyte));
  }

  SvgElement element_of(pugi::xml_node node, const SvgContext& context) {
    constexpr std::size_t most_elements = 250'000;
    const std::size_t at = offset_of(node);
    Properties properties;
    if (++elements_ > most_elements)
      source_.fail(at,
                   fmt::format("with each <use> written out, there are more elements than the limit of {}",
                               most_elements));
    for (const pugi::xml_attribute attribute : node.attributes()) {
      spend(at, 4 + std::string_view(attribute.name()).size());
      if (*attribute.value() == 0) continue;
      const auto begin = static_cast<std::size_t>(attribute.value() - buffer_.data());
      const std::size_t end = xml_.text().find('"', begin);
      spend(at, end - begin);
      properties[svg_spelling(attribute.name())] = {
          {xml_.origin_of(begin), xml_.origin_of(end)}, false, std::string_view(attribute.value()) == "{"};
    }
    sheet_.cascade(node.name(), properties);
    for (const auto& [name, property] : properties)
      if (property.from_css) spend(at, property.value.end - property.value.begin);
    return {source_, node.name(), at, std::move(properties), context.viewport};
  }

  void inherit(const SvgElement& element, SvgContext& context) {
    const auto is_paint = [](const std::string& word) { return word != "none" && word != "transparent"; };
    if (const std::string word = element.keyword("fill"); !word.empty()) context.paint.fill = is_paint(word);
    if (const std::string word = element.keyword("stroke"); !word.empty())
      context.paint.stroke = is_paint(word);
    if (const std::string word = element.keyword("fill-rule"); !word.empty())
      context.paint.fill_rule = word == "evenodd" ? overlay::FillRule::even_odd : overlay::FillRule::nonzero;
    if (const std::string word = element.keyword("visibility"); !word.empty())
      context.visible = word == "visible";
    context.transparent = context.transparent || parse_number(element.keyword("opacity")) == 0.0;
    context.wide_stroke = context.wide_stroke || element.is_set("stroke-width");
    if (element.is_set("clip-path") || element.is_set("mask"))
      source_.note(element.at(), "clip paths and masks are not applied, so shapes are read whole");
    if (element.is_set("marker-start") || element.is_set("marker-mid") || element.is_set("marker-end"))
      source_.leave_out(element.at(), "markers, such as arrowheads");
  }

  bool is_drawn(pugi::xml_node node, bool by_use) {
    const std::string_view tag = node.name();
    if (is_shape_element(tag) || is_among(tag, {"g", "a", "svg", "use", "switch"}) ||
        (by_use && tag == "symbol"))
      return true;
    const bool defines = is_among(tag, {"defs", "symbol", "clippath", "mask", "pattern", "marker", "filter",
                                        "font", "lineargradient", "radialgradient", "title", "desc"}) ||
                         tag.find(':') != std::string_view::npos;
    if (is_among(tag, {"text", "image", "foreignobject"}) || (!defines && !node.first_child().empty()))
      source_.leave_out(offset_of(node), fmt::format("<{}>, which is no shape", printable(tag, 40)));
    return false;
  }

  void draw(pugi::xml_node node, SvgContext context, bool by_use = false) {
    spend(offset_of(node), 16);
    if (!is_drawn(node, by_use)) return;
    SvgElement element = element_of(node, context);
    if (element.keyword("display") == "none" && element.tag() != "symbol")
      return source_.leave_out(element.at(), "what display:none hides");
    if (drawing_.size() == limits::nesting)
      source_.fail(element.at(),
                   fmt::format("with each <use> written out, nesting is deeper than the limit of {}",
                               limits::nesting));
    inherit(element, context);
    const bool outermost = element.tag() == "svg" && drawing_.empty();
    if (const std::string_view label = label_of(node);
        !label.empty() && !outermost && !context.named_by_use) {
      context.name = label;
      context.named_by_use = element.tag() == "use";
    }
    const std::size_t inherited = placing_numbers_.size();
    drawing_.push_back(node);
    try {
      if (outermost) {
        enter_document(element, context);
      } else {
        context.placement = context.placement * element.transform();
      }
      draw_content(node, element, context);
    } catch (const NeedsBrowser& cause) {
      source_.leave_out(element.at(), fmt::format("a <{}> with {}", element.tag(), cause.what()));
    }
    drawing_.pop_back();
    placing_numbers_.resize(inherited);
  }

  void draw_content(pugi::xml_node node, SvgElement& element, SvgContext& context) {
    const std::string_view tag = element.tag();
    if (is_shape_element(tag)) return draw_shape(element, context);
    if (tag == "use") return draw_use(node, element, context);
    if ((tag == "svg" || tag == "symbol") && drawing_.size() > 1) enter_viewport(element, context);
    context.use_size = {};
    hand_down_numbers(element);
    for (const pugi::xml_node child : node.children()) {
      // A <switch> draws the first that asks for nothing special.
      if (tag == "switch" &&
          (!child.attribute("requiredExtensions").empty() || !child.attribute("systemLanguage").empty() ||
           is_among(child.name(), {"title", "desc"})))
        continue;
      draw(child, context);
      if (tag == "switch") break;
    }
  }

  void hand_down_numbers(SvgElement& element) {
    placing_numbers_.insert(placing_numbers_.end(), element.numbers().begin(), element.numbers().end());
  }

  // Its size and view box only say how to show it, so coordinates stay as they are written.
  void enter_document(SvgElement& element, SvgContext& context) {
    if (element.is_set("transform"))
      source_.note(element.at(), "the transform of the outermost <svg> is not applied");
    try {
      const std::optional<Aabb> box = element.view_box();
      const Vec2 size = box ? box->size() : element.point("width", "height");
      if (size.x > 0 && size.y > 0) context.viewport = size;
    } catch (const std::runtime_error&) {
      context.viewport.reset();  // only percentages need it, and they will say so
    }
    element.numbers().clear();
  }

  static void enter_viewport(SvgElement& element, SvgContext& context) {
    context.placement = context.placement * Affine::moving(element.point("x", "y"));
    auto [width, height] = context.use_size;
    if (!width) width = element.length("width", Measure::width);
    if (!height) height = element.length("height", Measure::height);
    if (context.viewport) {
      context.viewport = {width.value_or(context.viewport->x), height.value_or(context.viewport->y)};
    } else if (width && height) {
      context.viewport = {*width, *height};
    }
    if (context.viewport && !is_among(element.keyword("overflow"), {"visible", "auto"})) {
      const Vec2 half = *context.viewport / 2.0;
      const Aabb shown = bounds_of(mapped(make_box(half.x, half.y, half), context.placement));
      context.visible_part = shown.intersection(context.visible_part.value_or(shown));
    }
    const std::optional<Aabb> box = element.view_box();
    if (!box) return;
    if (!context.viewport) throw NeedsBrowser("a viewBox, and no size to fit it into");
    context.placement = context.placement * element.fitting(*box, *context.viewport);
    context.viewport = box->size();
  }

  void draw_use(pugi::xml_node node, SvgElement& element, SvgContext& context) {
    const std::string_view href = href_of(node);
    const auto target = href.starts_with('#') ? ids_.find(href.substr(1)) : ids_.end();
    if (target == ids_.end())
      return source_.leave_out(element.at(), "a <use> of " + excerpt(href) + ", which is not in this text");
    if (std::ranges::count(drawing_, target->second) > 0)
      return source_.leave_out(element.at(), "a <use> of " + excerpt(href) + " within itself");
    for (pugi::xml_node used = target->second; !used.empty() && used_.insert(used).second;)
      used = used.parent();
    context.placement = context.placement * Affine::moving(element.point("x", "y"));
    if (is_among(target->second.name(), {"symbol", "svg"}))
      context.use_size = {element.length("width", Measure::width), element.length("height", Measure::height)};
    hand_down_numbers(element);
    draw(target->second, context, true);
  }

  void draw_shape(SvgElement& element, const SvgContext& context) {
    if (!context.visible) return source_.leave_out(element.at(), "what visibility:hidden hides");
    std::vector<SourcedShape> shapes = shapes_of_element(element, context.placement, context.paint, source_);
    if (shapes.empty() || cross(context.placement.x, context.placement.y) == 0)
      return source_.leave_out(element.at(), fmt::format("a <{}> with no size", element.tag()));
    if (context.paint.stroke && context.wide_stroke)
      source_.note(element.at(), "strokes are read along their middles, with no width");
    hand_down_numbers(element);
    for (SourcedShape& shape : shapes) {
      const Aabb box = bounds_of(shape.shape);
      if (context.visible_part && !context.visible_part->grown(1e-3 * box.longest_side()).contains(box))
        source_.note(element.at(), "a shape that its <svg> or <symbol> cuts off is read whole");
      spend(element.at(), 2 * placing_numbers_.size());
      shape.numbers.insert(shape.numbers.end(), placing_numbers_.begin(), placing_numbers_.end());
      found_.push_back({element.at(), context.name, std::move(shape), context.paints()});
    }
  }

  Source& source_;
  const MendedText& xml_;
  std::string buffer_;  // which the document is parsed in
  pugi::xml_document document_;
  StyleSheet sheet_;
  std::map<std::string_view, pugi::xml_node> ids_;
  std::vector<pugi::xml_node> definitions_;
  std::set<pugi::xml_node> used_;        // by a <use>, with all that hold them
  std::vector<pugi::xml_node> drawing_;  // from the outermost in
  Spans placing_numbers_;                // of those
  std::vector<Found> found_;
  std::size_t elements_ = 0;
  std::size_t spent_ = 0;
};

}  // namespace

void read_svg(Source& source, const SvgMarkup& markup) { SvgReader(source, markup).read(); }

}  // namespace sat::grammars
