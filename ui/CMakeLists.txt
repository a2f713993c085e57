add_library(satscope_ui STATIC)
satscope_sources(satscope_ui GLOB_RECURSE *.cpp)
target_link_libraries(satscope_ui PUBLIC satscope_render satscope_scenes library::imgui)
