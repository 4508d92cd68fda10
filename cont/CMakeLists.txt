_vtkmlike_library(cont USES vtkmlike::exec KERNELS
  src/algorithm/Bits.cpp
  src/algorithm/Offsets.cpp
  src/algorithm/Runs.cpp
  src/algorithm/Sums.cpp
  src/data/CellBins.cpp
  src/data/CellSet.cpp
  src/data/CellSetFill.cpp
  src/data/CellTree.cpp
  src/data/ComponentPlace.cpp
  src/data/FieldAccess.cpp
  src/data/Ghosts.cpp
  SOURCES
  src/algorithm/Errors.cpp
  src/algorithm/RadixSort.cpp
  src/data/CellLocatorGeneral.cpp
  src/data/DataSet.cpp
  src/data/DataSetBuilder.cpp
  src/data/Field.cpp
  src/data/UnknownArrayHandle.cpp
  src/Arguments.cpp
  src/ArrayHandleRandomUniformBits.cpp
  src/ArrayManagerExecution.cpp
  src/BitField.cpp
  src/Buffer.cpp
  src/DeviceAdapterTag.cpp
  src/FaultInjection.cpp
  src/Fork.cpp
  src/GridPoints.cpp
  src/GridStorage.cpp
  src/HostPool.cpp
  src/HostSpace.cpp
  src/Initialize.cpp
  src/Launch.cpp
  src/MemoryLimits.cpp
  src/MemorySpace.cpp
  src/PortalWatch.cpp
  src/Region.cpp
  src/RuntimeDeviceInformation.cpp
  src/RuntimeDeviceTracker.cpp
  src/ScopedStream.cpp
  src/TaskName.cpp
  src/ThreadAllowance.cpp
  src/threads/RunWorkers.cpp
  src/Throw.cpp
  src/Tiles.cpp
  src/Timer.cpp
  src/Token.cpp)
target_link_libraries(vtkmlike_cont PRIVATE Threads::Threads)

# Every launch passes through these. As one translation unit they inline into each other, which halves its cost.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set_target_properties(vtkmlike_cont PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  set_source_files_properties(src/ArrayManagerExecution.cpp src/Buffer.cpp src/HostSpace.cpp src/Launch.cpp
    src/RuntimeDeviceInformation.cpp src/RuntimeDeviceTracker.cpp src/Token.cpp PROPERTIES UNITY_GROUP launch)
endif()

if(VTKMLIKE_ENABLE_TBB)
  target_sources(vtkmlike_cont PRIVATE src/tbb/RunWorkers.cpp)
  target_link_libraries(vtkmlike_cont PRIVATE TBB::tbb)
endif()

if(VTKMLIKE_ENABLE_OPENMP)
  target_sources(vtkmlike_cont PRIVATE src/openmp/RunWorkers.cpp)
  target_link_libraries(vtkmlike_cont PRIVATE OpenMP::OpenMP_CXX)
endif()

if(VTKMLIKE_ENABLE_CUDA)
  target_sources(vtkmlike_cont PRIVATE
    src/cuda/Availability.cpp
    src/cuda/CudaSpace.cu
    src/cuda/HostMemory.cpp
    src/cuda/Lane.cpp
    src/cuda/Mailbox.cpp
    src/cuda/Queue.cpp
    src/cuda/RadixSort.cu
    src/cuda/Runtime.cpp
    src/cuda/StreamUses.cpp
    src/cuda/Transfer.cpp
    src/cuda/Trial.cu)
  target_include_directories(vtkmlike_cont SYSTEM PRIVATE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
  # The static runtime looks for the driver only when CUDA is first used, so the library loads on any machine.
  set_target_properties(vtkmlike_cont PROPERTIES CUDA_RUNTIME_LIBRARY Static)
  target_link_libraries(vtkmlike_cont PRIVATE ${CMAKE_DL_LIBS})
else()
  target_sources(vtkmlike_cont PRIVATE src/cuda/Absent.cpp)
endif()
