#include "app/platform/web/page.hpp"

#include <emscripten.h>

#include <cstdlib>
#include <memory>

// clang-format off
EM_JS_DEPS(satscope_page, "$stringToNewUTF8,$UTF8ToString")
EM_JS(char*, satscope_call_page, (const char* name, const char* list), {
  const result = Module.page?.[UTF8ToString(name)]?.(...JSON.parse(UTF8ToString(list)));
  // Half a surrogate pair has no UTF-8.
  const whole = (key, value) => typeof value == "string" ? value.replace(/\\p{Cs}/gu, "\\uFFFD") : value;
  return stringToNewUTF8(JSON.stringify(result ?? null, whole));
})
// clang-format on

namespace sat::app {

nlohmann::json call_page(const char* name, const nlohmann::json& arguments) {
  const std::string list = arguments.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  const std::unique_ptr<char, void (*)(void*)> result(satscope_call_page(name, list.c_str()), std::free);
  return nlohmann::json::parse(result.get());
}

}  // namespace sat::app
