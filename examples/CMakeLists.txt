# docs/gallery.md says what each shows.
foreach(example cg gray_scott gyroid heat in_situ nbody volume_edges wave)
  add_executable(${example} ${example}.cpp)
  _vtkmlike_program(${example} REPRODUCIBLE)
endforeach()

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
