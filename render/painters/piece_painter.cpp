// The bodies themselves. This is the loop that sees 100,000 pieces a frame.
#include <algorithm>
#include <array>

#include "render/painters/one_way_painter.hpp"
#include "render/painters/world_layers.hpp"

namespace sat::render {
namespace {

enum class PieceLook : std::uint8_t { dynamic, kinematic, fixed, sleeping, sensor, colliding, a, b };
constexpr std::size_t piece_looks = 8;
constexpr std::size_t most_quick_vertices = 16;

class PiecePainter {
 public:
  explicit PiecePainter(WorldPainting& painting)
      : painting_(painting),
        list_(painting.list),
        camera_(painting.list.camera()),
        a_(painting.emphasis.a),
        b_(painting.emphasis.b),
        shapes_(painting.layers.has(Layer::polygons)),
        speck_pixels_(speck_pixels_in(painting.world)),
        band_(painting.layers.has(Layer::epsilon) ? painting.world.settings().epsilon / 2 : 0) {
    const Palette& palette = list_.palette();
    colors_ = {palette.dynamic_body, palette.kinematic_body, palette.static_body, palette.sleeping_body,
               palette.sensor,       palette.colliding,      palette.body_a,      palette.body_b};
    if (band_ * camera_.zoom < 0.75) band_ = 0;
    for (unsigned flags = 0; flags < looks_.size(); ++flags) looks_[flags] = look_for(flags);
  }

  double band() const { return band_; }

  // A band that can be seen needs every piece's shape.
  double speck_size() const {
    return band_ * camera_.zoom > speck_pixels_ / 2 ? 0 : camera_.units(speck_pixels_);
  }

  void paint(std::span<const PieceView> pieces) {
    for (const PieceView& piece : pieces) {
      auto look = static_cast<unsigned>(look_of(piece));
      if (piece.body == a_ || piece.body == b_)
        look = static_cast<unsigned>(piece.body == a_ ? PieceLook::a : PieceLook::b);
      seen_ |= 1U << look;
      paint_in_full(piece, colors_[look]);
    }
    painting_.visible_pieces += pieces.size();
  }

  void paint(std::span<const SpeckView> pieces) {
    painting_.visible_pieces += pieces.size();
    if (!shapes_) return;
    std::vector<Speck>& specks = list_.specks();
    specks.resize(specks.size() + pieces.size());
    Speck* out = &specks[specks.size() - pieces.size()];
    const Camera camera = camera_;                            // a copy, which the stores below cannot alias
    const auto side = static_cast<float>(camera.zoom * 0.7);  // of the square within a circle
    unsigned seen = 0;
    for (const SpeckView& piece : pieces) {
      const auto look = static_cast<unsigned>(look_of(piece));
      seen |= 1U << look;
      *out++ = {Vec2f{camera.to_screen(piece.center)}, std::max(piece.size * side, 0.5F), colors_[look]};
    }
    seen_ |= seen;
  }

  void finish() {
    std::vector<BodyId>& bodies = painting_.detailed;
    if (!bodies.empty()) painting_.typical_pixels = total_pixels_ / static_cast<double>(bodies.size());
    if (painting_.has_room_for_details()) {
      std::sort(bodies.begin(), bodies.end());
      bodies.erase(std::unique(bodies.begin(), bodies.end()), bodies.end());
    }
    paint_outlines();
    add_keys();
  }

 private:
  struct Outline {
    BodyId body;
    std::uint32_t shape;
    Stroke stroke;
  };

  // By table, since whether a piece is colliding is a branch that cannot be predicted.
  PieceLook look_for(unsigned flags) const {
    const auto type = static_cast<BodyType>(flags >> 3U);
    const bool awake = (flags & 1U) != 0;
    if ((flags & 4U) != 0) return PieceLook::sensor;
    if (type == BodyType::fixed) return PieceLook::fixed;
    if (type == BodyType::dynamic && !awake && painting_.layers.has(Layer::sleeping))
      return PieceLook::sleeping;
    if ((flags & 2U) != 0 && painting_.layers.has(Layer::colliding)) return PieceLook::colliding;
    return type == BodyType::kinematic ? PieceLook::kinematic : PieceLook::dynamic;
  }

  template <class View>
  PieceLook look_of(const View& piece) const {
    return looks_[unsigned{piece.awake} | unsigned{piece.colliding} << 1U | unsigned{piece.sensor} << 2U |
                  static_cast<unsigned>(piece.type) << 3U];
  }

