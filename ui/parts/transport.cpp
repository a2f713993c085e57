#include "ui/parts/transport.hpp"

#include "ui/parts/simulation.hpp"

namespace sat::ui {

FrameSource& Transport::source() const { return shown_ ? *shown_ : simulation_; }

std::uint64_t Transport::world_serial() const { return simulation_.world_serial() + changes_; }

void Transport::show(std::shared_ptr<FrameSource> source) {
  if (source && simulation_.direction() != 0) simulation_.pause();
  shown_ = std::move(source);
  ++changes_;
  redraw_.request();
}

void Transport::show_simulation() {
  if (shown_) show(nullptr);
}

void Transport::press(TransportButton button) {
  if (borrower_) {
    if (*borrower_) (*borrower_)(button);
    return;
  }
  const std::shared_ptr<FrameSource> kept = shown_;  // a button may end its showing
  switch (button) {
    case TransportButton::play: source().play(1); break;
    case TransportButton::pause: source().pause(); break;
    case TransportButton::step: source().step(); break;
    case TransportButton::restart: source().restart(); break;
  }
  since_advance_ = {};  // the idle time before the press is not to be played
  redraw_.request();
}

void Transport::lend_buttons(std::function<void(TransportButton)> borrower) {
  if (!borrower_) simulation_.pause();
  borrower_ = std::move(borrower);
}

void Transport::advance() {
  if (!source().advance(since_advance_.lap_ms() / 1000, time_scale)) return;
  ++changes_;
  redraw_.request();
}

}  // namespace sat::ui
