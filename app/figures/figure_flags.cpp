#include "app/figures/figure_flags.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "app/figures/figure_writer.hpp"
#include "app/platform/interrupt.hpp"
#include "scenes/io/files.hpp"
#include "scenes/io/text.hpp"

namespace sat::app::figures {

bool FigureFlags::is_figure(const std::string& path) {
  const std::string ending = ending_of(path);
  return ending == ".svg" || ending == ".png" || ending == ".gif";
}

void FigureFlags::declare(Arguments& arguments) {
  constexpr std::int64_t most_steps = 1'000'000'000;
  arguments.text(
      "--layers", request_.layers,
      fmt::format("A figure's layers, with commas between: {}", fmt::join(names_of(render::Layer{}), ", ")));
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
  const std::string bytes = draw_figure(request_, std::move(scene), ending_of(path));
  if (interrupted()) return ExitStatus::interrupted;
  file.write(bytes);
  file.commit();
  return ExitStatus::done;
}

}  // namespace sat::app::figures
