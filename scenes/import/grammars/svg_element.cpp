#include "scenes/import/grammars/svg_element.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "scenes/io/text.hpp"

namespace sat::grammars {
namespace {

struct CssUnit {
  std::string_view name;
  double size;
};

// CSS fixes the inch at 96 user units.
constexpr std::array<CssUnit, 8> length_units{{{"", 1},
                                               {"px", 1},
                                               {"in", 96},
                                               {"cm", 96 / 2.54},
                                               {"mm", 96 / 25.4},
                                               {"q", 96 / 101.6},
                                               {"pt", 96.0 / 72},
                                               {"pc", 16}}};
constexpr std::array<CssUnit, 5> angle_units{
    {{"", 1}, {"deg", 1}, {"rad", 180 / pi}, {"grad", 0.9}, {"turn", 360}}};

double take_unit(Cursor& cursor, std::span<const CssUnit> units) {
  const Cursor start = cursor;
  const std::string name = cursor.touches_last() ? cursor.word() : "";
  const auto unit = std::ranges::find(units, name, &CssUnit::name);
  if (unit != units.end()) return unit->size;
  if (is_among(name,
               {"em", "ex", "rem", "ch", "cap", "ic", "lh", "rlh", "vw", "vh", "vi", "vb", "vmin", "vmax"}))
    throw NeedsBrowser("a length in " + name + ", which depends on the page");
  start.fail(excerpt(name) + " is not a unit that fits here");
}

Affine skewing(Vec2 degrees) {
  const auto slope = [](double angle) {
    return std::abs(angle) == 45 ? angle / 45 : std::tan(angle * pi / 180);
  };
  return {{1, slope(degrees.y)}, {slope(degrees.x), 1}, {}};
}

std::optional<Affine> transform_function(std::string_view name, std::span<const double> values) {
  const std::size_t count = values.size();
  if (name == "matrix" && count == 6)
    return Affine{{values[0], values[1]}, {values[2], values[3]}, {values[4], values[5]}};
  if (name == "rotate" && count == 3) {
    const Vec2 pivot{values[1], values[2]};
    return Affine::moving(pivot) * Affine::turning_degrees(values[0]) * Affine::moving(-pivot);
  }
  if (count != 1 && count != 2) return std::nullopt;
  const double first = values[0];
  if (name == "translate") return Affine::moving({first, count == 2 ? values[1] : 0});
  if (name == "scale") return Affine::scaling({first, values.back()});
  if (name == "skew") return skewing({first, count == 2 ? values[1] : 0});
  if (count != 1) return std::nullopt;
  if (name == "rotate" || name == "rotatez") return Affine::turning_degrees(first);
  if (name == "translatex") return Affine::moving({first, 0});
  if (name == "translatey") return Affine::moving({0, first});
  if (name == "scalex") return Affine::scaling({first, 1});
  if (name == "scaley") return Affine::scaling({1, first});
  if (name == "skewx") return skewing({first, 0});
  if (name == "skewy") return skewing({0, first});
  return std::nullopt;
}

}  // namespace

SvgElement::SvgElement(Source& source, std::string_view tag, std::size_t at, Properties properties,
                       std::optional<Vec2> viewport)
    : source_(source), tag_(tag), at_(at), properties_(std::move(properties)), viewport_(viewport) {}

std::string SvgElement::keyword(std::string_view name) const {
  const auto found = properties_.find(name);
  if (found == properties_.end()) return "";
  const std::string word = lower_case(trimmed(source_.text(found->second.value)).substr(0, 100));
  return word == "inherit" ? "" : word;
}

bool SvgElement::is_set(std::string_view name) const { return !is_among(keyword(name), {"", "none"}); }

std::optional<Cursor> SvgElement::cursor(std::string_view name) const {
  const auto found = properties_.find(name);
  if (found == properties_.end()) return std::nullopt;
  const std::string_view value = source_.text(found->second.value);
  if (found->second.computed || value.find_first_of("{$") != std::string_view::npos ||
      value.find("calc(") != std::string_view::npos || value.find("var(") != std::string_view::npos ||
      value.find("path(") != std::string_view::npos || value == "inherit")
    throw NeedsBrowser(fmt::format("a value of \"{}\" that code or CSS works out", name));
  const Cursor start(source_, found->second.value);
  return start.done() || is_among(trimmed(value), {"none", "auto"}) ? std::nullopt : std::optional(start);
}

double SvgElement::take_length(Cursor& cursor, Measure measure) {
  const double value = cursor.number(numbers_);
  if (!cursor.take('%')) return value * take_unit(cursor, length_units);
  if (!viewport_) throw NeedsBrowser("a percentage of a size that is not given");
  const double whole = measure == Measure::width    ? viewport_->x
                       : measure == Measure::height ? viewport_->y
                                                    : sat::length(*viewport_) / std::sqrt(2.0);
  return value * whole / 100;
}

std::optional<double> SvgElement::length(std::string_view name, Measure measure) {
  std::optional<Cursor> text = cursor(name);
  if (!text) return std::nullopt;
  const double value = take_length(*text, measure);
  if (!text->done()) text->expected(fmt::format("one number for \"{}\" and no more", name));
  return value;
}

Vec2 SvgElement::point(std::string_view x, std::string_view y) {
  return {length(x, Measure::width).value_or(0), length(y, Measure::height).value_or(0)};
}

Affine SvgElement::take_function(Cursor& cursor, bool css) {
  const Cursor start = cursor;
  const std::string name = cursor.word();
  if (css && cursor.peek() != '(') throw NeedsBrowser("a CSS transform in three dimensions");
  if (name.empty()) cursor.expected("a transform, such as translate(1 2)");
  cursor.expect('(');
  std::vector<double> values;
  for (; !cursor.take(')'); cursor.take(',')) {
    if (name.starts_with("translate")) {
      values.push_back(
          take_length(cursor, values.empty() && name != "translatey" ? Measure::width : Measure::height));
      continue;
    }
    const bool angle = name.starts_with("skew") || (name.starts_with("rotate") && values.empty());
    const double value = cursor.number(numbers_);
    values.push_back(
        cursor.take('%')
            ? value / 100
            : value * take_unit(cursor, std::span(angle_units).first(angle ? angle_units.size() : 1)));
  }
  if (const auto affine = transform_function(name, values)) return *affine;
  if (css) throw NeedsBrowser("the CSS transform " + excerpt(name));
  start.fail(fmt::format("there is no transform {} of {} numbers", excerpt(name), values.size()));
}

Vec2 SvgElement::transform_origin() {
  std::optional<Cursor> text = cursor("transform-origin");
  if (!text) return {};
  std::array<std::optional<double>, 2> origin;
  const auto share = [this](std::size_t axis, double part) {
    if (part == 0) return 0.0;
    if (!viewport_) throw NeedsBrowser("a transform about a part of a size that is not given");
    return part * (axis == 0 ? viewport_->x : viewport_->y);
  };
  for (std::size_t i = 0; i < 2 && !text->done(); ++i) {
    if (text->at_number()) {
      origin[i] = take_length(*text, i == 0 ? Measure::width : Measure::height);
      continue;
    }
    const std::string word = text->word();
    if (word == "left" || word == "right") origin[0] = share(0, word == "left" ? 0 : 1);
    if (word == "top" || word == "bottom") origin[1] = share(1, word == "top" ? 0 : 1);
  }
  return {origin[0] ? *origin[0] : share(0, 0.5), origin[1] ? *origin[1] : share(1, 0.5)};
}

Affine SvgElement::transform() {
  for (const std::string_view name : {"translate", "rotate", "scale"})
    if (is_set(name) && properties_.at(name).from_css)
      throw NeedsBrowser("the CSS property " + excerpt(name));
  std::optional<Cursor> text = cursor("transform");
  if (!text) return {};
  if (!is_among(keyword("transform-box"), {"", "view-box"}))
    throw NeedsBrowser("a transform about its own box");
  Affine all;
  for (; !text->done(); text->take(','))
    all = all * take_function(*text, properties_.at("transform").from_css);
  const Vec2 origin = transform_origin();
  return origin == Vec2{} ? all : Affine::moving(origin) * all * Affine::moving(-origin);
}

std::optional<Aabb> SvgElement::view_box() {
  std::optional<Cursor> text = cursor("viewBox");
  if (!text) return std::nullopt;
  std::array<double, 4> values{};
  for (double& value : values) {
    value = text->number(numbers_);
    if (!text->take('%')) take_unit(*text, length_units);  // wrong, but common
    text->take(',');
  }
  if (values[2] <= 0 || values[3] <= 0) return std::nullopt;
  return Aabb{{values[0], values[1]}, {values[0] + values[2], values[1] + values[3]}};
}

Affine SvgElement::fitting(const Aabb& box, Vec2 size) const {
  const std::string rule = keyword("preserveAspectRatio");
  const auto says = [&rule](std::string_view word) { return rule.find(word) != std::string::npos; };
  Vec2 scale = size / box.size();
  if (!says("none")) scale = Vec2{says("slice") ? std::max(scale.x, scale.y) : std::min(scale.x, scale.y)};
  const Vec2 share{says("xmin") ? 0 : says("xmax") ? 1 : 0.5, says("ymin") ? 0 : says("ymax") ? 1 : 0.5};
  return Affine::moving((size - box.size() * scale) * share - box.min * scale) * Affine::scaling(scale);
}

}  // namespace sat::grammars
