#include "app/cli/figure_flags.hpp"

#include <fmt/format.h>

#include <glm/common.hpp>
#include <utility>

#include "app/platform/interrupt.hpp"
#include "app/platform/progress.hpp"
#include "app/window/gl_window.hpp"
#include "core/dynamics/world.hpp"
#include "render/figures/gif.hpp"
#include "render/figures/svg.hpp"
#include "render/figures/world_figure.hpp"
#include "render/gl/gl_renderer.hpp"
#include "render/inspector/sat_painter.hpp"
#include "scenes/io/files.hpp"
#include "scenes/io/input_error.hpp"
#include "scenes/io/text.hpp"

namespace sat {
namespace {

constexpr double max_figure_side = 8192;
constexpr std::int64_t max_figure_frames = 10000;

std::vector<std::string_view> figure_words(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> words;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of(separators), text.size());
    words.push_back(trimmed(text.substr(0, end)));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return words;
}

// Empty unless every word is a number.
std::vector<double> figure_numbers(std::string_view text, std::string_view separators) {
  std::vector<double> numbers;
  for (const std::string_view word : figure_words(text, separators)) {
    const std::optional<double> number = parse_number(word);
    if (!number) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

void switch_figure_layers(Layers& layers, const char* flag, std::string_view names, bool on) {
  for (const std::string_view name : figure_words(names, ",")) {
    const std::optional<Layer> layer = from_name<Layer>(name);
    if (!layer)
      throw InputError(flag, "",
                       fmt::format("there is no layer {}. The layers are {}", excerpt(name),
                                   fmt::join(names_of(Layer{}), ", ")));
    layers.set(*layer, on);
  }
}

Layers figure_layers(const FigureRequest& request) {
  Layers layers = request.layers.empty() ? Layers::standard() : Layers{};
  switch_figure_layers(layers, "--layers", request.layers, true);
  switch_figure_layers(layers, "--show", request.show, true);
  switch_figure_layers(layers, "--hide", request.hide, false);
  return layers;
}

Vec2 figure_size(const FigureRequest& request) {
  const std::vector<double> sides = figure_numbers(request.size.empty() ? "960x600" : request.size, "xX,");
  const auto fits = [&](double side) {
    return side >= 16 && side <= max_figure_side && side == std::floor(side);
  };
  if (sides.size() != 2 || !fits(sides[0]) || !fits(sides[1]))
    throw InputError("--size", "",
                     fmt::format("{} is not WIDTHxHEIGHT in whole pixels from 16 to {}",
                                 excerpt(request.size), max_figure_side));
  if (std::max(sides[0], sides[1]) * request.scale.value_or(1) > max_figure_side)
    throw InputError("--scale", "",
                     fmt::format("the picture would be over {} pixels across", max_figure_side));
  return {sides[0], sides[1]};
}

std::optional<Aabb> figure_view(const FigureRequest& request) {
  if (request.view.empty()) return std::nullopt;
  const std::vector<double> edges = figure_numbers(request.view, ",");
  const bool in_range =
      std::ranges::all_of(edges, [](double edge) { return std::abs(edge) <= max_coordinate; });
  if (edges.size() != 4 || !in_range || edges[0] >= edges[2] || edges[1] >= edges[3])
    throw InputError(
        "--view", "",
        excerpt(request.view) + " is not MINX,MINY,MAXX,MAXY with each minimum below its maximum");
  return Aabb{{edges[0], edges[1]}, {edges[2], edges[3]}};
}

Palette figure_palette(FigureTheme theme) {
  if (theme == FigureTheme::presentation) return presentation_palette();
  return theme == FigureTheme::light ? light_palette() : dark_palette();
}

class FigureWriter {
 public:
  FigureWriter(const FigureRequest& request, Scene scene)
      : request_(request),
        layers_(figure_layers(request)),
        view_(figure_view(request)),
        palette_(figure_palette(request.theme.value_or(FigureTheme::dark))),
        camera_{.viewport = figure_size(request), .y_down = scene.y_axis == YAxis::down},
        title_(scene.name),
        world_(scene.settings, std::move(scene.bodies)) {
    choose_pair();
  }

  // What it returns after an interruption is not to be used.
  std::string bytes(const std::string& ending) {
    if (ending != ".gif" && (request_.walk || request_.every))
      throw InputError(request_.walk ? "--walk" : "--every", "", "it needs a .gif to write to");
    if (request_.walk && pair_ids_.empty())
      throw InputError("--walk", "", "it needs two bodies: name them with --pair I J");
    if (ending == ".svg") return to_svg(still(), title_);
    const GlWindow context(GlWindow::Use::pictures);
    GlRenderer renderer;
    if (ending == ".png") return encode_png(renderer.draw_to_image(still(), scale()));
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
      if (bodies.size() == 2 && figure_pair(world_, bodies[0], bodies[1])) pair_ids_ = bodies;
    } else if (pair_ids_[0] == pair_ids_[1]) {
      throw InputError("--pair", "", "it needs two different bodies");
    } else if (!pair()) {
      throw InputError("--pair", "", "one of the two bodies has no shape that can collide");
    }
  }

  std::optional<FigurePair> pair() const {
    return pair_ids_.empty() ? std::nullopt : figure_pair(world_, pair_ids_[0], pair_ids_[1]);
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
    if (pair_ids_.empty()) return world.bounds();
    Aabb box = world.state(pair_ids_[0]).bounds;
    box.include(world.state(pair_ids_[1]).bounds);
    const std::optional<FigurePair> traced = figure_pair(world, pair_ids_[0], pair_ids_[1]);
    if (traced && layers_.has(Layer::inspector)) box.include(figure_bounds(traced->trace));
    return box;
  }

  void frame(const Aabb& box) {
    const double margin = pair_ids_.empty() ? 0.06 : walk_margin;
    camera_.frame(view_.value_or(box), view_ ? 0 : margin);
  }

  DrawList painted() const {
    DrawList list(camera_, palette_);
    paint_world_figure(list, world_, layers_, pair());
    return list;
  }

  DrawList still() {
    advance(world_, request_.from.value_or(0) + request_.steps.value_or(0));
    frame(subject(world_));
    return painted();
  }

  std::string walk(GlRenderer& renderer) {
    advance(world_, request_.from.value_or(0) + request_.steps.value_or(0));
    const FigurePair traced = pair().value();
    frame(figure_bounds(traced.trace));
    GifEncoder gif;
    Progress progress("Drawing");
    const std::size_t frames = walk_frame_count(traced.trace);
    for (std::size_t index = 0; index < frames; ++index) {
      if (interrupted()) return {};
      DrawList list(camera_, palette_);
      paint_walk_figure(list, world_, layers_, traced, index);
      gif.add(renderer.draw_to_image(list, scale()), walk_frame_seconds(traced.trace, index));
      progress.update(static_cast<double>(index) / static_cast<double>(frames));
    }
    return gif.finish();
  }

  std::string timeline(GlRenderer& renderer) {
    const std::int64_t steps = request_.steps.value_or(120);
    const std::int64_t every = request_.every.value_or(2);
    if (steps / every >= max_figure_frames)
      throw InputError("--steps", "",
                       fmt::format("a GIF holds at most {} frames: take fewer steps, or raise --every",
                                   max_figure_frames));
    advance(world_, request_.from.value_or(0));
    frame(view_ ? *view_ : travel_bounds(steps));
    GifEncoder gif;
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
  Layers layers_;
  std::optional<Aabb> view_;
  Palette palette_;
  Camera camera_;
  std::string title_;
  World world_;
  std::vector<BodyId> pair_ids_;  // two, or none
};

}  // namespace

bool FigureFlags::is_figure(const std::string& path) {
  const std::string ending = ending_of(path);
  return ending == ".svg" || ending == ".png" || ending == ".gif";
}

void FigureFlags::declare(Arguments& arguments) {
  constexpr std::int64_t most_steps = 1'000'000'000;
  arguments.text(
      "--layers", request_.layers,
      fmt::format("A figure's layers, with commas between: {}", fmt::join(names_of(Layer{}), ", ")));
  arguments.text("--show", request_.show, "Layers to add to the usual ones");
  arguments.text("--hide", request_.hide, "Layers to leave out");
  arguments.integers("--pair", request_.pair, 2,
                     "Two bodies to inspect, numbered from 0; a scene of two needs no flag");
  arguments.text("--size", request_.size, "WIDTHxHEIGHT in pixels (960x600)");
  arguments.number("--scale", request_.scale, {0.25, 8},
                   "A PNG's or GIF's pixels to each of --size's: 2 for HiDPI");
  arguments.text("--view", request_.view, "MINX,MINY,MAXX,MAXY to show; otherwise the pair, or everything");
  arguments.choice("--theme", request_.theme, "The figure's colours and line weights (dark)");
  arguments.integer("--steps", request_.steps, {0, most_steps},
                    "Steps before a still picture (0), or steps that a GIF shows (120)");
  arguments.integer("--from", request_.from, {0, most_steps}, "The step at which a GIF begins (0)");
  arguments.integer("--every", request_.every, {1, most_steps},
                    "Steps from one of a GIF's frames to the next (2)");
  arguments.flag("--walk", request_.walk,
                 "A GIF of the pair's test, axis by axis; usual for a pair with no --steps");
}

ExitStatus FigureFlags::write(Scene scene, const std::string& path) const {
  catch_interrupts();
  AtomicFile file(path);  // first, so that a bad path is refused before the work
  const std::string bytes = FigureWriter(request_, std::move(scene)).bytes(ending_of(path));
  if (interrupted()) return ExitStatus::interrupted;
  file.write(bytes);
  file.commit();
  return ExitStatus::done;
}

}  // namespace sat
