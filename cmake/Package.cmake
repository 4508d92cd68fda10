# Installs what find_package(vtkmlike) needs, and lets CPack make an archive of it that works wherever it is unpacked.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/vtkmlike)
configure_package_config_file(cmake/vtkmlikeConfig.cmake.in vtkmlikeConfig.cmake INSTALL_DESTINATION ${package_dir})
# A project that asks for one release accepts every later one. CHANGELOG.md lists what it may then have to change.
write_basic_package_version_file(vtkmlikeConfigVersion.cmake COMPATIBILITY AnyNewerVersion)

install(EXPORT vtkmlikeTargets NAMESPACE vtkmlike:: DESTINATION ${package_dir})
install(FILES
  ${PROJECT_BINARY_DIR}/vtkmlikeConfig.cmake ${PROJECT_BINARY_DIR}/vtkmlikeConfigVersion.cmake
  cmake/Nvcc.cmake cmake/ParityTest.cmake cmake/RunParityTest.cmake cmake/TargetDevice.cmake
  DESTINATION ${package_dir})
install(FILES CHANGELOG.md LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME vtkmlike-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_SOURCE_IGNORE_FILES "^${PROJECT_SOURCE_DIR}/(build|[.]git)/")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_VERBATIM_VARIABLES ON)
  include(CPack)
endif()
