// What holds the window: a desktop, or a browser's page.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "ui/checking/check_request.hpp"
#include "ui/window/workbench.hpp"

namespace sat::app {

// Before the next frame: at least this long, to spare the processor; then at most this much longer, or
// until an event comes.
struct Rest {
  int least_ms = 0;
  int most_ms = 0;
};

// An open window, as its loop sees it.
class Session {
 public:
  virtual ~Session() = default;
  virtual ui::Workbench& bench() = 0;
  virtual Rest frame() = 0;
  virtual void sleep(Rest rest) = 0;
  virtual void save_settings() = 0;  // at once
  virtual void stop() = 0;
};

// On a desktop, until the user quits. In a browser it returns at once, and the page calls for each frame.
void run_session(std::unique_ptr<Session> session);

// What a copied link begins with.
std::string site_address();

// Both are none on a desktop.
std::optional<ui::Page> page_of_window();
std::optional<ui::checking::Programs> page_programs();

}  // namespace sat::app
