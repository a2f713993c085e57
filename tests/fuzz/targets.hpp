// What the fuzzers run, and what the tests run again on the inputs kept in tests/data/fuzz. A target
// may throw InputError. Anything else that it throws, and any crash, is a bug.
#pragma once

#include <map>
#include <stdexcept>
#include <string>
#include <string_view>

#include "core/geometry/decomposition/pieces.hpp"
#include "core/geometry/ring.hpp"
#include "scenes/course/lesson_file.hpp"
#include "scenes/formats/capture/capture_reader.hpp"
#include "scenes/formats/scene/scene_file.hpp"
#include "scenes/import/godot/godot.hpp"
#include "scenes/import/ldtk/ldtk.hpp"
#include "scenes/import/paste/paste.hpp"
#include "scenes/import/tiled/tiled.hpp"
#include "scenes/io/json/json.hpp"
#include "scenes/io/text.hpp"
#include "scenes/load/load.hpp"

namespace sat::fuzz {

// Whatever a reader accepts can be saved, and reads back the same.
inline void check_round_trip(const Scene& scene) {
  try {
    const std::string saved = scene_to_json(scene);
    if (read_scene(json::Document(saved, "saved").root()) != scene)
      throw std::logic_error("the scene changed");
  } catch (const InputError& error) {
    throw std::logic_error(error.what());
  }
}

inline void scene(std::string_view bytes) {
  const std::string text = decode_text(std::string(bytes), "input");
  kind_of_text(text);
  Warnings warnings;
  WarningLog log(warnings);
  check_round_trip(read_scene(json::Document(text, "input", &log).root()));
}

inline void paste(std::string_view bytes) {
  Warnings warnings;
  check_round_trip(sat::paste::read(decode_text(std::string(bytes), "input"), "input", warnings));
}

inline void capture(std::string_view bytes) {
  Warnings warnings;
  capture::Reader reader(LineSource(bytes, "input"), warnings);
  while (reader.next())
    if (reader.frames_read() == 1) capture::scene_of(reader);
}

inline void lesson(std::string_view bytes) {
  Warnings warnings;
  course::read_lesson(decode_text(std::string(bytes), "input"), "input", warnings);
}

// The input is a level, and then the files that it may include, each after a line "@@ NAME". No
// file on the disk is ever read.
template <auto read>
void level(std::string_view bytes) {
  constexpr std::string_view mark = "\n@@ ";
  std::map<std::string, std::string> files;
  for (std::size_t at = bytes.rfind(mark); at != std::string_view::npos; at = bytes.rfind(mark)) {
    const std::string_view part = bytes.substr(at + mark.size());
    const std::size_t name_end = std::min(part.find('\n'), part.size());
    files["/game/" + std::string(part.substr(0, name_end))] = part.substr(name_end);
    bytes = bytes.substr(0, at);
  }
  Includes includes(std::move(files));
  // Half of the inputs make every cell solid, so that whole cells are tried on every grid.
  const LevelOptions options{{{bytes.size() % 2 == 0 ? SolidRule::Kind::automatic : SolidRule::Kind::all}}};
  check_round_trip(read(decode_text(std::string(bytes), "input"), "/game/level", options, includes).finish());
}

// Two bytes are a vertex on a small grid, where edges often touch and overlap. 255 starts a hole. The
// first byte chooses a scale and a distance from the origin.
inline void decomposition(std::string_view bytes) {
  if (bytes.empty()) return;
  const auto byte = [bytes](std::size_t at) { return static_cast<unsigned char>(bytes[at]); };
  const int grid = (byte(0) & 1U) != 0 ? 8 : 255;
  const double unit = (byte(0) & 2U) != 0 ? 0.1 : 1;
  const Vec2 origin{(byte(0) & 4U) != 0 ? 1e6 : 0};
  Polygon polygon;
  for (std::size_t at = 1; at + 1 < bytes.size(); at += 2) {
    if (byte(at) == 255) {
      polygon.holes.emplace_back();
      continue;
    }
    Ring& ring = polygon.holes.empty() ? polygon.vertices : polygon.holes.back();
    ring.push_back(origin + Vec2{byte(at) % grid, byte(at + 1) % grid} * unit);
  }
  const Decomposition result = decompose(polygon);
  if (result.crossing || polygon.vertices.empty()) return;
  if (result.pieces.empty()) throw std::logic_error("neither pieces nor a crossing");
  double missing = std::abs(signed_area(polygon.vertices));
  for (const Ring& hole : polygon.holes) missing -= std::abs(signed_area(hole));
  for (const Convex& piece : result.pieces) missing -= signed_area(piece.vertices);
  if (std::abs(missing) > 1e-3 * unit * unit)
    throw std::logic_error("the pieces' areas do not sum to the polygon's");
}

using Target = void (*)(std::string_view);

inline const std::map<std::string, Target> targets{
    {"scene", scene},
    {"paste", paste},
    {"capture", capture},
    {"tiled", level<tiled::read>},
    {"godot", level<godot::read>},
    {"ldtk", level<ldtk::read>},
    {"lesson", lesson},
    {"decompose", decomposition},
};

}  // namespace sat::fuzz
