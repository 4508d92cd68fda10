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
  _vtkmlike_device_test(docs.tutorial ${device} tutorial --vtkmlike-device ${device})
  set_tests_properties(${last_test} PROPERTIES
    WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${device} PASS_REGULAR_EXPRESSION "^${printed}$")
  _vtkmlike_device_test(docs.manual ${device} manual_tests --vtkmlike-device ${device} --warn NoAssertions)
  set_tests_properties(${last_test} PROPERTIES WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${device})
endforeach()

# These are only compiled. The examples spectral and heat_mpi run the same calls.
if(VTKMLIKE_ENABLE_CUDA)
  add_library(manual_cuda OBJECT Cuda.cpp)
  _vtkmlike_program(manual_cuda)
endif()
if(VTKMLIKE_ENABLE_MPI)
  add_library(manual_mpi OBJECT Mpi.cpp)
  target_link_libraries(manual_mpi PRIVATE vtkmlike::mpi)
  target_compile_options(manual_mpi PRIVATE -O0)
  _vtkmlike_warnings(manual_mpi)
endif()
