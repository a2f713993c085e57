# Where the system cannot be counted on for fonts, they are embedded. LICENSES.txt goes beside the program, with
# their licences and the libraries'.

# Sets font_ROLE to the file, and adds its package's licence.
macro(find_font role file package)
  find_file(font_${role} ${file} REQUIRED NO_CMAKE_FIND_ROOT_PATH
            PATHS /usr/share/fonts PATH_SUFFIXES opentype/inter truetype/inter truetype/dejavu truetype/droid)
  find_file(licence_${package} ${package}/copyright REQUIRED NO_CMAKE_FIND_ROOT_PATH PATHS /usr/share/doc)
  list(APPEND licensed ${package})
endmacro()
find_font(text Inter-Regular.otf fonts-inter)
find_font(bold Inter-SemiBold.otf fonts-inter)
find_font(mono DejaVuSansMono.ttf fonts-dejavu-core)
find_font(cjk DroidSansFallbackFull.ttf fonts-droid-fallback)
list(REMOVE_DUPLICATES licensed)

file(GLOB libraries RELATIVE ${SATSCOPE_LIBRARY_SOURCES} ${SATSCOPE_LIBRARY_SOURCES}/*)
foreach(package IN LISTS libraries)
  set(licence_${package} ${SATSCOPE_LIBRARY_SOURCES}/${package}/debian/copyright)
endforeach()
# Debian's copyright files refer to this one by its path.
set(licence_Apache-2.0 /usr/share/common-licenses/Apache-2.0)
set(licence_satscope ${PROJECT_SOURCE_DIR}/LICENSE)
if(platform STREQUAL "web")
  set(licence_runtime ${EMSCRIPTEN_ROOT_PATH}/LICENSE)
else()
  set(licence_runtime /usr/share/doc/mingw-w64-common/copyright)
endif()
set(licences "")
foreach(name satscope ${licensed} ${libraries} runtime Apache-2.0)
  file(READ ${licence_${name}} text)
  string(APPEND licences "======== ${name} ========\n\n${text}\n")
endforeach()
file(WRITE ${PROJECT_BINARY_DIR}/LICENSES.new "${licences}")
file(COPY_FILE ${PROJECT_BINARY_DIR}/LICENSES.new ${PROJECT_BINARY_DIR}/LICENSES.txt ONLY_IF_DIFFERENT)

# Every character stays. The hints and the alternative glyphs go, which are half of the bytes and are never used.
find_program(PYFTSUBSET pyftsubset REQUIRED NO_CMAKE_FIND_ROOT_PATH)
set(names text bold mono)
set(files "")
foreach(role IN LISTS names)
  set(file ${CMAKE_CURRENT_BINARY_DIR}/${role}.font)
  add_custom_command(OUTPUT ${file} DEPENDS ${font_${role}} VERBATIM
    COMMAND ${PYFTSUBSET} ${font_${role}} --unicodes=* --layout-features= --no-hinting --notdef-outline
            --name-IDs=* --drop-tables+=FFTM --output-file=${file})
  list(APPEND files ${file})
endforeach()
# A page fetches this one when it is wanted.
if(platform STREQUAL "windows")
  list(APPEND names cjk)
  list(APPEND files ${font_cjk})
endif()
embed(bundled_assets "${names}" "${files}")
