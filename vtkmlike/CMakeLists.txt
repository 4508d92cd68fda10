_vtkmlike_library(core)

foreach(device CUDA TBB OPENMP)
  set(VTKMLIKE_BUILT_${device} ${VTKMLIKE_ENABLE_${device}})
endforeach()
configure_file(Config.h.in include/vtkmlike/Config.h)
target_include_directories(vtkmlike_core INTERFACE "$<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/include>")
install(DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/include/ TYPE INCLUDE)

target_compile_features(vtkmlike_core INTERFACE cxx_std_20)
if(VTKMLIKE_ENABLE_CUDA)
  _vtkmlike_require_cuda_20(vtkmlike_core)
endif()
