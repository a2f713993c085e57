# One module, which the page, its workers and node all run; and the target `site`, the folder to publish.
set(site ${PROJECT_BINARY_DIR}/site)
set_target_properties(satscope PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${site})
target_link_options(satscope PRIVATE -fwasm-exceptions -Oz -Wno-version-check
  -sMODULARIZE -sEXPORT_NAME=createSatscope -sENVIRONMENT=web,worker,node -sINVOKE_RUN=0 -sDYNAMIC_EXECUTION=0
  -sEXPORTED_RUNTIME_METHODS=callMain,FS,stringToNewUTF8 -sEXPORTED_FUNCTIONS=_main,_free
  -sFS_DEBUG  # for FS.trackingDelegate, which tells the page of each file that is saved
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=64MB -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=8MB)

set(here ${CMAKE_CURRENT_LIST_DIR})
file(GLOB pages CONFIGURE_DEPENDS ${here}/site/*)
add_custom_target(site
  COMMAND ${CMAKE_COMMAND} -E copy_if_different ${pages} ${PROJECT_BINARY_DIR}/LICENSES.txt
          ${PROJECT_SOURCE_DIR}/app/install/satscope.svg ${site}
  COMMAND ${CMAKE_COMMAND} -E copy_if_different ${font_cjk} ${site}/chinese.ttf
  COMMAND ${CMAKE_COMMAND} -DSITE=${site} -P ${here}/describe_build.cmake
  DEPENDS satscope)
