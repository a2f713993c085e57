add_library(satscope_render STATIC)
satscope_sources(satscope_render GLOB_RECURSE *.cpp)
target_link_libraries(satscope_render
  PUBLIC satscope_core satscope_assets library::gl library::stb
  PRIVATE library::gif library::utf8)
