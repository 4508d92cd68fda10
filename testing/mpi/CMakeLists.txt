add_library(mpi_test_kernels OBJECT Kernels.cpp)
target_link_libraries(mpi_test_kernels PRIVATE test_main vtkmlike::mpi)
_vtkmlike_program(mpi_test_kernels REPRODUCIBLE)

add_executable(mpi_tests
  DataSets.cpp
  FileContents.cpp
  Files.cpp
  Filters.cpp
  Flow.cpp
  Grids.cpp
  Pictures.cpp
  Series.cpp
  Splitting.cpp
  Teams.cpp)
target_link_libraries(mpi_tests PRIVATE mpi_test_kernels test_main vtkmlike::mpi)
if(VTKMLIKE_ENABLE_CUDA)
  set_target_properties(mpi_tests PROPERTIES LINKER_LANGUAGE CUDA)
endif()
_vtkmlike_unity(mpi_tests)

add_executable(mpi_failure Failure.cpp)
target_link_libraries(mpi_failure PRIVATE vtkmlike::mpi)

foreach(target mpi_tests mpi_failure)
  # The time goes into the library, so optimising these would only slow the build.
  target_compile_options(${target} PRIVATE -O0)
  _vtkmlike_warnings(${target})
endforeach()

# mpi_test(<name> <device> <command>...) adds mpi.<name>.<device>. Its ranks take all the cores.
function(mpi_test name device)
  _vtkmlike_device_test(mpi.${name} ${device} ${CMAKE_CURRENT_SOURCE_DIR}/on-one-machine ${ARGN})
  set_tests_properties(${last_test} PROPERTIES RUN_SERIAL ON TIMEOUT 300)
  set(last_test ${last_test} PARENT_SCOPE)
endfunction()

# One run of eight ranks tests 1, 2, 3, 4 and 8. The host devices share their code, so those with threads get three
# ranks and leave out the files, and the sanitizers, which are slow to start a rank, run only Serial.
foreach(device IN LISTS VTKMLIKE_DEVICES)
  set(run $<TARGET_FILE:mpi_tests> --vtkmlike-device ${device} --warn NoAssertions --filenames-as-tags)
  if(device MATCHES "Serial|CUDA")
    mpi_test(library ${device} ${MPIEXEC_EXECUTABLE} -n 8 ${run})
  elseif(NOT CMAKE_CXX_FLAGS MATCHES sanitize)
    mpi_test(library ${device} ${MPIEXEC_EXECUTABLE} -n 3 ${run} --vtkmlike-num-threads 2 "~[#Files]~[#FileContents]~[#Series]")
  endif()

  if(device MATCHES "Serial|CUDA" AND VTKMLIKE_BUILD_COMMAND)
    mpi_test(command ${device} python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/command.py
      ${MPIEXEC_EXECUTABLE} $<TARGET_FILE:vtkmlike_command> ${device})
  endif()
  if(device MATCHES "Serial|CUDA" AND VTKMLIKE_BUILD_EXAMPLES)
    mpi_test(heat ${device} ${MPIEXEC_EXECUTABLE} -n 4 $<TARGET_FILE:heat_mpi> --vtkmlike-device ${device})
    file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/heat.${device})
    set_tests_properties(${last_test} PROPERTIES WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/heat.${device})
  endif()
endforeach()

mpi_test(failures Serial ${CMAKE_CURRENT_SOURCE_DIR}/failures ${MPIEXEC_EXECUTABLE} $<TARGET_FILE:mpi_failure>)
if(VTKMLIKE_BUILD_COMMAND)
  mpi_test(launchers Serial python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/launchers.py
    ${MPIEXEC_EXECUTABLE} $<TARGET_FILE:vtkmlike_command>)
  mpi_test(vtk Serial ${VTKMLIKE_VTK_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/opened_by_vtk.py
    ${MPIEXEC_EXECUTABLE} $<TARGET_FILE:vtkmlike_command>)
endif()

# A user's project, against the installed package. A checked build has no test that installs.
if(NOT VTKMLIKE_CHECKED)
  mpi_test(installed Serial ${CMAKE_CTEST_COMMAND}
    --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/installed ${CMAKE_CURRENT_BINARY_DIR}/installed
    --build-generator ${CMAKE_GENERATOR} --build-noclean
    --build-options -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}
      -DCMAKE_PREFIX_PATH=${PROJECT_BINARY_DIR}/testing/package/prefix
    --test-command ${MPIEXEC_EXECUTABLE} -n 2 ./app)
  set_tests_properties(${last_test} PROPERTIES LABELS package FIXTURES_REQUIRED installed)
endif()
