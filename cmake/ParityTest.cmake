#[[
vtkmlike_add_parity_test(<name> SOURCES <source>... [LIBRARIES <library>...] [ARGS <argument>...])

Builds a program once for each device, as the REPRODUCIBLE target <name>_<device>, and adds the test <name>.<device>.
Both have the device in lower case, as the test's label does. The test runs the program on Serial and on its device, each
in an empty folder. It passes if both exit with 0, print the same and write the same files, and shows as skipped on a
machine without a GPU or nvcc, unless the environment variable VTKMLIKE_REQUIRE_GPU is set.
#]]
function(vtkmlike_add_parity_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;ARGS")
  if(NOT arg_SOURCES OR arg_UNPARSED_ARGUMENTS)
    list(JOIN ARGV " " given)
    message(FATAL_ERROR "vtkmlike_add_parity_test(${given}): expected a name, then SOURCES, then optionally LIBRARIES "
                        "and ARGS.")
  endif()

  get_property(devices GLOBAL PROPERTY VTKMLIKE_DEVICES)
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  foreach(device IN LISTS devices)
    string(TOLOWER ${device} label)
    set(programs "")
    if(NOT device STREQUAL "CUDA" OR "CUDA" IN_LIST languages)
      add_executable(${name}_${label} ${arg_SOURCES})
      target_link_libraries(${name}_${label} PRIVATE vtkmlike::vtkmlike ${arg_LIBRARIES})
      vtkmlike_target_device(${name}_${label} ${device} REPRODUCIBLE)
      set(programs -DSERIAL=$<TARGET_FILE:${name}_serial> -DOTHER=$<TARGET_FILE:${name}_${label}>)
    endif()
    add_test(NAME ${name}.${label} COMMAND ${CMAKE_COMMAND} ${programs} -DDEVICE=${device}
      "-DARGS=${arg_ARGS}" -DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/${name}.${label}
      -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/RunParityTest.cmake)
    set_tests_properties(${name}.${label} PROPERTIES LABELS ${label} SKIP_REGULAR_EXPRESSION "The parity test is skipped")
  endforeach()
endfunction()
