_vtkmlike_library(source USES vtkmlike::worklet KERNELS src/Grids.cpp SOURCES src/Source.cpp)
