_vtkmlike_library(mpi USES vtkmlike::rendering MPI::MPI_CXX KERNELS
  src/Patch.cpp
  SOURCES
  src/Assembly.cpp
  src/Boxes.cpp
  src/Decomposition.cpp
  src/DistributedDataSet.cpp
  src/Environment.cpp
  src/Exchange.cpp
  src/Filters.cpp
  src/Geometry.cpp
  src/GhostedGrid.cpp
  src/Pieces.cpp
  src/RankPeers.cpp
  src/Ranks.cpp
  src/RawVolume.cpp
  src/Read.cpp
  src/Render.cpp
  src/SeriesWriter.cpp
  src/ShareOutGrid.cpp
  src/StencilDriver.cpp
  src/Write.cpp)

# Only the C interface is used. The withdrawn C++ one is slow to compile, and does not do so without warnings.
target_compile_definitions(vtkmlike_mpi PUBLIC "$<BUILD_INTERFACE:OMPI_SKIP_MPICXX;MPICH_SKIP_MPICXX>")

# Most of each file's compile time is the data model's headers.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set_target_properties(vtkmlike_mpi PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  set_source_files_properties(src/Patch.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
