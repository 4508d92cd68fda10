# Copies each block of C++ or CMake in the manual to ${snippets}/<page>.<number>.<language>, for the tests to include.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})

file(GLOB users *.cpp ../package/installed/CMakeLists.txt)
set(uses "")
foreach(user IN LISTS users)
  file(READ ${user} text)
  string(APPEND uses "${text}")
endforeach()

foreach(page IN LISTS pages)
  cmake_path(GET page STEM name)
  file(READ ${page} text)
  set(number 0)
  while(text MATCHES "```(cpp|cmake)\n([^`]*)```(.*)")
    math(EXPR number "${number} + 1")
    set(snippet ${name}.${number}.${CMAKE_MATCH_1})
    set(code "${CMAKE_MATCH_2}")
    set(text "${CMAKE_MATCH_3}")
    file(CONFIGURE OUTPUT ${snippets}/${snippet} CONTENT "@code@" @ONLY)
    if(snippet MATCHES "cpp$" AND NOT uses MATCHES "${snippet}")
      message(SEND_ERROR "No test includes ${snippet}, which is block ${number} of ${page}.")
    endif()
  endwhile()
endforeach()

# The snippets are written to be read, so they are not linted.
set(CMAKE_EXPORT_COMPILE_COMMANDS OFF)
include_directories(${snippets})

add_executable(tutorial Tutorial.cpp)
_vtkmlike_program(tutorial REPRODUCIBLE)

add_executable(manual_tests Manual.cpp)
target_link_libraries(manual_tests PRIVATE test_main)
_vtkmlike_program(manual_tests)

# It must print what the page says that it does.
file(READ ${PROJECT_SOURCE_DIR}/docs/tutorial.md text)
string(REGEX MATCH "```text\n([^`]+)```" block "${text}")
set(printed "${CMAKE_MATCH_1}")
foreach(device IN LISTS VTKMLIKE_DEVICES)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${device})
  _vtkmlike_output_test(docs.tutorial ${device} 0 "^${printed}$" tutorial --vtkmlike-device ${device})
  set_tests_properties(${last_test} PROPERTIES WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${device})
  _vtkmlike_device_test(docs.manual ${device} manual_tests --vtkmlike-device ${device} --warn NoAssertions)
  set_tests_properties(${last_test} PROPERTIES WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${device})
endforeach()

add_executable(manual_pictures Rendering.cpp)
target_link_libraries(manual_pictures PRIVATE test_main)
target_compile_options(manual_pictures PRIVATE -O0)
_vtkmlike_warnings(manual_pictures)
_vtkmlike_device_test(docs.pictures Serial manual_pictures --vtkmlike-device Serial --warn NoAssertions)

add_executable(manual_series Series.cpp)
target_link_libraries(manual_series PRIVATE test_main)
target_compile_options(manual_series PRIVATE -O0)
_vtkmlike_warnings(manual_series)
_vtkmlike_device_test(docs.series Serial manual_series --vtkmlike-device Serial --warn NoAssertions)

add_test(NAME docs.links COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/links.py)
# A checked build would take minutes over these volumes.
if(VTKMLIKE_BUILD_EXAMPLES AND VTKMLIKE_BUILD_COMMAND AND NOT VTKMLIKE_CHECKED)
  add_test(NAME docs.gallery COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/gallery.py
    $<TARGET_FILE_DIR:gyroid> $<TARGET_FILE_DIR:vtkmlike_command>)
endif()

# These are only compiled. The examples spectral and heat_mpi run the same calls.
if(VTKMLIKE_HAS_CUFFT)
  add_library(manual_cuda OBJECT Cuda.cpp)
  _vtkmlike_program(manual_cuda)
endif()
if(VTKMLIKE_ENABLE_MPI)
  add_library(manual_mpi OBJECT Mpi.cpp)
  target_link_libraries(manual_mpi PRIVATE vtkmlike::mpi)
  target_compile_options(manual_mpi PRIVATE -O0)
  _vtkmlike_warnings(manual_mpi)
endif()
