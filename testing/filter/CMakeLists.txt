# The host compiler builds these, which shows that filters run on the GPU from such code.
set(suites
  AwkwardMeshes
  Base
  Calculator
  CalculatorNumbers
  Caps
  Choices
  Clip
  Components
  Contour
  Crossings
  Decimation
  Densities
  DerivedFields
  ExactCuts
  Extraction
  Fields
  Flow
  Gaussian
  Images
  ImplicitFunctions
  Integrals
  Labels
  Locating
  Marks
  Merging
  Neighbors
  Orientation
  Pathlines
  PeakMemory
  Polygons
  Porting
  Quality
  Refinement
  Remeshing
  Selections
  SharpEdges
  Smoothing
  Sources
  Statistics
  Stitching
  Summary
  SurfaceNets
  Transforms)
list(TRANSFORM suites APPEND .cpp OUTPUT_VARIABLE sources)
add_library(filter_test_tools OBJECT Awkward.cpp EveryFilter.cpp Filters.cpp Shells.cpp)
add_executable(vtkmlike_filter_tests ${sources} Large.cpp)
target_link_libraries(vtkmlike_filter_tests PRIVATE filter_test_tools)
foreach(target filter_test_tools vtkmlike_filter_tests)
  target_link_libraries(${target} PRIVATE test_main)
  _vtkmlike_warnings(${target})
  _vtkmlike_unity(${target})
  # They spend their time in the library, and are built several times faster so.
  target_compile_options(${target} PRIVATE ${light_optimisation})
endforeach()

foreach(device IN LISTS VTKMLIKE_DEVICES)
  foreach(suite IN LISTS suites)
    _vtkmlike_device_test(filter.${suite} ${device}
      vtkmlike_filter_tests --vtkmlike-device ${device} --warn NoAssertions --filenames-as-tags "[#${suite}]")
  endforeach()
  _vtkmlike_device_test(large.filter ${device} vtkmlike_filter_tests --vtkmlike-device ${device} "[large]")
  set_tests_properties(${last_test} PROPERTIES RUN_SERIAL ON)
endforeach()
