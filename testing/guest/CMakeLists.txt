# The library inside somebody else's program. Some of these tests fork, or limit or break their own process.

# ThreadSanitizer allows no threads in a forked child.
if(CMAKE_CXX_FLAGS MATCHES "sanitize=thread")
  return()
endif()

add_executable(process_tests Child.cpp Limits.cpp Process.cpp ../../cont/src/memory/MemoryLimits.cpp)
target_link_libraries(process_tests PRIVATE test_main $<$<BOOL:${VTKMLIKE_ENABLE_TBB}>:TBB::tbb>)
_vtkmlike_warnings(process_tests)
_vtkmlike_unity(process_tests)

set(host_devices ${VTKMLIKE_DEVICES})
list(REMOVE_ITEM host_devices CUDA)
foreach(device IN LISTS host_devices)
  _vtkmlike_catch_test(guest.process ${device} process_tests "~[ulimit]")
  # AddressSanitizer cannot work in a limited address space.
  if(NOT CMAKE_CXX_FLAGS MATCHES "sanitize=address")
    _vtkmlike_catch_test(guest.few_threads ${device} process_tests "[ulimit][threads]")
    _vtkmlike_catch_test(guest.little_memory ${device} process_tests "[ulimit][memory]")
  endif()
endforeach()

if(NOT VTKMLIKE_ENABLE_CUDA)
  return()
endif()

add_executable(stream_tests Captures.cpp Child.cpp Contexts.cpp StreamOrder.cpp)
target_link_libraries(stream_tests PRIVATE test_main ${CMAKE_DL_LIBS})
_vtkmlike_program(stream_tests)
_vtkmlike_unity(stream_tests)
_vtkmlike_catch_test(guest.streams CUDA stream_tests "~[reset]~[crash]")
_vtkmlike_catch_test(guest.reset CUDA stream_tests "[reset]")
_vtkmlike_catch_test(guest.crash CUDA stream_tests "[crash]")

add_executable(unusable_gpu UnusableGpu.cpp)
target_link_libraries(unusable_gpu PRIVATE vtkmlike::cont)
_vtkmlike_warnings(unusable_gpu)

# The driver is told to ignore machine code and to compile none, so no kernel fits the card.
_vtkmlike_device_test(guest.no_kernels CUDA
  ${CMAKE_COMMAND} -E env CUDA_FORCE_PTX_JIT=1 CUDA_DISABLE_PTX_JIT=1 CUDA_CACHE_DISABLE=1
  $<TARGET_FILE:unusable_gpu> "cannot be used: loading a kernel failed")

add_library(old_driver SHARED OldDriver.cpp)
set_target_properties(old_driver PROPERTIES OUTPUT_NAME cuda SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY old_driver)
add_test(NAME guest.old_driver COMMAND unusable_gpu "the NVIDIA driver is for CUDA 11.4, but vtkmlike was built")
set_tests_properties(guest.old_driver PROPERTIES
  ENVIRONMENT_MODIFICATION LD_LIBRARY_PATH=path_list_prepend:$<TARGET_FILE_DIR:old_driver>)

if(VTKMLIKE_SHARED_DIR)
  add_executable(streams_acceptance ${VTKMLIKE_SHARED_DIR}/acceptance/streams.cpp)
  target_link_libraries(streams_acceptance PRIVATE vtkmlike::vtkmlike Threads::Threads ${CMAKE_DL_LIBS})
  vtkmlike_target_device(streams_acceptance CUDA)
  foreach(check RANGE 1 10)
    _vtkmlike_device_test(guest.acceptance.${check} CUDA streams_acceptance ${check})
  endforeach()
endif()
