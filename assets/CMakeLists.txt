# Every file in a folder under assets/ is embedded, so the program runs from anywhere.
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
list(FILTER files INCLUDE REGEX "/")
set(table ${CMAKE_CURRENT_BINARY_DIR}/asset_table.cpp)
add_custom_command(OUTPUT ${table}
  COMMAND ${CMAKE_COMMAND} "-DFILES=${files}" -DTABLE=${table} -P embed.cmake
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS embed.cmake ${files}
  COMMENT "Embedding assets"
  VERBATIM)

add_library(satscope_assets STATIC assets.cpp ${table})
set_target_properties(satscope_assets PROPERTIES UNITY_BUILD OFF)
target_include_directories(satscope_assets PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_options(satscope_assets PRIVATE -Wno-overlength-strings)
