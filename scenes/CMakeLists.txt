find_package(Iconv REQUIRED)
find_package(pugixml REQUIRED)
find_package(utf8cpp REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(RapidJSON REQUIRED IMPORTED_TARGET RapidJSON)  # only its detector of encodings
pkg_check_modules(Zstd REQUIRED IMPORTED_TARGET libzstd)

add_library(satscope_scenes STATIC)
satscope_sources(satscope_scenes GLOB_RECURSE *.cpp)
target_link_libraries(satscope_scenes
  PUBLIC satscope_core satscope_assets nlohmann_json::nlohmann_json
  PRIVATE Iconv::Iconv PkgConfig::RapidJSON utf8cpp pugixml::pugixml ZLIB::ZLIB PkgConfig::Zstd)
