# What programs that come from VTK-m use, and the library's own code does not.
set(suites
  Arrays
  DataSets
  Devices
  Geometry
  Maths
  Worklets)
list(TRANSFORM suites APPEND .cpp OUTPUT_VARIABLE sources)
add_executable(vtkmlike_porting_tests ${sources})
target_link_libraries(vtkmlike_porting_tests PRIVATE test_main)
_vtkmlike_on_every_device(vtkmlike_porting_tests REPRODUCIBLE)
_vtkmlike_unity(vtkmlike_porting_tests)
target_compile_options(vtkmlike_porting_tests PRIVATE $<$<COMPILE_LANGUAGE:CXX>:${light_optimisation}> $<$<COMPILE_LANGUAGE:CUDA>:-O1>)
# Its Plane and Sphere are not those of ImplicitFunction.h.
set_source_files_properties(Geometry.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_library(vtkmlike_porting_includes OBJECT Includes.cpp)
target_link_libraries(vtkmlike_porting_includes PRIVATE vtkmlike::worklet)
_vtkmlike_warnings(vtkmlike_porting_includes)

foreach(device IN LISTS VTKMLIKE_DEVICES)
  foreach(suite IN LISTS suites)
    _vtkmlike_catch_test(porting.${suite} ${device} vtkmlike_porting_tests "[#${suite}]")
  endforeach()
endforeach()
