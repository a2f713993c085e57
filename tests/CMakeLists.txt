if(SATSCOPE_BENCHMARKS)
  add_subdirectory(bench)
endif()
if(SATSCOPE_FUZZERS)
  add_subdirectory(fuzz)
endif()
if(NOT SATSCOPE_TESTS)
  return()
endif()

find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Optimising the tests' own code costs more time than it saves, and most of the rest goes to headers.
add_compile_options(-O0)
set(SATSCOPE_WHOLE_LAYERS ON)

add_executable(drop_on_window support/drop_on_window.c)
target_link_libraries(drop_on_window PRIVATE X11::X11)
set_target_properties(drop_on_window PROPERTIES UNITY_BUILD OFF)

add_library(test_support STATIC)
satscope_sources(test_support GLOB support/*.cpp)
target_link_libraries(test_support PUBLIC satscope_core GTest::gmock rapidcheck library::json)
target_compile_definitions(test_support PRIVATE SATSCOPE_BINARY="$<TARGET_FILE:satscope>"
                                                DROP_ON_WINDOW="$<TARGET_FILE:drop_on_window>"
                                                SATSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Each layer has one test program: tests/core is test_core. It links only that layer, so a dependency
# that runs the wrong way fails to build.
add_custom_target(unit_tests)
foreach(layer core scenes render ui app)
  set(name test_${layer})
  add_executable(${name})
  satscope_sources(${name} GLOB_RECURSE ${layer}/*_test.cpp)
  target_link_libraries(${name} PRIVATE test_support GTest::gtest_main)
  if(layer STREQUAL "app")
    target_link_libraries(${name} PRIVATE satscope_scenes)
    add_dependencies(${name} satscope drop_on_window)
  else()
    target_link_libraries(${name} PRIVATE satscope_${layer})
    add_dependencies(unit_tests ${name})
  endif()
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES LABELS ${layer} TIMEOUT 300 ENVIRONMENT "RC_PARAMS=seed=1")
endforeach()

add_custom_target(threaded_tests)
add_dependencies(threaded_tests test_core test_ui)
