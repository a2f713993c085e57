// Where the user's own files go, by the platform's conventions.
#pragma once

#include <string>

namespace sat::app {

// Each ends in "satscope", and is made if it is missing. Empty if there is no such place.
std::string config_folder();  // settings
std::string state_folder();   // autosaves

}  // namespace sat::app
