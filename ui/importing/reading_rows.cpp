#include "ui/importing/reading_rows.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <vector>

#include "core/support/match.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::importing {
namespace {

void list_vertices(const Ring& ring) {
  constexpr std::size_t most_vertices = 12;
  const UseFace mono(Face::mono);
  for (std::size_t i = 0; i < std::min(ring.size(), most_vertices); ++i)
    note(fmt::format("{:>2}  {}, {}", i, ring[i].x, ring[i].y));
  if (ring.size() > most_vertices) note(fmt::format("    and {} more", ring.size() - most_vertices));
}

void list_shape(const Shape& shape) {
  match(
      shape,
      [](const Polygon& polygon) {
        paragraph("A polygon of " + counted(polygon.vertices.size(), "vertex", "vertices") +
                  (polygon.holes.empty() ? "" : ", with " + counted(polygon.holes.size(), "hole", "holes")));
        list_vertices(polygon.vertices);
      },
      [](const Chain& chain) {
        paragraph("A chain of " + counted(chain.vertices.size(), "vertex", "vertices"));
        list_vertices(chain.vertices);
      },
      [](const Circle& circle) {
        const std::string kind =
            circle.radius == 0 ? "A point" : fmt::format("A circle of radius {}", circle.radius);
        paragraph(fmt::format("{} at ({}, {})", kind, circle.center.x, circle.center.y));
      },
      [](const Capsule& capsule) {
        paragraph(fmt::format("A capsule of radius {}", capsule.radius));
        list_vertices({capsule.a, capsule.b});
      },
      [](const Segment& segment) {
        paragraph("A segment");
        list_vertices({segment.a, segment.b});
      });
}

template <class Enum>
struct Alternative {
  Enum value;
  const char* label;
  std::string_view help;
};

template <class Enum>
bool switch_row(Enum& value, const std::vector<Alternative<Enum>>& alternatives, std::size_t figure) {
  const Enum before = value;
  for (const Alternative<Enum>& alternative : alternatives) {
    if (&alternative != alternatives.data()) same_line_if_room(alternative.label, 2);
    if (toggle_button(alternative.label, before == alternative.value, alternative.help))
      value = alternative.value;
    name_item(fmt::format("{} {}", alternative.label, figure + 1));
  }
  return value != before;
}

bool measure_switches(paste::Measures& measures, std::size_t figure) {
  using Anchor = paste::Measures::Anchor;
  using Extent = paste::Measures::Extent;
  const std::string at = fmt::format("({}, {})", measures.at.x, measures.at.y);
  const std::string size = measures.round ? fmt::format("{}", measures.size.x)
                                          : fmt::format("({}, {})", measures.size.x, measures.size.y);
  bool changed = false;
  if (measures.extent != Extent::far_corner) {
    note(at + " is its");
    changed = switch_row<Anchor>(measures.anchor,
                                 {{Anchor::corner, "Corner", "Where x and y are least, as in pygame and SDL"},
                                  {Anchor::center, "Centre", "As in matter-js and Box2D"}},
                                 figure);
  }
  note(size + " is its");
  if (measures.round)
    return switch_row<Extent>(measures.extent, {{Extent::half, "Radius", ""}, {Extent::full, "Diameter", ""}},
                              figure) ||
           changed;
  return switch_row<Extent>(measures.extent,
                            {{Extent::full, "Full size", "Width and height"},
                             {Extent::half, "Half size", "Half extents, as in Box2D and Rapier"},
                             {Extent::far_corner, "Far corner", "The two points are opposite corners"}},
                            figure) ||
         changed;
}

}  // namespace

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", with_commas(count), count == 1 ? one : many);
}

void list_body(const BodyDef& body) {
  if (body.transform() != Transform{})
    note(fmt::format("At ({}, {}), turned by {:.6g}°", body.position.x, body.position.y,
                     body.angle * 180 / pi));
  if (body.shapes.size() == 1) {
    list_shape(body.shapes[0].shape);
  } else {
    paragraph(counted(body.shapes.size(), "shape", "shapes"));
  }
}

bool reading_switches(paste::Figure& figure, std::size_t index) {
  using paste::Joining;
  if (figure.measures) return measure_switches(*figure.measures, index);
  if (figure.points.size() < 2) return false;
  std::vector<Alternative<Joining>> alternatives{
      {Joining::line, figure.points.size() == 2 ? "Segment" : "Chain", "Joined in order, and open"},
      {Joining::points, "Separate points", "Each is a shape of its own"}};
  if (figure.points.size() > 2)
    alternatives.insert(alternatives.begin(), {Joining::polygon, "Polygon", "Joined in order, and filled"});
  return switch_row(figure.joining, alternatives, index);
}

}  // namespace sat::ui::importing
