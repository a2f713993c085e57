add_library(satscope_scenes STATIC)
satscope_sources(satscope_scenes GLOB_RECURSE *.cpp)
# Of RapidJSON, only its detector of encodings is used.
target_link_libraries(satscope_scenes
  PUBLIC satscope_core satscope_assets library::json
  PRIVATE library::iconv library::rapidjson library::utf8 library::pugixml library::zlib library::zstd)
