find_package(Catch2 REQUIRED)
include(Tests.cmake)

# Instrumented code compiles in two thirds of the time at this level, and runs nearly as fast. GCC then warns falsely.
set(light_optimisation -O1)
if(CMAKE_CXX_FLAGS MATCHES sanitize)
  set(light_optimisation -Og)
  add_compile_options(-Og $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
endif()

set(suites
  vtkmlike/CellShapes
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
  cont/Graph
  cont/Grid
  cont/HostMemory
  cont/IdArray
  cont/Interop
  cont/Memory
  cont/Model
  cont/Reduce
  cont/Scan
  cont/Schedule
  cont/Select
  cont/Sort
  worklet/AnyFields
  worklet/Halos
  worklet/IterateStencil
  worklet/Lambdas
  worklet/MapField
  worklet/PointNeighborhood
  worklet/Reductions
  worklet/Teams
  worklet/Topology
  worklet/WrappedMemory)
if(VTKMLIKE_CHECKED)
  list(APPEND suites cont/Checked)
endif()
set(VTKMLIKE_TEST_SUITES "." CACHE STRING "A regular expression for the suites of vtkmlike_tests to build")
list(FILTER suites INCLUDE REGEX "${VTKMLIKE_TEST_SUITES}")

# Under ThreadSanitizer only these suites run, and they need neither filters nor files.
set(libraries vtkmlike::vtkmlike)
if(CMAKE_CXX_FLAGS MATCHES "sanitize=thread")
  set(libraries vtkmlike::worklet)
endif()

add_library(test_main OBJECT Main.cpp Meshes.cpp Testing.cpp)
target_include_directories(test_main PUBLIC .)
target_compile_definitions(test_main PUBLIC CATCH2_MAJOR=${Catch2_VERSION_MAJOR} CATCH_CONFIG_FAST_COMPILE)
target_link_libraries(test_main PUBLIC Catch2::Catch2 ${libraries} Threads::Threads)
_vtkmlike_warnings(test_main)
# This holds Catch2's own code, which takes long to optimise.
set_source_files_properties(Main.cpp PROPERTIES COMPILE_OPTIONS -O0)

list(TRANSFORM suites APPEND .cpp OUTPUT_VARIABLE sources)
add_executable(vtkmlike_tests ${sources})
target_link_libraries(vtkmlike_tests PRIVATE test_main)
_vtkmlike_on_every_device(vtkmlike_tests REPRODUCIBLE)
_vtkmlike_unity(vtkmlike_tests)

# Tests tagged [gpu] or [large] are hidden from their file's suite and have suites of their own.
foreach(device IN LISTS VTKMLIKE_DEVICES)
  foreach(suite IN LISTS suites)
    cmake_path(GET suite FILENAME file)
    string(REPLACE / . name ${suite})
    _vtkmlike_catch_test(${name} ${device} vtkmlike_tests "[#${file}]~[gpu]~[large]")
  endforeach()
  _vtkmlike_catch_test(large ${device} vtkmlike_tests "[large]")
  set_tests_properties(${last_test} PROPERTIES RUN_SERIAL ON)
  if(device STREQUAL CUDA)
    _vtkmlike_catch_test(gpu ${device} vtkmlike_tests "[gpu]")
    set_tests_properties(${last_test} PROPERTIES RUN_SERIAL ON)
  endif()
endforeach()

set(snippets ${CMAKE_CURRENT_BINARY_DIR}/snippets)
add_subdirectory(docs)
add_subdirectory(fuzz)
add_subdirectory(filter)
add_subdirectory(faults)
add_subdirectory(guest)
add_subdirectory(io)
if(VTKMLIKE_ENABLE_MPI)
  add_subdirectory(mpi)
endif()
add_subdirectory(porting)
add_subdirectory(programs)
add_subdirectory(python)
add_subdirectory(rendering)
add_subdirectory(upgrade)
if(VTKMLIKE_BUILD_COMMAND)
  add_subdirectory(cli)
endif()
if(VTKMLIKE_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
# These check the headers and the package, which are the same in a checked build.
if(NOT VTKMLIKE_CHECKED)
  add_subdirectory(compile)
  add_subdirectory(configure)
  add_subdirectory(package)
endif()
