find_package(Catch2 REQUIRED)

# _vtkmlike_device_test(<name> <device> <command>...) adds <name>.<device>, labelled with the device. It shows as
# skipped where the device is missing.
function(_vtkmlike_device_test name device)
  string(TOLOWER ${device} label)
  add_test(NAME ${name}.${label} COMMAND ${ARGN})
  set_tests_properties(${name}.${label} PROPERTIES LABELS ${label} TIMEOUT 900
    SKIP_RETURN_CODE 77 SKIP_REGULAR_EXPRESSION "The CUDA device is not available: this machine has no GPU")
  set(last_test ${name}.${label} PARENT_SCOPE)
endfunction()

set(suites
  vtkmlike/Math
  vtkmlike/Types
  exec/Cells
  cont/ArrayHandle
  cont/Atomics
  cont/Copy
  cont/DataSet
  cont/DerivedArrays
  cont/Devices
  cont/Errors
  cont/Grid
  cont/HostMemory
  cont/Interop
  cont/Memory
  cont/Model
  cont/Reduce
  cont/Scan
  cont/Schedule
  cont/Select
  cont/Sort
  worklet/IterateStencil
  worklet/MapField
  worklet/PointNeighborhood
  worklet/Topology)
if(VTKMLIKE_CHECKED)
  list(APPEND suites cont/Checked)
endif()

add_library(test_main OBJECT Main.cpp Meshes.cpp Testing.cpp)
target_include_directories(test_main PUBLIC .)
target_compile_definitions(test_main PUBLIC CATCH2_MAJOR=${Catch2_VERSION_MAJOR} CATCH_CONFIG_FAST_COMPILE)
target_link_libraries(test_main PUBLIC Catch2::Catch2 vtkmlike::vtkmlike Threads::Threads)
_vtkmlike_warnings(test_main)
# Under AddressSanitizer, GCC 12 warns falsely about the std::regex in Catch2's own code.
set_source_files_properties(Main.cpp PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)

list(TRANSFORM suites APPEND .cpp OUTPUT_VARIABLE sources)
add_executable(vtkmlike_tests ${sources})
target_link_libraries(vtkmlike_tests PRIVATE test_main)
_vtkmlike_program(vtkmlike_tests REPRODUCIBLE)

# Tests tagged [gpu] or [large] are hidden from their file's suite and have suites of their own.
foreach(device IN LISTS VTKMLIKE_DEVICES)
  set(run vtkmlike_tests --vtkmlike-device ${device} --warn NoAssertions --filenames-as-tags)
  foreach(suite IN LISTS suites)
    cmake_path(GET suite FILENAME file)
    string(REPLACE / . name ${suite})
    _vtkmlike_device_test(${name} ${device} ${run} "[#${file}]~[gpu]~[large]")
  endforeach()
  _vtkmlike_device_test(large ${device} ${run} "[large]")
  set_tests_properties(${last_test} PROPERTIES RUN_SERIAL ON)
  if(device STREQUAL CUDA)
    _vtkmlike_device_test(gpu ${device} ${run} "[gpu]")
    set_tests_properties(${last_test} PROPERTIES RUN_SERIAL ON)
  endif()
endforeach()

set(snippets ${CMAKE_CURRENT_BINARY_DIR}/snippets)
add_subdirectory(docs)
add_subdirectory(filter)
add_subdirectory(faults)
add_subdirectory(io)
if(VTKMLIKE_ENABLE_MPI)
  add_subdirectory(mpi)
endif()
add_subdirectory(programs)
if(VTKMLIKE_BUILD_COMMAND)
  add_subdirectory(cli)
endif()
if(VTKMLIKE_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
# These check the headers and the package, which are the same in a checked build.
if(NOT VTKMLIKE_CHECKED)
  add_subdirectory(compile)
  add_subdirectory(package)
endif()
