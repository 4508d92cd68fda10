_vtkmlike_library(worklet USES vtkmlike::cont KERNELS
  src/IndexMap.cpp
  SOURCES
  src/AnyArrays.cpp
  src/FieldPlan.cpp
  src/NewCells.cpp
  src/StencilDriver.cpp)
target_link_libraries(vtkmlike_worklet PRIVATE Threads::Threads)
