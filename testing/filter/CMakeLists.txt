# The host compiler builds these, which shows that filters run on the GPU from such code.
set(suites Base Clip Contour Extraction Fields Flow Refinement Statistics)
list(TRANSFORM suites APPEND .cpp OUTPUT_VARIABLE sources)
add_executable(vtkmlike_filter_tests Filters.cpp ${sources})
target_link_libraries(vtkmlike_filter_tests PRIVATE test_main)
_vtkmlike_warnings(vtkmlike_filter_tests)
# They spend their time in the library, and are built several times faster so.
target_compile_options(vtkmlike_filter_tests PRIVATE -O1)

foreach(device IN LISTS VTKMLIKE_DEVICES)
  foreach(suite IN LISTS suites)
    _vtkmlike_device_test(filter.${suite} ${device}
      vtkmlike_filter_tests --vtkmlike-device ${device} --warn NoAssertions --filenames-as-tags "[#${suite}]")
  endforeach()
endforeach()