  void paint_in_full(const PieceView& piece, Color color) {
    const double pixels = piece.box.longest_side() * camera_.zoom;
    painting_.detailed.push_back(piece.body);
    total_pixels_ += std::min(pixels, 100.0);
    if (band_ > 0) paint_band(piece);
    if (!shapes_) return;

    const bool highlighted = piece.colliding && painting_.layers.has(Layer::colliding);
    Color fill = color.faded(piece.sensor ? 0.08 : (pixels < 12 ? 0.5 : 0.2));
    if (highlighted && (piece.sensor || piece.body == a_ || piece.body == b_)) fill = color.faded(0.32);
    Stroke stroke{color, pixels < 24 ? 1.0F : 1.5F, piece.sensor && pixels > 24 ? 4.0F : 0.0F};
    const bool one_way = piece.one_way != Vec2f{};
    if (one_way) {
      fill = color.faded(0.1);
      stroke = {color.faded(0.7), 1, pixels > 24 ? 3.0F : 0.0F};
    }
    if (!piece.whole_shape && piece.xs.size() > 2) {
      if (outlines_.empty() || outlines_.back().body != piece.body || outlines_.back().shape != piece.shape)
        outlines_.push_back({piece.body, piece.shape, one_way ? stroke : Stroke{color}});
      stroke = painting_.layers.has(Layer::pieces) ? Stroke{color.faded(0.28), 1} : Stroke{};
    }
    if (pixels < 200 && piece.xs.size() <= most_quick_vertices && stroke.dash == 0 &&
        (piece.xs.size() > 1 || piece.radius > 0)) {
      add_instance(piece, fill, stroke);
    } else {
      list_.convex({core_of(piece), {}, piece.radius}, piece.pose, fill, stroke);
    }
    if (one_way) {
      paint_solid_side(list_, {{core_of(piece), {}, piece.radius}, piece.pose}, Vec2(piece.one_way), color);
      any_one_way_ = true;
    }
    // Without a spoke, a circle's turning could not be seen.
    if (piece.xs.size() == 1 && pixels > 14 && piece.type != BodyType::fixed) {
      const Vec2 center{piece.xs[0], piece.ys[0]};
      list_.line(piece.pose.apply(center), piece.pose.apply(center + Vec2{piece.radius, 0}),
                 {color.faded(0.45), 1});
    }
  }

  void add_instance(const PieceView& piece, Color fill, const Stroke& stroke) {
    const Vec2f origin{camera_.to_screen(piece.pose.position)};
    const Vec2f x_axis{camera_.direction_to_screen(piece.pose.rotation.apply({camera_.zoom, 0}))};
    const Vec2f y_axis{camera_.direction_to_screen(piece.pose.rotation.apply({0, camera_.zoom}))};
    std::array<Vec2f, most_quick_vertices> corners;
    for (std::size_t i = 0; i < piece.xs.size(); ++i)
      corners[i] = origin + x_axis * piece.xs[i] + y_axis * piece.ys[i];
    const auto radius = static_cast<float>(piece.radius * camera_.zoom);
    const bool bare_line = piece.xs.size() == 2 && radius == 0;
    list_.add_mark({corners.data(), piece.xs.size()}, radius, bare_line ? Color{} : fill, stroke);
  }

  std::span<const Vec2> core_of(const PieceView& piece) {
    core_.clear();
    for (std::size_t i = 0; i < piece.xs.size(); ++i) core_.emplace_back(piece.xs[i], piece.ys[i]);
    return core_;
  }

  // Half of EPSILON around each shape: two shapes collide exactly when their bands meet.
  void paint_band(const PieceView& piece) {
    if (++bands_ > 3000) return;
    const Color color = list_.palette().warning;
    const Depth before = list_.set_depth(Depth::behind);
    list_.convex({core_of(piece), {}, piece.radius + band_}, piece.pose, color.faded(0.1),
                 {color.faded(piece.whole_shape ? 0.55 : 0), 1});
    list_.set_depth(before);
  }

  void paint_outlines() {
    const auto key = [](const Outline& outline) { return std::pair{outline.body, outline.shape}; };
    std::stable_sort(outlines_.begin(), outlines_.end(),
                     [&](const Outline& a, const Outline& b) { return key(a) < key(b); });
    for (std::size_t i = 0; i < outlines_.size(); ++i) {
      const Outline& outline = outlines_[i];
      if (i > 0 && key(outline) == key(outlines_[i - 1])) continue;
      const Shape& shape = painting_.world.definition(outline.body).shapes[outline.shape].shape;
      list_.shape(transformed(shape, present_transform(painting_.world, outline.body)), {}, outline.stroke);
    }
  }

  void add_keys() const {
    constexpr std::array texts{"Dynamic", "Kinematic", "Static", "Asleep",
                               "Sensor",  "Colliding", "Body A", "Body B"};
    for (std::size_t look = 0; shapes_ && look < piece_looks; ++look)
      if ((seen_ >> look & 1U) != 0) painting_.key(LegendEntry::Symbol::area, colors_[look], texts[look]);
    if (!outlines_.empty() && painting_.layers.has(Layer::pieces))
      painting_.key(LegendEntry::Symbol::line, list_.palette().muted.faded(0.5), "Convex pieces");
    if (any_one_way_)
      painting_.key(LegendEntry::Symbol::line, list_.palette().static_body,
                    "One-way: solid on the heavy side");
    if (bands_ > 0)
      painting_.key(LegendEntry::Symbol::area, list_.palette().warning,
                    "EPSILON / 2: bands that meet collide");
  }

  WorldPainting& painting_;
  DrawList& list_;
  Camera camera_;
  BodyId a_;
  BodyId b_;
  bool shapes_;
  double speck_pixels_;
  double band_;
  std::array<Color, piece_looks> colors_;
  std::array<PieceLook, 24> looks_{};
  unsigned seen_ = 0;  // a bit for each look
  std::size_t bands_ = 0;
  bool any_one_way_ = false;
  double total_pixels_ = 0;
  std::vector<Outline> outlines_;
  std::vector<Vec2> core_;
};

}  // namespace

void paint_pieces(WorldPainting& painting) {
  PiecePainter painter(painting);
  const auto paint = [&](auto pieces) { painter.paint(pieces); };
  painting.world.visit_pieces(painting.list.camera().visible().grown(painter.band()), paint,
                              painter.speck_size(), paint);
  painter.finish();
}

}  // namespace sat::render
