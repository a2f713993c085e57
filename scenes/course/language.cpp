#include "scenes/course/language.hpp"

#include <map>

#include "assets/assets.hpp"
#include "scenes/io/json/json.hpp"

namespace sat::course {
namespace {

using Translations = std::map<std::string, std::string, std::less<>>;

Translations read_translations() {
  const json::Document document(translations_source(), "translations/zh.json");
  const json::Object root = document.root().object();
  Translations table;
  for (const json::Object::Member& member : root.members()) table.emplace(member.key, member.value.string());
  return table;
}

const std::string* translation_of(std::string_view english, Language language) {
  if (language == Language::english) return nullptr;
  static const Translations table = read_translations();
  const auto found = table.find(english);
  return found == table.end() ? nullptr : &found->second;
}

}  // namespace

Language language_of_locale(FunctionRef<std::string(const char*)> variable) {
  std::string locale;
  for (const char* name : {"LC_ALL", "LC_MESSAGES", "LANG"})
    if (locale.empty()) locale = variable(name);
  const std::string preferred = variable("LANGUAGE");
  if (!preferred.empty() && locale != "C" && locale != "POSIX") locale = preferred;
  return locale.starts_with("zh") ? Language::chinese : Language::english;
}

std::string_view translations_source() { return asset("translations/zh.json"); }

std::string_view translated(std::string_view english, Language language) {
  const std::string* found = translation_of(english, language);
  return found != nullptr ? *found : english;
}

const char* translated(const char* english, Language language) {
  const std::string* found = translation_of(english, language);
  return found != nullptr ? found->c_str() : english;
}

}  // namespace sat::course
