find_package(PNG REQUIRED)

add_executable(volume_edges volume_edges.cpp)
target_link_libraries(volume_edges PRIVATE PNG::PNG)
_vtkmlike_program(volume_edges REPRODUCIBLE)

foreach(example cg gray_scott gyroid heat nbody wave)
  add_executable(${example} ${example}.cpp)
  _vtkmlike_program(${example} REPRODUCIBLE)
endforeach()

add_executable(in_situ in_situ.cpp)
_vtkmlike_program(in_situ REPRODUCIBLE)

if(VTKMLIKE_ENABLE_MPI)
  add_executable(heat_mpi heat_mpi.cpp)
  target_link_libraries(heat_mpi PRIVATE vtkmlike::mpi)
  _vtkmlike_program(heat_mpi REPRODUCIBLE)
endif()

if(VTKMLIKE_HAS_CUFFT)
  add_executable(spectral spectral.cpp)
  target_link_libraries(spectral PRIVATE CUDA::cufft)
  _vtkmlike_program(spectral)
endif()
