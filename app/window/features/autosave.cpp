#include "ui/debugger/autosave.hpp"

#include "app/platform/user_folders.hpp"

namespace sat {
namespace {

std::unique_ptr<Feature> make_autosave() {
  const std::string folder = state_folder();
  return std::make_unique<Autosave>(folder.empty() ? "" : folder + "/autosave");
}

const bool autosave_registered = register_feature({403, make_autosave, {}});

}  // namespace
}  // namespace sat
