# Files that an earlier release wrote must open whole. <version>.tar.xz holds what WriteSamples.cpp wrote when it was
# built against that release (0.1.0 is commit 2ac1e1e), and run and packed in an empty folder:
#
#   mpirun -n 2 write_samples && tar -cJf <version>.tar.xz ascii binary zlib
add_executable(upgrade_tests OldFiles.cpp)
target_link_libraries(upgrade_tests PRIVATE io_describe test_main)
target_compile_options(upgrade_tests PRIVATE -O0)
_vtkmlike_warnings(upgrade_tests)

foreach(version 0.1.0)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${version})
  file(ARCHIVE_EXTRACT INPUT ${CMAKE_CURRENT_SOURCE_DIR}/${version}.tar.xz DESTINATION ${folder})
  _vtkmlike_catch_test(upgrade.${version} Serial upgrade_tests)
  set_tests_properties(${last_test} PROPERTIES WORKING_DIRECTORY ${folder})
endforeach()

# It makes the archive of this release.
if(VTKMLIKE_ENABLE_MPI)
  add_executable(write_samples EXCLUDE_FROM_ALL WriteSamples.cpp)
  target_link_libraries(write_samples PRIVATE vtkmlike::mpi)
  _vtkmlike_warnings(write_samples)
endif()
