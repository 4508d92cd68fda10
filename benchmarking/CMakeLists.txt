find_package(benchmark REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)

# Each file registers its jobs under the same names.
set(CMAKE_UNITY_BUILD OFF)

# For .ci/run, which only needs to know that they build. A folder of their own keeps report.py from timing such programs.
option(_VTKMLIKE_UNOPTIMISED_BENCHMARKS "Build the benchmarks quickly, and not to be run" OFF)
mark_as_advanced(_VTKMLIKE_UNOPTIMISED_BENCHMARKS)
if(_VTKMLIKE_UNOPTIMISED_BENCHMARKS)
  set(CMAKE_CXX_FLAGS_RELEASE -O0)
  set(CMAKE_CUDA_FLAGS_RELEASE -O0)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/unoptimised)
endif()

add_library(benchmark_harness STATIC Harness.cpp)
target_include_directories(benchmark_harness PUBLIC .)
target_compile_features(benchmark_harness PUBLIC cxx_std_17)
target_link_libraries(benchmark_harness PRIVATE benchmark::benchmark)
_vtkmlike_warnings(benchmark_harness)

# These use only what VTK-m has too, so the peer is built from the same text.
set(portable_sources Algorithms FilterProblems VolumeFilters Worklets)
list(TRANSFORM portable_sources REPLACE ".+" "portable/\\0.cpp")
set(table_sources Checks Fields Flows Inputs Meshes Rows)
list(TRANSFORM table_sources REPLACE ".+" "portable/Table\\0.cpp")
set(portable_headers AlgorithmProblems FilterProblems Inputs Table WorkletProblems)
list(TRANSFORM portable_headers REPLACE ".+" "portable/\\0.h")

# These only call the library's filters, which run on any device, so both programs share their objects.
add_library(benchmark_table OBJECT ${table_sources} TableCalculator.cpp)
target_link_libraries(benchmark_table PUBLIC benchmark_harness PRIVATE vtkmlike::vtkmlike)
_vtkmlike_warnings(benchmark_table)
set_target_properties(benchmark_table PROPERTIES UNITY_BUILD ON)

set(own_sources Framework.cpp Grids.cpp Solvers.cpp TableLabels.cpp TableLayouts.cpp TableSurfaces.cpp)
add_executable(benchmark_host ${own_sources} ${portable_sources} host/Loops.cpp host/Reads.cpp
  host/Solvers.cpp)
target_link_libraries(benchmark_host PRIVATE benchmark_table vtkmlike::vtkmlike OpenMP::OpenMP_CXX)
_vtkmlike_warnings(benchmark_host)

if(VTKMLIKE_ENABLE_CUDA)
  set(cuda_sources ${portable_sources})
  if(_VTKMLIKE_UNOPTIMISED_BENCHMARKS)
    # These only call the library's filters, so benchmark_host has shown that they build.
    list(FILTER cuda_sources EXCLUDE REGEX "Filters[.]cpp$")
  endif()
  add_executable(benchmark_cuda ${own_sources} ${cuda_sources} cuda/Bodies.cu cuda/Cub.cu cuda/Kernels.cu
    cuda/Transfers.cu)
  target_link_libraries(benchmark_cuda PRIVATE benchmark_table)
  _vtkmlike_program(benchmark_cuda)
endif()

# It only calls the library, so it runs on any device.
add_executable(benchmark_pictures Framework.cpp portable/Pictures.cpp)
target_link_libraries(benchmark_pictures PRIVATE benchmark_harness vtkmlike::vtkmlike)
_vtkmlike_warnings(benchmark_pictures)

foreach(program OneWorklet ThreeWorklets)
  add_executable(compile_${program} compile/${program}.cpp)
  target_link_libraries(compile_${program} PRIVATE vtkmlike::vtkmlike)
  _vtkmlike_warnings(compile_${program})
endforeach()

add_subdirectory(io)
if(VTKMLIKE_ENABLE_MPI)
  add_subdirectory(mpi)
endif()

# What report.py names above its tables. Each peer adds a line.
set(versions ${CMAKE_CURRENT_BINARY_DIR}/versions.txt)
file(WRITE ${versions} "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\n")
if(VTKMLIKE_ENABLE_CUDA)
  file(APPEND ${versions} "nvcc ${CMAKE_CUDA_COMPILER_VERSION}\n")
endif()
include(peer/Viskores.cmake)
add_subdirectory(differential)
