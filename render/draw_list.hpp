// A picture as plain data. Painters fill it in world coordinates; it keeps pixels, culled and clipped
// in double precision. The GL and SVG back ends, and tests, read the same list.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/geometry/convex.hpp"
#include "core/geometry/shape.hpp"
#include "render/camera.hpp"
#include "render/palette.hpp"

namespace sat::render {

// Widths, dashes and sizes are in pixels throughout.
struct Stroke {
  Color color;
  float width = 1.5F;
  float dash = 0;  // the length of each dash and of each space; 0 is solid
};

struct TextStyle {
  Color color;
  float size = 13;
  // The side of the point on which the text is wanted, as a direction in the world; zero centres it.
  Vec2 side{};
  int priority = 0;      // where labels compete for room, the higher stays
  bool plate = false;    // on a patch of the background's colour
  bool callout = false;  // at the end of a thin line, which leads out of the shapes if it can
};

// A convex core swollen by `radius`: one point is a disc, two a line or capsule, more a polygon (of
// either winding, and never swollen). The outline is centred on the boundary.
struct Mark {
  std::uint32_t first = 0;  // in DrawList::points
  std::uint32_t count = 0;
  float radius = 0;
  Color fill;
  Stroke stroke;  // dashed only on a line, which has two points and no radius
};

// A body too small on the screen for its outline to matter.
struct Speck {
  Vec2f center{};
  float size = 0;  // the side of a square
  Color color;
};

struct Label {
  std::string text;  // one line of UTF-8
  Vec2f corner{};    // top left
  Vec2f extent{};
  float size = 0;      // of the em
  float baseline = 0;  // below the corner
  Color color;
  Color plate;  // behind the text, filling the extent
};

// Drawn in this order, and within a depth in the order given. Specks come last of the bodies, and
// labels last of all.
enum class Depth : std::uint8_t { behind, bodies, front };

class DrawList {
 public:
  DrawList() : DrawList({}, dark_palette()) {}
  DrawList(const Camera& camera, const Palette& palette) : camera_(camera), palette_(palette) {}
  // Starts a new picture in the same memory.
  void reset(const Camera& camera, const Palette& palette);

  const Camera& camera() const { return camera_; }
  const Palette& palette() const { return palette_; }

  // Where what follows goes; Depth::front at first. Returns the depth before.
  Depth set_depth(Depth depth);

  void line(Vec2 a, Vec2 b, const Stroke& stroke);
  void endless_line(Vec2 through, Vec2 direction, const Stroke& stroke);
  void polyline(std::span<const Vec2> vertices, bool closed, const Stroke& stroke);
  void arrow(Vec2 from, Vec2 to, const Stroke& stroke, float head = 9);
  void convex(std::span<const Vec2> vertices, Color fill, const Stroke& stroke = {});
  void convex(ConvexView piece, const Pose& pose, Color fill, const Stroke& stroke = {});
  void box(const Aabb& box, Color fill, const Stroke& stroke = {});
  void circle(Vec2 center, double radius, Color fill, const Stroke& stroke = {});
  void capsule(Vec2 a, Vec2 b, double radius, Color fill, const Stroke& stroke = {});
  // Any shape, in world coordinates. A concave one is decomposed at each call, to be filled.
  void shape(const Shape& shape, Color fill, const Stroke& stroke);
  // Markers, whose size does not change with the zoom.
  void dot(Vec2 center, float radius, Color fill, const Stroke& stroke = {});
  void cross_mark(Vec2 center, float radius, const Stroke& stroke);

  // Labels never overlap: finish() moves one that has no room, or else leaves it out. One whose priority is
  // not negative is also moved off lines, arrows and dots.
  void label(Vec2 at, std::string text, const TextStyle& style);
  // At a fixed place, given by its top left pixel.
  void caption(Vec2 pixel, std::string text, const TextStyle& style);
  // Keeps labels out of a rectangle of pixels.
  void reserve(const Aabb& pixels) { reserved_.push_back(pixels); }
  // Places the labels. Call it once, after the last painter.
  void finish();

  // The instanced path, for bodies by the thousand: already in pixels, and not clipped.
  void add_mark(std::span<const Vec2f> pixels, float radius, Color fill, const Stroke& stroke);
  std::vector<Speck>& specks() { return specks_; }

  const std::vector<Mark>& marks(Depth depth) const { return marks_[static_cast<std::size_t>(depth)]; }
  const std::vector<Vec2f>& points() const { return points_; }
  std::span<const Vec2f> points_of(const Mark& mark) const { return {&points_[mark.first], mark.count}; }
  const std::vector<Speck>& specks() const { return specks_; }
  const std::vector<Label>& labels() const { return labels_; }

 private:
  struct WantedLabel {
    Vec2 pixel{};
    std::string text;
    TextStyle style;
    bool fixed = false;
  };

  Aabb clip_box() const;
  void pixel_line(Vec2 a, Vec2 b, const Stroke& stroke);
  void pixel_polyline(std::span<const Vec2> pixels, bool closed, const Stroke& stroke);
  void pixel_convex(std::span<const Vec2> pixels, Color fill, const Stroke& stroke);
  void pixel_rounded(std::span<const Vec2> core, double radius, Color fill, const Stroke& stroke);
  std::span<const Vec2> to_pixels(std::span<const Vec2> vertices, const Pose& pose = {});

  Camera camera_;
  Palette palette_;
  Depth depth_ = Depth::front;
  std::array<std::vector<Mark>, 3> marks_;
  std::vector<Vec2f> points_;
  std::vector<Speck> specks_;
  std::vector<Label> labels_;
  std::vector<WantedLabel> wanted_;
  std::vector<Aabb> reserved_;
  std::vector<Vec2> scratch_;
};

// One row of the key to a picture.
struct LegendEntry {
  enum class Symbol : std::uint8_t { area, line, dashes, arrow, dot, ring, cross };
  Symbol symbol = Symbol::area;
  Color color;
  std::string text;
};

}  // namespace sat::render
