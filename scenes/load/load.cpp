#include "scenes/load/load.hpp"

#include <fmt/format.h>

#include "scenes/builtin/builtin_scenes.hpp"
#include "scenes/builtin/fault_assets.hpp"
#include "scenes/formats/capture/capture_scene.hpp"
#include "scenes/formats/pairs/pair_file.hpp"
#include "scenes/formats/scene/scene_file.hpp"
#include "scenes/import/level/survey.hpp"
#include "scenes/import/paste/paste.hpp"
#include "scenes/io/files.hpp"
#include "scenes/io/json/json.hpp"
#include "scenes/io/text.hpp"
#include "scenes/io/warning_log.hpp"
#include "scenes/load/foreign_formats.hpp"
#include "scenes/load/importers.hpp"

namespace sat {

namespace {

// A file wins over a built-in scene of the same name, but a folder does not.
bool names_builtin(const std::string& source) {
  return !is_plain_file(source) &&
         (source.starts_with(witness_prefix) || find_builtin_scene(source) != nullptr);
}

Scene make_named_scene(const std::string& name) {
  if (!name.starts_with(witness_prefix)) return make_builtin_scene(name);
  std::optional<Scene> witness = witness_scene_named(name);
  if (!witness) throw InputError(name, "", "there is no such fault; `satscope list` names them");
  return std::move(*witness);
}

Sliced<Scene> reading_scene_text(std::string_view text, const std::string& file, Warnings& warnings) {
  WarningLog log(warnings);
  const json::Document document(text, file, &log);
  if (!document.root().object().has("satscope"))
    document.root().fail(
        fmt::format(R"(the key "satscope" is missing; a scene starts with {{"satscope": {})", scene_format));
  co_return co_await reading_scene(document.root());
}

// Such as a list of points or GeoJSON. It must be whole: half of it would read as other shapes.
Scene read_other_json(std::string_view text, const std::string& file, Warnings& warnings) {
  const json::Document syntax_check(text, file);
  try {
    return paste::read(text, file, warnings);
  } catch (const InputError& error) {
    throw InputError(fmt::format(R"({} (It is not a scene file either, which has "satscope" and "bodies".))",
                                 error.what()));
  }
}

Scene read_first_pair(std::string_view text, const std::string& file, Warnings& warnings) {
  const std::vector<PairCase> pairs = read_pair_file(text, file);
  if (pairs.empty()) throw InputError(file, "", "holds no pair");
  if (pairs.size() > 1)
    warnings.push_back(fmt::format("{}: only the first of its {} pairs is used", file, pairs.size()));
  return scene_of_pair(pairs.front());
}

// Neither a scene file nor a level.
Scene read_as(SourceFormat format, std::string_view text, const std::string& file, Warnings& warnings) {
  switch (format.kind) {
    case SourceKind::pairs: return read_first_pair(text, file, warnings);
    case SourceKind::capture: return capture::first_frame_of_text(text, file, warnings);
    case SourceKind::lesson:
      throw InputError(file, "", "is a lesson, not a scene; open it with `satscope --lesson FILE`");
    default:
      return ending_of(file).ends_with("json") ? read_other_json(text, file, warnings)
                                               : paste::read(text, file, warnings);
  }
}

Sliced<LoadedScene> read_level(SourceFormat format, std::string_view text, const std::string& file,
                               Warnings& warnings, const LevelOptions& options) {
  if (format.foreign != nullptr) refuse(*format.foreign, file);
  Includes includes;
  Scene scene = co_await format.importer->read(text, file, options, includes);
  for (const Omission& omission : scene.source_notes.level->left_out) warnings.push_back(omission.message);
  co_return LoadedScene{std::move(scene), format.kind, includes.paths()};
}

std::string decode_source(std::string bytes, const std::string& file) {
  // Such a file may not be text at all, and "not text" would be the less helpful answer.
  if (const ForeignFormat* foreign = foreign_format_by_ending(file);
      foreign != nullptr && bytes.find('\0') != std::string::npos)
    refuse(*foreign, file);
  for (const Importer& importer : importers())
    if (importer.refuse_binary != nullptr) importer.refuse_binary(bytes, file);
  std::string text = decode_text(std::move(bytes), file);
  // A Markdown fence, copied with its content. Its lines stay, so that the others keep their numbers.
  if (text.starts_with("```")) {
    text.erase(0, text.find('\n'));
    if (trimmed(text).ends_with("```")) text.resize(text.find_last_not_of('`', text.rfind('`')) + 1);
  }
  return text;
}

// Scene files and levels are read in slices. The others hold few bodies.
Sliced<LoadedScene> loading_text(std::string text, std::string file, Warnings& warnings,
                                 LevelOptions options) {
  text = decode_source(std::move(text), file);
  if (trimmed(text).empty()) throw InputError(file, "", "is empty");
  const SourceFormat format = format_of_text(text, file);
  co_await may_pause;
  if (format.kind == SourceKind::level) co_return co_await read_level(format, text, file, warnings, options);
  LoadedScene loaded{.kind = format.kind};
  if (format.kind == SourceKind::scene) {
    loaded.scene = co_await reading_scene_text(text, file, warnings);
  } else {
    loaded.scene = read_as(format, text, file, warnings);
  }
  co_return loaded;
}

}  // namespace

LoadedScene load_text(std::string text, const std::string& file, Warnings& warnings,
                      const LevelOptions& options) {
  return loading_text(std::move(text), file, warnings, options).finish();
}

SourceKind kind_of_source(const std::string& source) {
  // Tiled sorts its JSON keys, so a long list may stand before those that tell the format.
  constexpr std::size_t start_bytes = std::size_t{1} << 18U;
  if (names_builtin(source) || link::looks_like_link(source)) return SourceKind::builtin;
  // Reading the start of a pipe would take it away.
  if (path_exists(source) && !is_plain_file(source)) return SourceKind::scene;
  if (!path_exists(source) && source.find_first_of("./") == std::string::npos)
    throw InputError(source, "", "there is no such file or built-in scene; `satscope list` names the scenes");
  return kind_of_text(decode_source(read_file_start(source, start_bytes), source), source);
}

Scene linked_scene(link::Link link) {
  if (link.packed) return std::move(link.packed->scene);
  if (!link.lesson.empty())
    throw InputError(link::display_name, "", "it is to a lesson, which only the window opens");
  if (link.scene.empty()) throw InputError(link::display_name, "", "it holds no scene, and names none");
  if (find_builtin_scene(link.scene) != nullptr) return make_builtin_scene(link.scene);
  if (std::optional<Scene> witness = witness_scene_named(link.scene)) return std::move(*witness);
  const bool is_fault = link.scene.starts_with(witness_prefix);
  throw InputError(link::display_name, "",
                   fmt::format("there is no {} named {}", is_fault ? "fault" : "built-in scene",
                               excerpt(link.scene.substr(is_fault ? witness_prefix.size() : 0))));
}

LoadedScene load_source(const std::string& source, Warnings& warnings, const LevelOptions& options) {
  return loading_source(source, warnings, options).finish();
}

Sliced<LoadedScene> loading_source(std::string source, Warnings& warnings, LevelOptions options) {
  if (source == "-") co_return load_text(read_file(source), display_name(source), warnings, options);
  LoadedScene loaded{.kind = kind_of_source(source)};
  if (loaded.kind == SourceKind::builtin) {
    loaded.scene =
        link::looks_like_link(source) ? linked_scene(link::read(source, warnings)) : make_named_scene(source);
    co_return loaded;
  }
  if (loaded.kind == SourceKind::capture) {
    loaded.scene = capture::first_frame_of_file(source, warnings);
  } else {
    std::string bytes =
        read_file(source, loaded.kind == SourceKind::level ? limits::level_bytes : limits::file_bytes);
    loaded = co_await loading_text(std::move(bytes), source, warnings, options);
  }
  if (is_plain_file(source)) loaded.files.insert(loaded.files.begin(), source);
  co_return loaded;
}

Scene load_scene(const std::string& source, Warnings& warnings, const LevelOptions& options) {
  LoadedScene loaded = load_source(source, warnings, options);
  if (loaded.kind != SourceKind::level && options != LevelOptions{})
    warnings.push_back(fmt::format("{}: is no level of Tiled, Godot or LDtk, so {} changes nothing",
                                   display_name(source), flags_for(options)));
  return std::move(loaded.scene);
}

}  // namespace sat
