# A program of its own, because it replaces operator new. ThreadSanitizer does not allow that.
if(CMAKE_CXX_FLAGS MATCHES "sanitize=thread")
  return()
endif()

add_library(fault_test_kernels OBJECT Kernels.cpp)
target_link_libraries(fault_test_kernels PRIVATE test_main)
_vtkmlike_program(fault_test_kernels)

add_executable(fault_tests FileSweep.cpp Heap.cpp Pictures.cpp Pool.cpp Sweep.cpp Work.cpp)
target_link_libraries(fault_tests PRIVATE fault_test_kernels filter_test_tools test_main)
# The time goes into the library, so optimising these would only slow the build.
target_compile_options(fault_tests PRIVATE -O0)
_vtkmlike_warnings(fault_tests)
_vtkmlike_unity(fault_tests)
if(VTKMLIKE_ENABLE_CUDA)
  set_target_properties(fault_tests PROPERTIES LINKER_LANGUAGE CUDA)
endif()

_vtkmlike_catch_test(faults.FileSweep Serial fault_tests "[#FileSweep]")
foreach(device IN LISTS VTKMLIKE_DEVICES)
  foreach(suite Pool Sweep)
    _vtkmlike_catch_test(faults.${suite} ${device} fault_tests "[#${suite}]~[gpu]")
  endforeach()
  if(device STREQUAL CUDA)
    _vtkmlike_catch_test(faults.gpu ${device} fault_tests "[gpu]")
  endif()
endforeach()
