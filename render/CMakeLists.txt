find_package(GIF REQUIRED)
find_package(utf8cpp REQUIRED)
pkg_check_modules(Epoxy REQUIRED IMPORTED_TARGET epoxy)
pkg_check_modules(Stb REQUIRED IMPORTED_TARGET stb)

add_library(satscope_render STATIC)
satscope_sources(satscope_render GLOB_RECURSE *.cpp)
target_link_libraries(satscope_render
  PUBLIC satscope_core satscope_assets PkgConfig::Epoxy PkgConfig::Stb
  PRIVATE GIF::GIF utf8cpp)
