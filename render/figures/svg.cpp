#include "render/figures/svg.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <cmath>

#include "core/support/names.hpp"
#include "render/text/typeface.hpp"

namespace sat::render::svg {
namespace {

// XML has no way at all to hold most control characters, so they become U+FFFD as malformed bytes do.
std::string xml_text(std::string_view bytes) {
  std::string text;
  for (const char32_t c : to_characters(bytes)) {
    const bool allowed =
        (c >= 0x20 && c <= 0xD7FF) || (c >= 0xE000 && c <= 0xFFFD) || (c >= 0x10000 && c <= 0x10FFFF);
    if (c == '\t' || c == '\n' || c == '\r') {
      text += ' ';
    } else if (c == '&' || c == '<' || c == '>') {
      text += c == '&' ? "&amp;" : (c == '<' ? "&lt;" : "&gt;");
    } else {
      utf8::append(allowed ? c : U'\uFFFD', text);
    }
  }
  return text;
}

// To a hundredth of a pixel, with no needless digits.
double rounded(double pixels) { return std::round(pixels * 100) / 100 + 0.0; }
std::string point_text(Vec2f point) { return fmt::format("{} {}", rounded(point.x), rounded(point.y)); }

std::string paint_text(std::string_view property, Color color) {
  std::string out = fmt::format(R"( {}="#{:02x}{:02x}{:02x}")", property, color.r, color.g, color.b);
  if (color.a < 255) out += fmt::format(R"( {}-opacity="{:.3g}")", property, color.a / 255.0);
  return out;
}

std::string style_text(Color fill, const Stroke& stroke) {
  std::string out = fill.a > 0 ? paint_text("fill", fill) : "";
  if (stroke.color.a == 0 || stroke.width <= 0) return out;
  out += paint_text("stroke", stroke.color) + fmt::format(R"( stroke-width="{}")", rounded(stroke.width));
  if (stroke.dash > 0)
    out += fmt::format(R"( stroke-dasharray="{}" stroke-linecap="butt")", rounded(stroke.dash));
  return out;
}

std::string capsule_path(Vec2f a, Vec2f b, float radius) {
  const Vec2f side = left_perp(unit_or(b - a, {1, 0})) * radius;
  return fmt::format("M{0}L{1}A{4} {4} 0 0 0 {2}L{3}A{4} {4} 0 0 0 {0}Z", point_text(a + side),
                     point_text(b + side), point_text(b - side), point_text(a - side), rounded(radius));
}

std::string mark_text(const Mark& mark, std::span<const Vec2f> points) {
  const std::string style = style_text(mark.fill, mark.stroke);
  const Vec2f a = points.front();
  const Vec2f b = points.back();
  if (points.size() > 2) {
    std::string corners;
    for (const Vec2f point : points) corners += (corners.empty() ? "" : " ") + point_text(point);
    return fmt::format(R"(<polygon points="{}"{}/>)", corners, style);
  }
  if (mark.radius <= 0)
    return fmt::format(R"(<line x1="{}" y1="{}" x2="{}" y2="{}"{}/>)", rounded(a.x), rounded(a.y),
                       rounded(b.x), rounded(b.y), style_text({}, mark.stroke));
  if (a == b)
    return fmt::format(R"(<circle cx="{}" cy="{}" r="{}"{}/>)", rounded(a.x), rounded(a.y),
                       rounded(mark.radius), style);
  return fmt::format(R"(<path d="{}"{}/>)", capsule_path(a, b, mark.radius), style);
}

std::string rect_text(Vec2f corner, Vec2f extent, Color fill) {
  return fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}"{}/>)", rounded(corner.x),
                     rounded(corner.y), rounded(extent.x), rounded(extent.y), paint_text("fill", fill));
}

// Centred, so that a viewer with another font keeps it on its plate.
std::string label_text(const Label& label) {
  return fmt::format(R"(<text x="{}" y="{}" font-size="{}"{}>{}</text>)",
                     rounded(label.corner.x + label.extent.x / 2), rounded(label.corner.y + label.baseline),
                     rounded(label.size), paint_text("fill", label.color), xml_text(label.text));
}

}  // namespace

std::string document(const DrawList& list, std::string_view title) {
  std::string out;
  const auto add = [&](std::string_view line) {
    out += line;
    out += '\n';
  };
  const Vec2 size = list.camera().viewport;
  add(R"(<?xml version="1.0" encoding="UTF-8"?>)");
  add(fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}")"
                  R"( fill="none" stroke-linecap="round" stroke-linejoin="round">)",
                  rounded(size.x), rounded(size.y)));
  if (!title.empty()) add("<title>" + xml_text(title) + "</title>");
  add(rect_text({}, Vec2f(size), list.palette().background));
  for (const Depth depth : {Depth::behind, Depth::bodies, Depth::front}) {
    add(fmt::format(R"(<g id="{}">)",
                    Names<3>{"behind", "bodies", "front"}[static_cast<std::size_t>(depth)]));
    for (const Mark& mark : list.marks(depth)) add(mark_text(mark, list.points_of(mark)));
    if (depth == Depth::bodies)
      for (const Speck& speck : list.specks())
        add(rect_text(speck.center - speck.size / 2, Vec2f(speck.size), speck.color));
    add("</g>");
  }
  add(R"(<g id="labels" font-family="Inter, sans-serif" text-anchor="middle" xml:space="preserve">)");
  for (const Label& label : list.labels()) {
    if (label.plate.a > 0) add(rect_text(label.corner, label.extent, label.plate));
    add(label_text(label));
  }
  add("</g>\n</svg>");
  return out;
}

}  // namespace sat::render::svg
