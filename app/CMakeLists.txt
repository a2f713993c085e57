add_library(satscope_app STATIC)
satscope_sources(satscope_app GLOB_RECURSE check/*.cpp cli/*.cpp commands/*.cpp figures/*.cpp platform/*.cpp window/*.cpp)
target_link_libraries(satscope_app PUBLIC satscope_ui PRIVATE library::cli11)
target_compile_definitions(satscope_app PRIVATE SATSCOPE_VERSION="${PROJECT_VERSION}")

add_executable(satscope main.cpp)
target_link_libraries(satscope PRIVATE satscope_app)
set_target_properties(satscope PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} UNITY_BUILD OFF)

include(platform/${platform}/platform.cmake)
