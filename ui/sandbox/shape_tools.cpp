// The tools that add bodies: one for each shape, a pen for outlines, and a spray.
#include "core/geometry/decomposition/pieces.hpp"
#include "core/geometry/ring.hpp"
#include "core/support/random.hpp"
#include "core/support/stopwatch.hpp"
#include "render/painters/world_painter.hpp"
#include "render/round_step.hpp"
#include "ui/parts/document.hpp"
#include "ui/parts/notices.hpp"
#include "ui/parts/simulation.hpp"
#include "ui/parts/view.hpp"
#include "ui/sandbox/fewest_vertices.hpp"
#include "ui/sandbox/sandbox.hpp"
#include "ui/sandbox/spray.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::sandbox {
namespace {

enum class Stamp : std::uint8_t { box, polygon, circle, capsule, segment };

constexpr double closing_pixels = 8;  // a click this near a corner is meant for it
constexpr double stamp_pixels = 18;   // the least half-size of a shape added by a click: easy to grab again
constexpr double longest_spray_seconds = 0.1;  // so that a slow frame does not end in a heap

// To a round number finer than a pixel, so that what is drawn by hand reads well in a file.
Vec2 tidied(Vec2 point, const render::Camera& camera) {
  const double per_unit = std::pow(10.0, std::ceil(std::log10(camera.zoom)));
  return {std::round(point.x * per_unit) / per_unit, std::round(point.y * per_unit) / per_unit};
}

class ShapeTools : public Feature {
 public:
  ShapeTools(Document& document, const Simulation& simulation, View& view, Notices& notices)
      : document_(document), simulation_(simulation), view_(view), notices_(notices) {}

 private:
  void contribute(Contributions& to) override {
    add_stamp(to, Stamp::box, ToolId::box, "3", "Click to add a box, or drag from corner to corner.");
    add_stamp(to, Stamp::polygon, ToolId::polygon, "4",
              "Click to add a regular polygon, or drag from its centre to a corner.");
    add_stamp(to, Stamp::circle, ToolId::circle, "5",
              "Click to add a circle, or drag from its centre to its edge.");
    add_stamp(to, Stamp::capsule, ToolId::capsule, "6", "Click to add a capsule, or drag from end to end.");
    add_stamp(to, Stamp::segment, ToolId::segment, "7", "Click to add a segment, or drag from end to end.");
    add_pen(to, false, ToolId::draw_polygon, "8",
            "Click each corner. Click the first again, or press Enter, to finish.");
    add_pen(to, true, ToolId::draw_chain, "9", "Click each joint. Double-click, or press Enter, to finish.");
    to.tools.push_back({.id = ToolId::spray,
                        .keys = "0",
                        .hint = "Hold the button to spray small bodies.",
                        .pointer = [this](const Pointer& pointer) { spray(pointer); },
                        .paint = [this](render::DrawList& list) { paint_nozzle(list); },
                        .options = [this] { draw_spray_options(); }});
    const Condition drawing = [this] { return !outline_.empty(); };
    to.actions = {
        {Menu::none, "Finish the outline", "Return", [this] { finish_outline(false); }, drawing},
        {Menu::none, "Take back its last corner", "Backspace", [this] { outline_.pop_back(); }, drawing}};
  }

  void scene_opened() override { outline_.clear(); }

  void draw_type(bool chain) {
    choice_row("Type", chain ? chain_type_ : type_, chain ? BodyType::fixed : BodyType::dynamic,
               "The kind of body that is added.");
  }

  // The shape is given in the world, and is moved to lie about its body's origin.
  BodyDef body_of(Shape shape, const render::Camera& camera) const {
    const Vec2 origin = tidied(bounds_of(shape).center(), camera);
    // A thousand times finer, which removes the subtraction's rounding and keeps a regular polygon regular.
    for (Vec2* point : points_of(shape)) *point = tidied(*point - origin, {.zoom = camera.zoom * 1000});
    return {.type = type_, .position = origin, .shapes = {{std::move(shape)}}};
  }

  void add_body(BodyDef body) {
    document_.apply({{AddBody{std::move(body)}}}, [this](const std::vector<BodyId>& added) {
      view_.selection = added;
      view_.pair.reset();
      const World& world = view_.world();
      if (world.body_count() > 3) return;
      // The first two shapes that are drawn are drawn to be inspected. The ground was there already.
      std::vector<BodyId> drawn(world.bodies().begin(), world.bodies().end());
      if (world.describe(drawn.front()).name == ground_name) drawn.erase(drawn.begin());
      if (drawn.size() == 2) view_.pair = BodyPair{drawn[0], drawn[1]};
    });
  }

