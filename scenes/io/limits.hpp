// What every reader refuses, so that no file can exhaust memory or time. docs/importing.md lists them.
#pragma once

#include <cstddef>

namespace sat::limits {

inline constexpr std::size_t mebibyte = std::size_t{1} << 20U;

inline constexpr std::size_t file_bytes = 1024 * mebibyte;  // captures are streamed, and have no limit
// Of text in another encoding, once converted. The original is in memory beside it.
inline constexpr std::size_t converted_bytes = file_bytes / 2;
inline constexpr std::size_t line_bytes = 256 * mebibyte;   // of a capture, or of the pair protocol
inline constexpr std::size_t level_bytes = 128 * mebibyte;  // a level with all the files that it includes
inline constexpr std::size_t pasted_bytes = 16 * mebibyte;
inline constexpr std::size_t pasted_tokens = 3'000'000;            // words, numbers and marks
inline constexpr std::size_t decompressed_bytes = 256 * mebibyte;  // all the tile layers of a map
inline constexpr std::size_t cells = decompressed_bytes / 4;       // of a level, the empty ones included
inline constexpr std::size_t distinct_tiles = 1'000'000;           // in one layer, each flip counted apart
inline constexpr std::size_t tile_marks = 4'000'000;     // properties and classes, by tile and layer
inline constexpr std::size_t project_files = 200'000;    // searched for a Godot uid or a world's maps
inline constexpr std::size_t link_characters = 32'000;   // Windows takes no longer a command line
inline constexpr std::size_t link_bytes = 2 * mebibyte;  // of its scene, unpacked
inline constexpr std::size_t nesting = 200;
inline constexpr std::size_t bodies = 2'000'000;
inline constexpr std::size_t shapes = 4'000'000;
inline constexpr std::size_t vertices = 32'000'000;
inline constexpr std::size_t included_files = 10'000;
inline constexpr std::size_t include_depth = 64;
inline constexpr std::size_t nodes = 1'000'000;  // of a Godot scene, with its instances expanded

}  // namespace sat::limits
