# The engine is apart from what is built on it, so that a browser can have the one fast and the other small.
add_library(satscope_engine STATIC)
satscope_sources(satscope_engine GLOB_RECURSE support/*.cpp geometry/*.cpp broad/*.cpp narrow/*.cpp mover/*.cpp
                 dynamics/*.cpp api/*.cpp)
target_include_directories(satscope_engine PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(satscope_engine
  PUBLIC library::glm library::fmt library::from_chars
  PRIVATE library::highway library::threads)

add_library(satscope_core STATIC)
satscope_sources(satscope_core GLOB_RECURSE evidence/*.cpp faults/*.cpp analysis/*.cpp history/*.cpp)
target_link_libraries(satscope_core PUBLIC satscope_engine)

target_compile_options(satscope_engine PRIVATE $<$<CONFIG:Dev>:-O1>)
if(NOT SATSCOPE_STD_THREADS)  # the tests for ThreadSanitizer spend their time in the engine
  target_compile_options(satscope_core PRIVATE $<$<CONFIG:Dev>:-O1>)
endif()
if(platform STREQUAL "linux")
  set_target_properties(satscope_engine PROPERTIES POSITION_INDEPENDENT_CODE ON)
elseif(platform STREQUAL "web")
  target_compile_options(satscope_engine PRIVATE -O3)
  target_compile_options(satscope_core PRIVATE -Os)
endif()
