#include "ui/window/workbench.hpp"

namespace sat::ui {

void Workbench::sync() {
  jobs->run_slices();
  simulation.sync();
  files.sync();
  view.forget_gone_bodies();
}

void Workbench::advance() {
  notices.attempt([&] { transport.advance(); });
  view.forget_gone_bodies();
}

void Workbench::settle() {
  for (sync(); busy(); sync()) jobs->yield();
}

}  // namespace sat::ui
