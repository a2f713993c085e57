// Which source of frames is showing, how fast it plays, and the buttons that drive it.
#pragma once

#include <functional>

#include "core/support/stopwatch.hpp"
#include "ui/frames/frame_source.hpp"
#include "ui/parts/redraw.hpp"

namespace sat::ui {

class Simulation;

enum class TransportButton : std::uint8_t { play, pause, step, restart };

class Transport {
 public:
  Transport(Simulation& simulation, Redraw& redraw) : simulation_(simulation), redraw_(redraw) {}

  double time_scale = 1;

  FrameSource& source() const;
  std::uint64_t world_serial() const;  // differs whenever source().world() does
  bool playing() const { return source().direction() != 0; }

  // In place of the simulation, which pauses, until the next of these or another scene.
  void show(std::shared_ptr<FrameSource> source);
  void show_simulation();

  void press(TransportButton button);
  // Pauses the simulation, and sends the buttons here instead of to the source.
  void lend_buttons(std::function<void(TransportButton)> borrower);
  void take_buttons_back() { borrower_.reset(); }

  // Lets the source play. Once a frame.
  void advance();

 private:
  Simulation& simulation_;
  Redraw& redraw_;
  std::shared_ptr<FrameSource> shown_;  // null for the simulation
  std::uint64_t changes_ = 0;           // of the world on show, besides the simulation's own
  std::optional<std::function<void(TransportButton)>> borrower_;
  Stopwatch since_advance_;
};

}  // namespace sat::ui