  void add_stamp(Contributions& to, Stamp stamp, ToolId id, const char* key, const char* hint) {
    const auto pointer = [this, stamp](const Pointer& at) {
      stamping_ = at.phase == Pointer::Phase::release ? std::nullopt : std::optional{at};
      if (!stamping_) add_body(body_of(stamped(stamp, at, view_.camera), view_.camera));
    };
    const auto paint = [this, stamp](render::DrawList& list) {
      if (!view_.cursor) return;
      const Pointer at = stamping_.value_or(Pointer{.at = *view_.cursor, .pressed_at = *view_.cursor});
      list.shape(stamped(stamp, at, view_.camera), view_.palette().accent.faded(0.1),
                 {view_.palette().accent, 1.5F, 4});
    };
    const auto options = [this, stamp] {
      draw_type(false);
      if (stamp == Stamp::polygon) slider_row("Sides", sides_, 5, {3, 500, true}, "How many corners it has.");
    };
    to.tools.push_back({id, key, hint, pointer, paint, options});
  }

  Shape stamped(Stamp stamp, const Pointer& pointer, const render::Camera& camera) const {
    const double size = render::round_step(camera.units(stamp_pixels));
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

  void add_pen(Contributions& to, bool chain, ToolId id, const char* key, const char* hint) {
    const auto pointer = [this, chain](const Pointer& at) {
      if (at.phase != Pointer::Phase::press) return;
      chain_ = chain;
      const auto near = [&](Vec2 corner) {
        return length(at.at - corner) * view_.camera.zoom < closing_pixels;
      };
      if (outline_.size() >= 3 && near(outline_.front())) {
        finish_outline(true);
      } else if (!outline_.empty() && near(outline_.back())) {
        finish_outline(false);
      } else {
        outline_.push_back(tidied(at.at, view_.camera));
      }
    };
    to.tools.push_back({id, key, hint, pointer, [this](render::DrawList& list) { paint_outline(list); },
                        [this, chain] { draw_type(chain); }, [this] { outline_.clear(); }});
  }

  void finish_outline(bool closed) {
    const Shape shape = chain_ ? Shape{Chain{outline_, closed}} : Shape{Polygon{outline_}};
    if (outline_.size() < fewest_vertices(shape)) return;
    if (const std::optional<Crossing> crossing = decompose(shape).crossing) {
      notices_.post("This polygon crosses itself: " + describe(*crossing) +
                        ". It is left out of collisions until that is mended.",
                    Severity::warning);
    }
    BodyDef body = body_of(shape, view_.camera);
    if (chain_) body.type = chain_type_;
    add_body(std::move(body));
    outline_.clear();
  }

  void paint_outline(render::DrawList& list) const {
    if (outline_.empty()) return;
    const render::Color color = view_.palette().accent;
    list.polyline(outline_, false, {color, 2});
    for (const Vec2 corner : outline_) list.dot(corner, 3, color);
    list.dot(outline_.front(), closing_pixels, {}, {color, 1});
    if (!view_.cursor) return;
    list.line(outline_.back(), *view_.cursor, {color, 1.5F, 4});
    if (!chain_) list.line(*view_.cursor, outline_.front(), {color.faded(0.4), 1, 4});
  }

  // Wide enough for a tenth of a second's bodies.
  double nozzle_pixels() const { return spray_pixels_ * std::max(2.0, std::sqrt(spray_rate_ / 4.0)); }

  void spray(const Pointer& pointer) {
    if (pointer.phase == Pointer::Phase::press) {
      spray_gesture_ = document_.new_gesture();
      since_spray_ = {};
      owed_ = 3;  // so that a mere click gives a few
    }
    view_.redraw();
    owed_ += std::min(since_spray_.lap_ms() / 1000, longest_spray_seconds) * spray_rate_;
    if (owed_ < 1 || (simulation_.busy() && pointer.phase != Pointer::Phase::press)) {
      owed_ = std::min(owed_, spray_rate_ / 4.0 + 1);  // a slow world makes up a quarter of a second at most
      return;
    }
    const Nozzle nozzle{pointer.at, view_.camera.units(nozzle_pixels()),
                        view_.camera.units(spray_pixels_) / 2};
    document_.apply_made([nozzle, count = static_cast<int>(owed_), seed = random_.bits(),
                          gesture = spray_gesture_](const World& world) {
      return Change{sprayed(world, nozzle, count, seed), gesture, "Spray"};
    });
    owed_ -= std::floor(owed_);
  }

  void paint_nozzle(render::DrawList& list) const {
    if (view_.cursor)
      list.circle(*view_.cursor, view_.camera.units(nozzle_pixels()), {}, {view_.palette().accent, 1, 4});
  }

  void draw_spray_options() {
    slider_row("Rate", spray_rate_, 60, {5, 5000, true, "%d a second"}, "How many bodies are added.");
    slider_row("Size", spray_pixels_, 14, {2, 60, false, "%d pixels"},
               "Their width on the screen, at the present zoom.");
  }

  Document& document_;
  const Simulation& simulation_;
  View& view_;
  Notices& notices_;

  BodyType type_ = BodyType::dynamic;
  BodyType chain_type_ = BodyType::fixed;  // a chain is drawn as terrain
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

std::unique_ptr<Feature> make_shape_tools(Document& document, const Simulation& simulation, View& view,
                                          Notices& notices) {
  return std::make_unique<ShapeTools>(document, simulation, view, notices);
}

}  // namespace sat::ui::sandbox
