find_package(benchmark REQUIRED)
find_library(CHIPMUNK_LIBRARY chipmunk REQUIRED)
find_package(box2d 3 QUIET)

add_executable(bench_kernels kernels_bench.cpp history_bench.cpp)
target_link_libraries(bench_kernels PRIVATE satscope_scenes satscope_render benchmark::benchmark_main)

add_executable(bench_engines engines_bench.cpp quality.cpp chipmunk_engine.cpp)
target_link_libraries(bench_engines PRIVATE satscope_scenes ${CHIPMUNK_LIBRARY})
if(box2d_FOUND)
  target_sources(bench_engines PRIVATE box2d_engine.cpp)
  target_link_libraries(bench_engines PRIVATE box2d::box2d)
  target_compile_definitions(bench_engines PRIVATE SATSCOPE_HAS_BOX2D)
endif()

add_executable(write_scene write_scene.cpp)
target_link_libraries(write_scene PRIVATE satscope_scenes)

add_custom_target(benchmarks DEPENDS bench_kernels bench_engines write_scene satscope)
set_target_properties(bench_kernels bench_engines write_scene PROPERTIES UNITY_BUILD OFF)
