// The tools that add bodies: one for each shape, a pen for outlines, and a spray.
#include "core/geometry/decomposition/pieces.hpp"
#include "core/geometry/random_shapes.hpp"
#include "core/geometry/ring.hpp"
#include "core/support/stopwatch.hpp"
#include "render/painters/world_painter.hpp"
#include "render/round_step.hpp"
#include "ui/frame/workbench.hpp"
#include "ui/sandbox/sandbox.hpp"
#include "ui/sandbox/shape_points.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat {
namespace {

enum class Stamp : std::uint8_t { box, polygon, circle, capsule, segment };

constexpr double closing_pixels = 8;

// To a round number finer than a pixel, so that what is drawn by hand reads well in a file.
Vec2 tidied(Vec2 point, const render::Camera& camera) {
  const double per_unit = std::pow(10.0, std::ceil(std::log10(camera.zoom)));
  return {std::round(point.x * per_unit) / per_unit, std::round(point.y * per_unit) / per_unit};
}

class ShapeTools : public Feature {
  void contribute(Workbench& /*bench*/, Contributions& to) override {
    add_stamp(to, Stamp::box, "Box", "3", "Click to add a box, or drag from corner to corner.");
    add_stamp(to, Stamp::polygon, "Polygon", "4",
              "Click to add a regular polygon, or drag from its centre to a corner.");
    add_stamp(to, Stamp::circle, "Circle", "5",
              "Click to add a circle, or drag from its centre to its edge.");
    add_stamp(to, Stamp::capsule, "Capsule", "6", "Click to add a capsule, or drag from end to end.");
    add_stamp(to, Stamp::segment, "Segment", "7", "Click to add a segment, or drag from end to end.");
    add_pen(to, false, "Draw polygon", "8",
            "Click each corner. Click the first again, or press Enter, to finish.");
    add_pen(to, true, "Draw chain", "9", "Click each joint. Double-click, or press Enter, to finish.");
    to.tools.push_back(
        {.name = "Spray",
         .keys = "0",
         .hint = "Hold the button to spray small bodies.",
         .pointer = [this](Workbench& bench, const Pointer& pointer) { spray(bench, pointer); },
         .paint = [this](const Workbench& bench, render::DrawList& list) { paint_nozzle(bench, list); },
         .options = [this](Workbench& /*bench*/) { draw_spray_options(); }});
    const Condition drawing = [this](const Workbench& /*bench*/) { return !outline_.empty(); };
    to.actions = {{"", "Finish the outline", "Return",
                   [this](Workbench& bench) { finish_outline(bench, false); }, drawing},
                  {"", "Take back its last corner", "Backspace",
                   [this](Workbench& /*bench*/) { outline_.pop_back(); }, drawing}};
  }

  void scene_opened(Workbench& /*bench*/) override { outline_.clear(); }

  void draw_type() { choice_row("Type", type_, BodyType::dynamic, "The kind of body that is added."); }

  // The shape is given in the world, and is moved to lie about its body's origin.
  BodyDef body_of(Shape shape, const render::Camera& camera) const {
    const Vec2 origin = tidied(bounds_of(shape).center(), camera);
    for (Vec2* point : editable_points(shape)) *point = tidied(*point - origin, {.zoom = camera.zoom * 1000});
    return {.type = type_, .position = origin, .shapes = {{std::move(shape)}}};
  }

  static void add_body(Workbench& bench, BodyDef body) {
    bench.apply({{AddBody{std::move(body)}}}, [](Workbench& shown, const std::vector<BodyId>& added) {
      shown.selection = added;
      shown.pair.reset();
      if (shown.world().body_count() == 2)
        shown.pair = BodyPair{shown.world().bodies()[0], shown.world().bodies()[1]};
    });
  }

  void add_stamp(Contributions& to, Stamp stamp, const char* name, const char* key, const char* hint) {
    const auto pointer = [this, stamp](Workbench& bench, const Pointer& at) {
      stamping_ = at.phase == Pointer::Phase::release ? std::nullopt : std::optional{at};
      if (!stamping_) add_body(bench, body_of(stamped(stamp, at, bench.camera), bench.camera));
    };
    const auto paint = [this, stamp](const Workbench& bench, render::DrawList& list) {
      if (!bench.cursor()) return;
      const Pointer at = stamping_.value_or(Pointer{.at = *bench.cursor(), .pressed_at = *bench.cursor()});
      list.shape(stamped(stamp, at, bench.camera), bench.palette().accent.faded(0.1),
                 {bench.palette().accent, 1.5F, 4});
    };
    const auto options = [this, stamp](Workbench& /*bench*/) {
      draw_type();
      if (stamp == Stamp::polygon) slider_row("Sides", sides_, 5, {3, 500, true}, "How many corners it has.");
    };
    to.tools.push_back({name, key, hint, pointer, paint, options});
  }

