_vtkmlike_library(worklet USES vtkmlike::cont KERNELS
  src/IndexMap.cpp
  src/Lists.cpp
  src/locator/CellBins.cpp
  src/locator/CellTree.cpp
  src/locator/PointLocatorSparseGrid.cpp
  SOURCES
  src/AnyArrays.cpp
  src/FieldPlan.cpp
  src/NewCells.cpp
  src/locator/CellLocatorGeneral.cpp
  src/stencil/Advance.cpp
  src/stencil/CachePass.cpp
  src/stencil/CacheTiles.cpp
  src/stencil/Driver.cpp
  src/stencil/MarchAxis.cpp
  src/stencil/Tiles.cpp)
target_link_libraries(vtkmlike_worklet PRIVATE Threads::Threads)

# Packing two of a point's three numbers into a vector sends them through the stack, where the load then stalls.
set_property(SOURCE src/locator/CellBins.cpp APPEND PROPERTY COMPILE_OPTIONS
  "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=>-fno-tree-slp-vectorize")
