#include "app/platform/user_folders.hpp"

#include <sys/stat.h>

#include <cstdlib>

namespace sat::app {
namespace {

std::string user_folder(const char* variable, const char* under_home) {
  const char* given = std::getenv(variable);
  const char* home = std::getenv("HOME");
  std::string path;
  if (given != nullptr && given[0] == '/') {  // the conventions ignore a relative path
    path = given;
  } else if (home != nullptr && home[0] == '/') {
    path = std::string(home) + under_home;
  } else {
    return {};
  }
  path += "/satscope";
  for (std::size_t end = 0; end != std::string::npos;) {
    end = path.find('/', end + 1);
    mkdir(path.substr(0, end).c_str(), 0700);
  }
  struct stat status{};
  return stat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode) ? path : std::string{};
}

}  // namespace

std::string config_folder() { return user_folder("XDG_CONFIG_HOME", "/.config"); }
std::string state_folder() { return user_folder("XDG_STATE_HOME", "/.local/state"); }

}  // namespace sat::app
