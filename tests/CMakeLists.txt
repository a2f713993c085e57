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

# Optimising the tests' own code costs more time than it saves.
add_compile_options(-O0)

add_library(test_support STATIC)
satscope_sources(test_support GLOB support/*.cpp)
target_link_libraries(test_support PUBLIC satscope_core GTest::gmock rapidcheck nlohmann_json::nlohmann_json)
target_compile_definitions(test_support PRIVATE SATSCOPE_BINARY="$<TARGET_FILE:satscope>"
                                                SATSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Each folder that holds *_test.cpp files is one program: tests/core/broad is test_core_broad. It
# links only the layer that it mirrors, so a dependency that runs the wrong way fails to build.
file(GLOB_RECURSE test_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
list(TRANSFORM test_files REPLACE "/[^/]*$" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
add_custom_target(tests)
foreach(folder IN LISTS folders)
  string(REPLACE "/" "_" name test_${folder})
  string(REGEX MATCH "^[a-z]+" layer ${folder})
  add_executable(${name})
  satscope_sources(${name} GLOB ${folder}/*.cpp)
  target_link_libraries(${name} PRIVATE test_support GTest::gtest_main)
  if(layer STREQUAL "app")
    target_link_libraries(${name} PRIVATE satscope_scenes)
    add_dependencies(${name} satscope)
  else()
    target_link_libraries(${name} PRIVATE satscope_${layer})
  endif()
  add_dependencies(tests ${name})
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES LABELS ${layer} TIMEOUT 300 ENVIRONMENT "RC_PARAMS=seed=1")
endforeach()
