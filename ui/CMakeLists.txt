pkg_check_modules(ImGui REQUIRED IMPORTED_TARGET imgui freetype2 sdl2)

add_library(satscope_ui STATIC)
satscope_sources(satscope_ui GLOB_RECURSE *.cpp)
target_link_libraries(satscope_ui PUBLIC satscope_render satscope_scenes PkgConfig::ImGui)
