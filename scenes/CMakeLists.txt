find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(Zstd REQUIRED IMPORTED_TARGET libzstd)

add_library(satscope_scenes STATIC)
satscope_sources(satscope_scenes GLOB_RECURSE *.cpp)
target_link_libraries(satscope_scenes
  PUBLIC satscope_core satscope_assets nlohmann_json::nlohmann_json
  PRIVATE pugixml::pugixml ZLIB::ZLIB PkgConfig::Zstd)
