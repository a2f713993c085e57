# The libraries for Windows and the browser, compiled from the source packages that scripts/sources.sh unpacks.
# Their own build systems would spend minutes probing the compiler, and build much that is not used.
set(SATSCOPE_LIBRARY_SOURCES ${PROJECT_SOURCE_DIR}/build-tools/sources CACHE PATH "A folder for each library")
if(NOT EXISTS ${SATSCOPE_LIBRARY_SOURCES}/imgui)
  message(FATAL_ERROR "The libraries' sources are missing. scripts/web and scripts/windows get them.")
endif()

# source_library(NAME FOLDER [INCLUDE folders] [SOURCES patterns] [DEFINE macros] [USES libraries])
function(source_library name folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "INCLUDE;SOURCES;DEFINE;USES")
  list(TRANSFORM arg_INCLUDE PREPEND ${SATSCOPE_LIBRARY_SOURCES}/${folder}/)
  list(TRANSFORM arg_SOURCES PREPEND ${SATSCOPE_LIBRARY_SOURCES}/${folder}/)
  set(target library_${name})
  if(arg_SOURCES)
    file(GLOB sources ${arg_SOURCES})
    add_library(${target} STATIC ${sources})
    set_target_properties(${target} PROPERTIES UNITY_BUILD OFF COMPILE_WARNING_AS_ERROR OFF C_EXTENSIONS ON
                                               EXPORT_COMPILE_COMMANDS OFF)
    target_compile_options(${target} PRIVATE -w)
    set(scope PUBLIC)
  else()
    add_library(${target} INTERFACE)
    set(scope INTERFACE)
  endif()
  target_include_directories(${target} SYSTEM ${scope} ${arg_INCLUDE})
  target_compile_definitions(${target} ${scope} ${arg_DEFINE})
  target_link_libraries(${target} ${scope} ${arg_USES})
  add_library(library::${name} ALIAS ${target})
endfunction()

source_library(cli11 cli11 INCLUDE include)
source_library(fmt fmtlib INCLUDE include SOURCES src/format.cc)
source_library(from_chars fast-float INCLUDE include)
source_library(gif giflib INCLUDE .
               SOURCES egif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c quantize.c)
source_library(glm glm INCLUDE .)
source_library(highway highway INCLUDE . SOURCES hwy/abort.cc hwy/targets.cc DEFINE HWY_STATIC_DEFINE)
source_library(json nlohmann-json3 INCLUDE include)
source_library(pugixml pugixml INCLUDE src SOURCES src/pugixml.cpp DEFINE PUGIXML_NO_XPATH)
source_library(rapidjson rapidjson INCLUDE include)
source_library(utf8 utfcpp INCLUDE source)
source_library(zlib zlib INCLUDE . SOURCES adler32.c compress.c crc32.c deflate.c inf*.c trees.c uncompr.c zutil.c)
source_library(zstd libzstd INCLUDE lib SOURCES lib/common/*.c lib/decompress/*.c DEFINE ZSTD_DISABLE_ASM)
library(iconv)  # in the C library, or not needed

# stb's headers hold their own code.
source_library(stb libstb INCLUDE . SOURCES stb_truetype.h stb_image_write.h)
get_target_property(stb_headers library_stb SOURCES)
set_source_files_properties(${stb_headers} PROPERTIES LANGUAGE C)
target_compile_definitions(library_stb PRIVATE STB_TRUETYPE_IMPLEMENTATION STB_IMAGE_WRITE_IMPLEMENTATION)

# SDL with the configuration that it ships for the platform, less what sdl_config.h takes out.
set(sdl_folders . atomic cpuinfo events file joystick joystick/dummy libm locale misc render stdlib thread timer
                video)
if(WIN32)
  list(APPEND sdl_folders core/windows loadso/windows locale/windows misc/windows
       thread/windows timer/windows video/windows)
  set(sdl_extra src/thread/generic/SDL_syscond.c)
  set(sdl_uses gdi32 imm32 ole32 oleaut32 setupapi shell32 user32 uuid version winmm)
  library(gl opengl32)
  library(threads -fopenmp)
  target_compile_options(library_threads INTERFACE -fopenmp)
else()
  list(APPEND sdl_folders loadso/dummy locale/emscripten thread/generic timer/unix video/emscripten)
  library(gl -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2)
  library(threads)
  # fmt 10 checks its formats in a way that Clang 20 and later refuse. The other platforms check them.
  target_compile_definitions(library_fmt PUBLIC FMT_CONSTEVAL=)
endif()
list(TRANSFORM sdl_folders REPLACE "(.+)" "src/\\1/*.c")
source_library(sdl libsdl2 INCLUDE include SOURCES ${sdl_folders} ${sdl_extra} DEFINE SDL_MAIN_HANDLED USES ${sdl_uses})
target_compile_options(library_sdl PRIVATE -include ${CMAKE_CURRENT_LIST_DIR}/sdl_config.h)

source_library(imgui imgui INCLUDE . USES library::sdl library::stb
               SOURCES imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp misc/cpp/imgui_stdlib.cpp
                       backends/imgui_impl_sdl2.cpp backends/imgui_impl_opengl3.cpp
               DEFINE IMGUI_DISABLE_DEBUG_TOOLS $<$<BOOL:${EMSCRIPTEN}>:IMGUI_IMPL_OPENGL_ES3>)
