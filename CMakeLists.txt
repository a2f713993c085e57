cmake_minimum_required(VERSION 3.25)
project(satscope VERSION 1.0.0 LANGUAGES C CXX
        DESCRIPTION "An interactive 2D collision sandbox and visual debugger")

option(SATSCOPE_TESTS "Build the tests" OFF)
option(SATSCOPE_BENCHMARKS "Build the benchmarks" OFF)
option(SATSCOPE_FUZZERS "Build the libFuzzer targets (needs Clang)" OFF)
option(SATSCOPE_STD_THREADS "Use plain threads in place of oneTBB, for ThreadSanitizer" OFF)
option(SATSCOPE_WHOLE_LAYERS "In a unity build, compile each layer as one file: less work, on fewer cores" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# A fused multiply-add rounds differently, and results must be the same bits on every processor.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                    -ffp-contract=off -fno-math-errno)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC packs a point's x and y into one vector, and then stalls on their separate stores.
  add_compile_options(-fno-tree-slp-vectorize)
  # GCC 12 raises the first two falsely inside std::optional and std::string, and the third because a
  # unity build includes source files.
  add_compile_options(-Wno-maybe-uninitialized -Wno-restrict $<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage>)
endif()

# A folder that is named for a platform, or for what several share, is compiled only there.
if(EMSCRIPTEN)
  set(platform web)
  set(foreign_folders "linux|windows|desktop")
  add_compile_options(-msimd128 -fwasm-exceptions)
elseif(WIN32)
  set(platform windows)
  set(foreign_folders "linux|posix|web")
  enable_language(RC)
  add_compile_definitions(_FILE_OFFSET_BITS=64)
  # GCC takes the stack to be aligned for AVX, and on Windows it is not.
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wa,-mbig-obj,-muse-unaligned-vector-move>)
  # MinGW's GCC lets a caller rely on the registers that its own copy of a template spares, though the linker
  # may keep another copy.
  add_compile_options(-fno-ipa-ra)
else()
  set(platform linux)
  set(foreign_folders "windows|web|bundled")
endif()

# The layers link library::NAME, whatever stands behind it on this platform.
function(library name)
  add_library(library_${name} INTERFACE)
  target_link_libraries(library_${name} INTERFACE ${ARGN})
  add_library(library::${name} ALIAS library_${name})
endfunction()
if(platform STREQUAL "linux")
  include(scripts/cmake/system_libraries.cmake)
else()
  include(scripts/cmake/source_libraries.cmake)
endif()

# Gives TARGET the sources that match the patterns. A unity build compiles each folder, or the whole
# target, as one file, so names local to a source file must differ within its namespace.
function(satscope_sources target mode)
  file(${mode} sources CONFIGURE_DEPENDS ${ARGN})
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    if(folder MATCHES "/(${foreign_folders})$")
      continue()
    endif()
    target_sources(${target} PRIVATE ${source})
    string(REPLACE "/" "_" group ${folder})
    # The installed library compiles core/api itself, and must be able to leave that object out. The macros
    # of windows.h, which CLI11 includes too, take common words.
    if(SATSCOPE_WHOLE_LAYERS AND NOT group MATCHES "^core_api$|_windows$" AND NOT (WIN32 AND group STREQUAL "app_cli"))
      set(group ${target})
    endif()
    # Highway includes a kernel's file once for each instruction set, so it stands alone. So does one
    # that includes Xlib, whose macros would spoil the rest.
    if(NOT source MATCHES "_(simd|x11)\\.cpp$")
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()

add_subdirectory(core)
add_subdirectory(assets)
add_subdirectory(scenes)
add_subdirectory(render)
add_subdirectory(ui)
add_subdirectory(app)

if(platform STREQUAL "linux")
  include(app/install/install.cmake)
  enable_testing()
  add_subdirectory(tests)
endif()
