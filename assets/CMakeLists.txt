# embed(FUNCTION NAMES FILES): adds a source file in which FUNCTION gives each of the files, under its name.
function(embed function names files)
  set(table ${CMAKE_CURRENT_BINARY_DIR}/asset_table_${function}.cpp)
  add_custom_command(OUTPUT ${table}
    COMMAND ${CMAKE_COMMAND} -DFUNCTION=${function} "-DNAMES=${names}" "-DFILES=${files}" -DTABLE=${table} -P embed.cmake
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    DEPENDS embed.cmake ${files}
    COMMENT "Embedding ${function}"
    VERBATIM)
  target_sources(satscope_assets PRIVATE ${table})
endfunction()

add_library(satscope_assets STATIC assets.cpp)
set_target_properties(satscope_assets PROPERTIES UNITY_BUILD OFF)
target_include_directories(satscope_assets PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_options(satscope_assets PRIVATE -Wno-overlength-strings)

# Every file in a folder under assets/ is embedded, so the program runs from anywhere.
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
list(FILTER files INCLUDE REGEX "/")
embed(all_assets "${files}" "${files}")

if(NOT platform STREQUAL "linux")
  include(bundle.cmake)
endif()
