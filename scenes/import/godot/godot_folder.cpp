#include "scenes/import/godot/godot_folder.hpp"

#include <fmt/format.h>

#include "scenes/io/input_error.hpp"
#include "scenes/io/text.hpp"

namespace sat::godot {
namespace {

// The first `relative` that exists in the folder of `file` or above it; empty if there is none.
std::string search_upward(const std::string& file, const std::string& relative, const Includes& includes) {
  std::string marker = path_beside(file, "file");
  for (std::string below; marker != below; marker = path_beside(marker, "../file")) {
    below = marker;
    if (std::string path = path_beside(marker, relative); includes.exists(path)) return path;
  }
  return "";
}

}  // namespace

bool is_text_resource(std::string_view path) {
  const std::string ending = ending_of(path);
  return ending == ".tscn" || ending == ".tres" || ending == ".escn";
}

Folder::Folder(const std::string& path, Includes& includes)
    : includes_(includes), project_file_(search_upward(path, "project.godot", includes)) {}

ProjectSettings Folder::read_settings(const File& scene, Omissions& omissions) {
  double strength = scene.godot4 ? 980 : 98;
  Vec2 direction{0, 1};
  Vec2 size = scene.godot4 ? Vec2{1152, 648} : Vec2{1024, 600};
  const std::optional<std::string> text =
      project_file_.empty() ? std::nullopt : includes_.read(project_file_, scene.path);
  try {
    const File settings(text.value_or(""), project_file_, [](std::string_view key) {
      return key.starts_with("2d/default_gravity") || key.starts_with("window/size/");
    });
    for (const Section& section : settings.sections) {
      const Values& values = section.properties;
      strength = values.number("2d/default_gravity", strength);
      direction = values.vector("2d/default_gravity_vector", direction);
      size = {values.number("window/size/viewport_width", values.number("window/size/width", size.x)),
              values.number("window/size/viewport_height", values.number("window/size/height", size.y))};
    }
  } catch (const InputError& error) {
    omissions.add(Loss::detail, scene.path, "",
                  fmt::format("the project's settings are left out: {}", error.what()));
  }
  const Vec2 gravity = direction * strength;
  return {length(gravity) <= max_coordinate ? gravity : Vec2{}, size};
}

std::string Folder::resolve(const File& from, std::string_view path) const {
  if (!path.starts_with("res://")) return path_beside(from.path, std::string(path));
  const std::string relative(path.substr(std::min(path.find_first_not_of('/', 4), path.size())));
  if (!project_file_.empty()) return path_beside(project_file_, relative);
  // Someone has copied a part of a project.
  const std::string found = search_upward(from.path, relative, includes_);
  return found.empty() ? path_beside(from.path, relative) : found;
}

// From its heading. Empty if it has none.
std::string Folder::uid_of(const std::string& path) const {
  constexpr std::size_t heading_bytes = 512;
  std::string heading = includes_.peek(path, heading_bytes);
  std::erase(heading, '\0');  // a uid is ASCII, so this reads it from UTF-16 too
  heading.resize(std::min(heading.find(']'), heading.size()));
  const std::size_t begin = heading.find("uid://");
  return begin == std::string::npos ? "" : heading.substr(begin, heading.find('"', begin) - begin);
}

const std::map<std::string, std::string>& Folder::paths_by_uid() {
  if (paths_by_uid_) return *paths_by_uid_;
  auto& paths = paths_by_uid_.emplace();
  for (const std::string& path : includes_.files_beside(project_file_, true))
    if (is_text_resource(path)) paths.emplace(uid_of(path), path);
  return paths;
}

// Godot goes by the uid, so that a file may move, and by the path only if no file has that uid.
std::string Folder::path_of(const File& from, const Values& declaration) {
  const std::string_view given = declaration.text("path");
  const std::string uid(given.starts_with("uid://") ? given : declaration.text("uid"));
  std::string path = resolve(from, given);
  if (uid.empty() || project_file_.empty()) return path;
  if (includes_.exists(path) && (!is_text_resource(path) || uid_of(path) == uid)) return path;
  const auto found = paths_by_uid().find(uid);
  return found == paths_by_uid().end() ? path : found->second;
}

}  // namespace sat::godot
