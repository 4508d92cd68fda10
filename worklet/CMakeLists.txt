_vtkmlike_library(worklet USES vtkmlike::cont KERNELS
  src/IndexMap.cpp
  SOURCES
  src/StencilDriver.cpp)
target_link_libraries(vtkmlike_worklet PRIVATE Threads::Threads)
