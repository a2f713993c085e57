// The languages of the course.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/support/function_ref.hpp"
#include "core/support/names.hpp"

namespace sat::course {

enum class Language : std::uint8_t { english, chinese };
constexpr Names<2> names_of(Language) { return {"en", "zh"}; }

struct Text {
  std::string english;
  std::string chinese;  // Simplified; where there is none, the English stands in

  const std::string& in(Language language) const {
    return language == Language::chinese && !chinese.empty() ? chinese : english;
  }
  bool empty() const { return english.empty(); }
};

// By LANGUAGE, LC_ALL, LC_MESSAGES and LANG, as gettext reads them. `variable` gives "" for one unset.
Language language_of_locale(FunctionRef<std::string(const char*)> variable);

// One of the course's own words, such as a button's, from assets/translations. What has no translation
// stays as it is.
std::string_view translated(std::string_view english, Language language);
const char* translated(const char* english, Language language);
// Holds every character of the translations.
std::string_view translations_source();

}  // namespace sat::course
