// Calls into the JavaScript that has started this program: site/page.js, or site/worker.js.
#pragma once

#include <nlohmann/json.hpp>

namespace sat::app {

// Calls Module.page[name] with the list's items as arguments. Null if there is no such function.
nlohmann::json call_page(const char* name, const nlohmann::json& arguments = nlohmann::json::array());

}  // namespace sat::app
