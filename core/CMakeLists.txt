find_package(glm REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(Highway REQUIRED IMPORTED_TARGET libhwy)

add_library(satscope_core STATIC)
satscope_sources(satscope_core GLOB_RECURSE *.cpp)
target_include_directories(satscope_core PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(satscope_core PUBLIC glm::glm fmt::fmt PRIVATE PkgConfig::Highway Threads::Threads)
target_compile_options(satscope_core PRIVATE $<$<CONFIG:Dev>:-O1>)
set_target_properties(satscope_core PROPERTIES POSITION_INDEPENDENT_CODE ON)

