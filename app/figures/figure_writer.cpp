#include "app/figures/figure_writer.hpp"

#include <fmt/format.h>

#include <glm/common.hpp>
#include <utility>

#include "app/platform/gl_window.hpp"
#include "app/platform/interrupt.hpp"
#include "app/platform/progress.hpp"
#include "core/dynamics/world.hpp"
#include "render/figures/gif.hpp"
#include "render/figures/svg.hpp"
#include "render/figures/world_figure.hpp"
#include "render/gl/gl_renderer.hpp"
#include "render/inspector/sat_painter.hpp"
#include "scenes/io/input_error.hpp"

namespace sat::app::figures {
namespace {

constexpr std::int64_t most_frames = 10000;  // a GIF is held in memory until it is whole

class FigureWriter {
 public:
  FigureWriter(const FigureRequest& request, Scene scene)
      : request_(request),
        layers_(chosen_layers(request)),
        view_(chosen_view(request)),
        palette_(chosen_palette(request.theme.value_or(FigureTheme::dark))),
        camera_{.viewport = chosen_size(request), .y_down = scene.y_axis == YAxis::down},
        title_(scene.name),
        world_(scene.settings, std::move(scene.bodies)) {
    choose_pair();
  }

  std::string bytes(const std::string& ending) {
    if (ending != ".gif" && (request_.walk || request_.every))
      throw InputError(request_.walk ? "--walk" : "--every", "", "it needs a .gif to write to");
    if (request_.walk && pair_ids_.empty())
      throw InputError("--walk", "", "it needs two bodies: name them with --pair I J");
    if (ending == ".svg") return render::svg::document(still(), title_);
    const GlWindow context(GlWindow::Use::pictures);
    render::GlRenderer renderer;
    if (ending == ".png") return render::encode_png(renderer.draw_to_image(still(), scale()));
    const bool walking = request_.walk || (!pair_ids_.empty() && !request_.steps && !request_.every);
    return walking ? walk(renderer) : timeline(renderer);
  }

 private:
  float scale() const { return static_cast<float>(request_.scale.value_or(1)); }

  void choose_pair() {
    const std::vector<BodyId> bodies = world_.bodies();
    for (const std::int64_t index : request_.pair) {
      if (index < 0 || std::cmp_greater_equal(index, bodies.size()))
        throw InputError(
            "--pair", "",
            fmt::format("there is no body {}: the scene has {}, numbered from 0", index, bodies.size()));
      pair_ids_.push_back(bodies[static_cast<std::size_t>(index)]);
    }
    if (request_.pair.empty()) {
      if (bodies.size() == 2 && render::figure_pair(world_, bodies[0], bodies[1])) pair_ids_ = bodies;
    } else if (pair_ids_[0] == pair_ids_[1]) {
      throw InputError("--pair", "", "it needs two different bodies");
    } else if (!pair()) {
      throw InputError("--pair", "", "one of the two bodies has no shape that can collide");
    }
  }

  std::optional<render::FigurePair> pair() const {
    return pair_ids_.empty() ? std::nullopt : render::figure_pair(world_, pair_ids_[0], pair_ids_[1]);
  }

  static void advance(World& world, std::int64_t steps) {
    Progress progress("Stepping");
    for (std::int64_t step = 0; step < steps && !interrupted(); ++step) {
      world.step();
      progress.update(static_cast<double>(step) / static_cast<double>(steps));
    }
    world.detect();
  }

  // The pair with room for its axes, or else everything.
  Aabb subject(const World& world) const {
    if (pair_ids_.empty()) return world.bounds_to_frame();
    Aabb box = world.state(pair_ids_[0]).bounds;
    box.include(world.state(pair_ids_[1]).bounds);
    const std::optional<render::FigurePair> traced = render::figure_pair(world, pair_ids_[0], pair_ids_[1]);
    if (traced && layers_.has(render::Layer::inspector)) box.include(render::figure_bounds(traced->trace));
    return box;
  }

  void frame(const Aabb& box) {
    constexpr double plain_margin = 0.06;  // a share of the view, to keep outlines off its edge
    const double margin = pair_ids_.empty() ? plain_margin : render::walk_margin;
    camera_.frame(view_.value_or(box), view_ ? 0 : margin);
  }

  render::DrawList painted() const {
    render::DrawList list(camera_, palette_);
    render::paint_world_figure(list, world_, layers_, pair());
    return list;
  }

  render::DrawList still() {
    advance(world_, request_.from.value_or(0) + request_.steps.value_or(0));
    frame(subject(world_));
    return painted();
  }

  std::string walk(render::GlRenderer& renderer) {
    advance(world_, request_.from.value_or(0) + request_.steps.value_or(0));
    const render::FigurePair traced = pair().value();
    frame(render::figure_bounds(traced.trace));
    render::gif::Encoder gif;
    Progress progress("Drawing");
    const std::size_t frames = render::walk_frame_count(traced.trace);
    for (std::size_t index = 0; index < frames; ++index) {
      if (interrupted()) return {};
      render::DrawList list(camera_, palette_);
      render::paint_walk_figure(list, world_, layers_, traced, index);
      gif.add(renderer.draw_to_image(list, scale()), render::walk_frame_seconds(traced.trace, index));
      progress.update(static_cast<double>(index) / static_cast<double>(frames));
    }
    return gif.finish();
  }

  std::string timeline(render::GlRenderer& renderer) {
    const std::int64_t steps = request_.steps.value_or(120);
    const std::int64_t every = request_.every.value_or(2);
    if (steps / every >= most_frames)
      throw InputError(
          "--steps", "",
          fmt::format("a GIF holds at most {} frames: take fewer steps, or raise --every", most_frames));
    advance(world_, request_.from.value_or(0));
    frame(view_ ? *view_ : travel_bounds(steps));
    render::gif::Encoder gif;
    Progress progress("Drawing");
    for (std::int64_t done = 0; !interrupted();) {
      gif.add(renderer.draw_to_image(painted(), scale()), static_cast<double>(every) * world_.settings().dt);
      if (done == steps) return gif.finish();
      const std::int64_t stride = std::min(every, steps - done);
      advance(world_, stride);
      done += stride;
      progress.update(static_cast<double>(done) / static_cast<double>(steps));
    }
    return {};
  }

  // The start and the end, but not so far that a body falling for ever shrinks the rest to nothing.
  Aabb travel_bounds(std::int64_t steps) const {
    Aabb box = subject(world_);
    if (box.empty()) return box;
    World later = world_;
    advance(later, steps);
    const Aabb end = subject(later);
    const Aabb limit = box.grown(box.longest_side());
    box.include(Aabb{glm::max(end.min, limit.min), glm::min(end.max, limit.max)});
    return box;
  }

  const FigureRequest& request_;
  render::Layers layers_;
  std::optional<Aabb> view_;
  render::Palette palette_;
  render::Camera camera_;
  std::string title_;
  World world_;
  std::vector<BodyId> pair_ids_;  // two, or none
};

}  // namespace

std::string draw_figure(const FigureRequest& request, Scene scene, const std::string& ending) {
  return FigureWriter(request, std::move(scene)).bytes(ending);
}

}  // namespace sat::app::figures
