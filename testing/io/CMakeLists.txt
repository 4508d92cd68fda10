find_package(ZLIB REQUIRED)

add_library(io_describe OBJECT Describe.cpp)
target_link_libraries(io_describe PUBLIC vtkmlike::io)

set(suites
  BadFiles
  CurvedCells
  Dialects
  Growth
  IdWidths
  Legacy
  Marks
  Meaning
  Nifti
  Pictures
  Polyhedra
  Safety
  Series
  SeriesWriter
  Surfaces
  Volumes
  Writers
  Xml)
list(TRANSFORM suites APPEND .cpp OUTPUT_VARIABLE sources)
add_executable(io_tests Files.cpp ${sources})
target_link_libraries(io_tests PRIVATE io_describe test_main ZLIB::ZLIB)
_vtkmlike_unity(io_tests)
# The time goes into the library, so optimising the tests would only slow the build.
target_compile_options(io_tests PRIVATE -O0)

add_executable(io_probe Probe.cpp)
target_link_libraries(io_probe PRIVATE io_describe)

foreach(target io_describe io_tests io_probe)
  _vtkmlike_warnings(${target})
endforeach()

# The device matters only to compression, and to arrays that are converted or must first reach the host.
set(run --warn NoAssertions --filenames-as-tags)
foreach(device IN LISTS VTKMLIKE_DEVICES)
  foreach(suite IN LISTS suites)
    if(device STREQUAL Serial OR suite MATCHES "Writers|Xml")
      _vtkmlike_device_test(io.${suite} ${device} io_tests --vtkmlike-device ${device} ${run} "[#${suite}]~[locale]")
    endif()
  endforeach()
endforeach()

# _vtkmlike_io_test(<name> <command>...) adds io.<name>, which shows as skipped if the command exits with 77.
function(_vtkmlike_io_test name)
  add_test(NAME io.${name} COMMAND ${ARGN})
  set_tests_properties(io.${name} PROPERTIES LABELS serial TIMEOUT 900 SKIP_RETURN_CODE 77)
endfunction()

_vtkmlike_io_test(locale ${CMAKE_CURRENT_SOURCE_DIR}/in-german ${CMAKE_CURRENT_BINARY_DIR}/locales
  $<TARGET_FILE:io_tests> --vtkmlike-device Serial ${run} "[locale]")

set(VTKMLIKE_VTK_PYTHON python3 CACHE STRING "A Python that has VTK's package, for the tests that compare with it")
set(python ${VTKMLIKE_VTK_PYTHON} -B)
_vtkmlike_io_test(vtk ${python} ${CMAKE_CURRENT_SOURCE_DIR}/against_vtk.py $<TARGET_FILE:io_probe>)
_vtkmlike_io_test(vtk.cells ${python} ${CMAKE_CURRENT_SOURCE_DIR}/against_vtk_cells.py $<TARGET_FILE:io_probe>)
if(VTKMLIKE_SHARED_DIR)
  _vtkmlike_io_test(shared ${python} ${CMAKE_CURRENT_SOURCE_DIR}/shared_data.py $<TARGET_FILE:io_probe> ${VTKMLIKE_SHARED_DIR})
endif()
