# What `cmake --install` installs, and the Debian package of the same files.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME satscope)
set(here ${CMAKE_CURRENT_LIST_DIR})
set(made ${PROJECT_BINARY_DIR}/install)

# The engine for games. As a shared library it keeps its dependencies and its internals to itself.
add_library(satscope_library SHARED ${PROJECT_SOURCE_DIR}/core/api/satscope.cpp)
target_link_libraries(satscope_library PRIVATE satscope_engine)
target_link_options(satscope_library PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
target_compile_features(satscope_library INTERFACE cxx_std_17)
target_include_directories(satscope_library INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(satscope_library PROPERTIES
  OUTPUT_NAME satscope EXPORT_NAME core VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
  LIBRARY_OUTPUT_DIRECTORY ${made} VISIBILITY_INLINES_HIDDEN ON UNITY_BUILD OFF)
# Whoever has built the program can then install.
add_dependencies(satscope satscope_library)

install(TARGETS satscope)
install(TARGETS satscope_library EXPORT satscope)
install(FILES core/api/satscope.hpp assets/adapters/satscope_capture.h TYPE INCLUDE)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/satscope)
install(EXPORT satscope NAMESPACE satscope:: FILE satscope-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(${made}/satscope-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${made}/satscope-config-version.cmake DESTINATION ${package_folder})

configure_file(${here}/satscope.1.in ${made}/satscope.1 @ONLY)
install(FILES ${made}/satscope.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${here}/satscope.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES ${here}/satscope.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(DIRECTORY docs/ TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_CONTACT "The satscope maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "interactive 2D collision sandbox and visual debugger")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Shows why two shapes collide or do not, names the bugs in other collision code,
compares algorithms on large scenes, and teaches the separating axis theorem.
Includes its engine as a C++ library.")
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
# OpenGL is loaded at run time, where dpkg-shlibdeps cannot see it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libegl1")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-inter, libgl1-mesa-dri")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "fonts-noto-cjk")
include(CPack)
