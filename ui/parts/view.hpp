// What the canvas shows, and how the user is looking at it. It needs no display.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "render/camera.hpp"
#include "render/palette.hpp"
#include "ui/frames/frame_source.hpp"

namespace sat::ui {

class Redraw;
class Transport;
struct Preferences;

struct BodyPair {
  BodyId a;
  BodyId b;
  std::optional<Vec2> near;  // the contact that was clicked
  bool operator==(const BodyPair&) const = default;
};

class View {
 public:
  View(const Transport& transport, const Preferences& preferences, Redraw& redraw)
      : transport_(transport), preferences_(preferences), redraw_(redraw) {}

  // Change these directly.
  render::Camera camera;
  render::Layers layers = render::Layers::standard();
  std::vector<BodyId> selection;  // ids of bodies that have gone are dropped before each frame
  std::optional<BodyPair> pair;   // the inspected pair; likewise
  std::string hint;               // one line above the canvas, until another scene opens

  // The canvas sets these.
  std::optional<Vec2> cursor;  // in the world, while over the canvas
  double paint_ms = 0;

  const FrameSource& source() const;
  const World& world() const { return source().world(); }
  std::uint64_t world_serial() const;  // differs whenever world() does
  // Whether the layer is on, and means something for this source.
  bool shows(render::Layer layer) const;
  const render::Palette& palette() const;
  std::optional<BodyId> body_at(Vec2 at) const;  // the smallest within a few pixels
  std::string label_of(BodyId id) const;         // its name, or "body 12"

  void inspect(BodyId a, BodyId b);  // selects both, and makes them the pair
  void frame(const Aabb& box);
  void frame_all();
  // The same centre and zoom, but further out on a canvas that is smaller than that camera's.
  void look_as(const render::Camera& other);
  // Draws another frame though nothing was touched, as for an animation.
  void redraw() const;

  // While covered, the canvas shows something other than world(), as in a lesson. The camera, the layers
  // and the hint come back afterward. Covers may lie on each other.
  void cover();
  void uncover();
  bool covered() const { return !beneath_.empty(); }
  const render::Camera& scene_camera() const { return covered() ? beneath_.front().camera : camera; }

  // For the window: when another scene has come; whenever world() may have changed; and after each layout.
  void start_scene(bool y_down, bool keep_camera);
  void forget_gone_bodies();
  void set_viewport(Vec2 size);

 private:
  struct Beneath {
    render::Camera camera;
    render::Layers layers;
    std::string hint;
  };
  // A framing is done again whenever the canvas changes its size, until the camera is moved.
  struct Framing {
    std::function<void(render::Camera&)> aim;
    render::Camera result;
  };

  void keep_framed(std::function<void(render::Camera&)> aim);
  void frame_with_margin(const Aabb& box, double margin);

  const Transport& transport_;
  const Preferences& preferences_;
  Redraw& redraw_;
  std::vector<Beneath> beneath_;  // the scene's first
  std::optional<Framing> framing_;
};

}  // namespace sat::ui
