# Installs what find_package(vtkmlike) needs.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/vtkmlike)
configure_package_config_file(cmake/vtkmlikeConfig.cmake.in vtkmlikeConfig.cmake INSTALL_DESTINATION ${package_dir})
# A program written against one release keeps working in every later one.
write_basic_package_version_file(vtkmlikeConfigVersion.cmake COMPATIBILITY AnyNewerVersion)

install(EXPORT vtkmlikeTargets NAMESPACE vtkmlike:: DESTINATION ${package_dir})
install(FILES
  ${PROJECT_BINARY_DIR}/vtkmlikeConfig.cmake ${PROJECT_BINARY_DIR}/vtkmlikeConfigVersion.cmake
  cmake/Nvcc.cmake cmake/TargetDevice.cmake
  DESTINATION ${package_dir})
install(FILES LICENSE TYPE DOC)
