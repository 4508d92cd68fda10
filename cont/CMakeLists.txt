_vtkmlike_library(cont USES vtkmlike::exec KERNELS
  src/algorithm/Bits.cpp
  src/algorithm/Offsets.cpp
  src/algorithm/Runs.cpp
  src/algorithm/Sums.cpp
  src/data/CellSet.cpp
  src/data/CellSetFill.cpp
  src/data/ComponentPlace.cpp
  src/data/FieldAccess.cpp
  src/data/Ghosts.cpp
  src/data/Ranges.cpp
  SOURCES
  src/algorithm/Errors.cpp
  src/algorithm/RadixSort.cpp
  src/data/ArrayExchange.cpp
  src/data/DataSet.cpp
  src/data/DataSetBuilder.cpp
  src/data/Field.cpp
  src/data/PartitionedDataSet.cpp
  src/data/Summaries.cpp
  src/data/UnknownArrayHandle.cpp
  src/launch/Arguments.cpp
  src/launch/DeviceAdapterTag.cpp
  src/launch/Graph.cpp
  src/launch/Initialize.cpp
  src/launch/Launch.cpp
  src/launch/Logging.cpp
  src/launch/Profile.cpp
  src/launch/RuntimeConfiguration.cpp
  src/launch/RuntimeDeviceInformation.cpp
  src/launch/RuntimeDeviceTracker.cpp
  src/launch/ScopedStream.cpp
  src/launch/TaskName.cpp
  src/launch/ThreadAllowance.cpp
  src/launch/threads/RunWorkers.cpp
  src/launch/Tiles.cpp
  src/launch/Timer.cpp
  src/memory/ArrayHandleRandomUniformBits.cpp
  src/memory/ArrayManagerExecution.cpp
  src/memory/BitField.cpp
  src/memory/Buffer.cpp
  src/memory/FaultInjection.cpp
  src/memory/ForeignArray.cpp
  src/memory/ForeignBlock.cpp
  src/memory/Fork.cpp
  src/memory/GridPoints.cpp
  src/memory/GridStorage.cpp
  src/memory/HostPool.cpp
  src/memory/HostSpace.cpp
  src/memory/MemoryLimits.cpp
  src/memory/MemorySpace.cpp
  src/memory/PortalWatch.cpp
  src/memory/Recording.cpp
  src/memory/Region.cpp
  src/memory/Throw.cpp
  src/memory/Token.cpp)
target_link_libraries(vtkmlike_cont PRIVATE Threads::Threads)

# Every launch passes through these. As one translation unit they inline into each other, which halves its cost.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set_target_properties(vtkmlike_cont PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  set_source_files_properties(src/launch/Launch.cpp src/launch/RuntimeDeviceInformation.cpp
    src/launch/RuntimeDeviceTracker.cpp src/memory/ArrayManagerExecution.cpp src/memory/Buffer.cpp
    src/memory/HostSpace.cpp src/memory/Token.cpp PROPERTIES UNITY_GROUP launch)
endif()

if(VTKMLIKE_ENABLE_TBB)
  target_sources(vtkmlike_cont PRIVATE src/launch/tbb/RunWorkers.cpp)
  target_link_libraries(vtkmlike_cont PRIVATE TBB::tbb)
endif()

if(VTKMLIKE_ENABLE_OPENMP)
  target_sources(vtkmlike_cont PRIVATE src/launch/openmp/RunWorkers.cpp)
  target_link_libraries(vtkmlike_cont PRIVATE OpenMP::OpenMP_CXX)
endif()

if(VTKMLIKE_ENABLE_CUDA)
  target_sources(vtkmlike_cont PRIVATE
    src/algorithm/cuda/RadixSort.cu
    src/launch/cuda/Availability.cpp
    src/launch/cuda/CudaSpace.cu
    src/launch/cuda/HostMemory.cpp
    src/launch/cuda/Lane.cpp
    src/launch/cuda/Mailbox.cpp
    src/launch/cuda/Queue.cpp
    src/launch/cuda/Replay.cu
    src/launch/cuda/Runtime.cpp
    src/launch/cuda/StreamUses.cpp
    src/launch/cuda/Transfer.cpp
    src/launch/cuda/Trial.cu)
  target_include_directories(vtkmlike_cont SYSTEM PRIVATE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
  # The static runtime looks for the driver only when CUDA is first used, so the library loads on any machine.
  set_target_properties(vtkmlike_cont PROPERTIES CUDA_RUNTIME_LIBRARY Static)
  target_link_libraries(vtkmlike_cont PRIVATE ${CMAKE_DL_LIBS})
else()
  target_sources(vtkmlike_cont PRIVATE src/launch/cuda/Absent.cpp)
endif()
