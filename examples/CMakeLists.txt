find_package(PNG REQUIRED)

add_executable(volume_edges volume_edges.cpp)
target_link_libraries(volume_edges PRIVATE PNG::PNG)
_vtkmlike_program(volume_edges REPRODUCIBLE)

add_executable(gyroid gyroid.cpp)
_vtkmlike_program(gyroid REPRODUCIBLE)

add_executable(heat heat.cpp)
_vtkmlike_program(heat REPRODUCIBLE)

if(VTKMLIKE_ENABLE_CUDA)
  find_package(CUDAToolkit REQUIRED)
  add_executable(spectral spectral.cpp)
  target_link_libraries(spectral PRIVATE CUDA::cufft)
  _vtkmlike_program(spectral)
endif()
