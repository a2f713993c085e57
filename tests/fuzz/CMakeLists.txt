# Only the readers and the geometry are compiled again with instrumentation. What else they refer to
# comes from the ordinary libraries.
set(sanitizers -fsanitize=fuzzer,address,undefined,float-cast-overflow -fno-sanitize-recover=all)
set(subjects core/geometry scenes/io scenes/model scenes/formats scenes/import scenes/course scenes/load)
list(TRANSFORM subjects REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/\\1/*.cpp")

add_executable(satscope_fuzz)
satscope_sources(satscope_fuzz GLOB_RECURSE main.cpp ${subjects})
target_compile_options(satscope_fuzz PRIVATE -O1 -gline-tables-only ${sanitizers})
target_compile_definitions(satscope_fuzz PRIVATE _GLIBCXX_ASSERTIONS)
target_link_options(satscope_fuzz PRIVATE ${sanitizers})
target_link_libraries(satscope_fuzz PRIVATE satscope_scenes)
