#include "app/platform/host.hpp"

#include <cstdlib>

#include "scenes/formats/link/link.hpp"

namespace sat::app {

void run_session(std::unique_ptr<Session> session) {
  for (Rest rest; !session->bench().shell.quitting; rest = session->frame()) session->sleep(rest);
  session->stop();
}

std::string site_address() {
  const char* site = std::getenv("SATSCOPE_SITE");
  const std::string_view address = site != nullptr && *site != '\0' ? site : link::no_site;
  return std::string(address.substr(0, address.find_first_of("?#")));
}

std::optional<ui::Page> page_of_window() { return std::nullopt; }

std::optional<ui::checking::Programs> page_programs() { return std::nullopt; }

}  // namespace sat::app