  Shape stamped(Stamp stamp, const Pointer& pointer, const render::Camera& camera) const {
    const double size = render::round_step(camera.units(18));
    Vec2 from = tidied(pointer.pressed_at, camera);
    Vec2 to = tidied(pointer.at, camera);
    if (!pointer.moved || from == to) {
      const bool centred = stamp == Stamp::polygon || stamp == Stamp::circle;
      const Vec2 reach{size, stamp == Stamp::box ? size : 0};
      to = from + (centred ? left_perp(reach) : reach);
      if (!centred) from -= reach;
    }
    const Vec2 span = to - from;
    switch (stamp) {
      case Stamp::box: return make_box(std::abs(span.x) / 2, std::abs(span.y) / 2, from + span * 0.5);
      case Stamp::polygon:
        return make_regular_polygon(sides_, length(span), std::atan2(span.y, span.x), from);
      case Stamp::circle: return Circle{from, length(span)};
      case Stamp::capsule: return Capsule{from, to, size / 2};
      case Stamp::segment: break;
    }
    return Segment{from, to};
  }

  void add_pen(Contributions& to, bool chain, const char* name, const char* key, const char* hint) {
    const auto pointer = [this, chain](Workbench& bench, const Pointer& at) {
      if (at.phase != Pointer::Phase::press) return;
      chain_ = chain;
      const auto near = [&](Vec2 corner) {
        return length(at.at - corner) * bench.camera.zoom < closing_pixels;
      };
      if (outline_.size() >= 3 && near(outline_.front())) {
        finish_outline(bench, true);
      } else if (!outline_.empty() && near(outline_.back())) {
        finish_outline(bench, false);
      } else {
        outline_.push_back(tidied(at.at, bench.camera));
      }
    };
    to.tools.push_back(
        {name, key, hint, pointer,
         [this](const Workbench& bench, render::DrawList& list) { paint_outline(bench, list); },
         [this](Workbench& /*bench*/) { draw_type(); }, [this](Workbench& /*bench*/) { outline_.clear(); }});
  }

  void finish_outline(Workbench& bench, bool closed) {
    const Shape shape = chain_ ? Shape{Chain{outline_, closed}} : Shape{Polygon{outline_}};
    if (outline_.size() < fewest_vertices(shape)) return;
    if (const std::optional<Crossing> crossing = decompose(shape).crossing) {
      bench.message("This polygon crosses itself: " + describe(*crossing) +
                        ". It is left out of collisions until that is mended.",
                    Severity::warning);
    }
    add_body(bench, body_of(shape, bench.camera));
    outline_.clear();
  }

  void paint_outline(const Workbench& bench, render::DrawList& list) const {
    if (outline_.empty()) return;
    const render::Color color = bench.palette().accent;
    list.polyline(outline_, false, {color, 2});
    for (const Vec2 corner : outline_) list.dot(corner, 3, color);
    list.dot(outline_.front(), closing_pixels, {}, {color, 1});
    if (!bench.cursor()) return;
    list.line(outline_.back(), *bench.cursor(), {color, 1.5F, 4});
    if (!chain_) list.line(*bench.cursor(), outline_.front(), {color.faded(0.4), 1, 4});
  }

  // Wide enough that a tenth of a second's bodies seldom start inside each other.
  double nozzle_pixels() const { return spray_pixels_ * std::max(2.0, std::sqrt(spray_rate_ / 4.0)); }

  void spray(Workbench& bench, const Pointer& pointer) {
    if (pointer.phase == Pointer::Phase::press) {
      spray_gesture_ = bench.new_gesture();
      since_spray_ = {};
      owed_ = 3;
    }
    bench.redraw();
    owed_ += std::min(since_spray_.lap_ms() / 1000, 0.1) * spray_rate_;
    if (owed_ < 1 || (bench.busy() && pointer.phase != Pointer::Phase::press)) {
      owed_ = std::min(owed_, spray_rate_ / 4.0 + 1);
      return;
    }
    Change change{.gesture = spray_gesture_, .label = "Spray"};
    const double size = bench.camera.units(spray_pixels_) / 2;
    for (int left = static_cast<int>(owed_); left > 0; --left) {
      const double radius = size * random_.uniform(0.75, 1.25);
      const Vec2 offset = random_direction(random_) *
                          (bench.camera.units(nozzle_pixels()) * std::sqrt(random_.uniform(0, 1)));
      Shape shape = random_.chance(0.2) ? Shape{Circle{{}, radius}}
                                        : Shape{make_regular_polygon(random_.integer(3, 7), radius)};
      change.edits.emplace_back(AddBody{{.position = pointer.at + offset,
                                         .angle = random_.uniform(-pi, pi),
                                         .shapes = {{std::move(shape)}}}});
    }
    owed_ -= std::floor(owed_);
    bench.apply(std::move(change));
  }

  void paint_nozzle(const Workbench& bench, render::DrawList& list) const {
    if (bench.cursor())
      list.circle(*bench.cursor(), bench.camera.units(nozzle_pixels()), {}, {bench.palette().accent, 1, 4});
  }

  void draw_spray_options() {
    slider_row("Rate", spray_rate_, 60, {5, 5000, true, "%d a second"}, "How many bodies are added.");
    slider_row("Size", spray_pixels_, 14, {2, 60, false, "%d pixels"},
               "Their width on the screen, at the present zoom.");
  }

  BodyType type_ = BodyType::dynamic;
  int sides_ = 5;
  std::optional<Pointer> stamping_;
  Ring outline_;
  bool chain_ = false;
  int spray_rate_ = 60;
  int spray_pixels_ = 14;
  std::uint64_t spray_gesture_ = 0;
  Stopwatch since_spray_;
  double owed_ = 0;
  Random random_{1};
};

}  // namespace

std::unique_ptr<Feature> make_shape_tools() { return std::make_unique<ShapeTools>(); }

}  // namespace sat
