#include "app/platform/user_folders.hpp"

#include "scenes/io/paths.hpp"
#include "scenes/io/windows/win32.hpp"

// After windows.h.
#include <shlobj.h>

namespace sat::app {
namespace {

std::string known_folder(const KNOWNFOLDERID& id) {
  wchar_t* found = nullptr;
  std::filesystem::path folder;
  if (SUCCEEDED(SHGetKnownFolderPath(id, KF_FLAG_CREATE, nullptr, &found)))
    folder = std::filesystem::path(found) / "satscope";
  CoTaskMemFree(found);
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  return error ? "" : text_of(folder);
}

}  // namespace

std::string config_folder() { return known_folder(FOLDERID_RoamingAppData); }
std::string state_folder() { return known_folder(FOLDERID_LocalAppData); }

}  // namespace sat::app
