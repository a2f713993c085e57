#include "scenes/course/course.hpp"

#include "assets/assets.hpp"

namespace sat::course {
namespace {

constexpr std::string_view lesson_folder = "lessons/";

// Between the number that orders it and the ending.
std::string_view lesson_name_in(std::string_view path) {
  const std::size_t start = path.find('-') + 1;
  return path.substr(start, path.rfind('.') - start);
}

}  // namespace

std::vector<std::string> lesson_names() {
  std::vector<std::string> names;
  for (const Asset& file : assets_under(lesson_folder)) names.emplace_back(lesson_name_in(file.path));
  return names;
}

std::optional<std::string_view> lesson_source(std::string_view name) {
  for (const Asset& file : assets_under(lesson_folder))
    if (lesson_name_in(file.path) == name) return file.content;
  return std::nullopt;
}

}  // namespace sat::course
