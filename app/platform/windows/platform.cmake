# One static program with its icon and manifest, and the target `zip`, which packs it with the manual.
set(here ${CMAKE_CURRENT_LIST_DIR})
set(icon ${CMAKE_CURRENT_BINARY_DIR}/satscope.ico)
set(drawing ${PROJECT_SOURCE_DIR}/app/install/satscope.svg)
find_program(RSVG_CONVERT rsvg-convert REQUIRED)
find_program(ICOTOOL icotool REQUIRED)
foreach(side 16 24 32 48 64 256)
  list(APPEND draw_icons COMMAND ${RSVG_CONVERT} -w ${side} -h ${side} -o icon-${side}.png ${drawing})
  list(APPEND icons icon-${side}.png)
endforeach()
add_custom_command(OUTPUT ${icon} ${draw_icons} COMMAND ${ICOTOOL} --create -o ${icon} ${icons} DEPENDS ${drawing})

configure_file(${here}/satscope.rc.in satscope.rc @ONLY)
set(resources ${CMAKE_CURRENT_BINARY_DIR}/satscope.rc)
set_source_files_properties(${resources} PROPERTIES OBJECT_DEPENDS "${icon};${here}/satscope.manifest")
target_sources(satscope PRIVATE ${resources})
# The readers recurse as deeply as on Linux, where a stack is 8 MiB.
target_link_options(satscope PRIVATE -static -s LINKER:--stack,8388608)

set(zip ${PROJECT_BINARY_DIR}/satscope-windows.zip)
set(packed ${PROJECT_BINARY_DIR}/zip-contents)
file(GLOB_RECURSE manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*)
add_custom_command(OUTPUT ${zip}
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${packed}
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/docs ${packed}/satscope/docs
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:satscope> ${PROJECT_BINARY_DIR}/LICENSES.txt
          ${PROJECT_SOURCE_DIR}/README.md ${packed}/satscope
  COMMAND ${CMAKE_COMMAND} -E chdir ${packed} ${CMAKE_COMMAND} -E tar cf ${zip} --format=zip satscope
  DEPENDS satscope ${manual} ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_BINARY_DIR}/LICENSES.txt)
add_custom_target(zip DEPENDS ${zip})
