# The host compiler builds these, which shows that pictures are drawn on the GPU from such code.
set(suites Cameras Colors Pictures Surfaces Views Volumes)
list(TRANSFORM suites APPEND .cpp OUTPUT_VARIABLE sources)
add_executable(vtkmlike_rendering_tests ${sources} Drawing.cpp)
target_link_libraries(vtkmlike_rendering_tests PRIVATE test_main)
_vtkmlike_warnings(vtkmlike_rendering_tests)
_vtkmlike_unity(vtkmlike_rendering_tests)
target_compile_options(vtkmlike_rendering_tests PRIVATE ${light_optimisation})

foreach(device IN LISTS VTKMLIKE_DEVICES)
  foreach(suite IN LISTS suites)
    _vtkmlike_device_test(rendering.${suite} ${device}
      vtkmlike_rendering_tests --vtkmlike-device ${device} --warn NoAssertions --filenames-as-tags "[#${suite}]")
  endforeach()
endforeach()
