# How tests are added. A command's first word may name a target.

# _vtkmlike_device_test(<name> <device> <command>...) adds <name>.<device>, labelled with the device, and sets last_test
# to that. It shows as skipped if the command exits with 77, or if it is for CUDA and finds no GPU.
function(_vtkmlike_device_test name device program)
  string(TOLOWER ${device} label)
  if(TARGET ${program})
    set(program $<TARGET_FILE:${program}>)
  endif()
  if(device STREQUAL "CUDA")
    list(PREPEND program ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/with-gpu)
  endif()
  add_test(NAME ${name}.${label} COMMAND ${program} ${ARGN})
  set_tests_properties(${name}.${label} PROPERTIES LABELS ${label} TIMEOUT 900 SKIP_RETURN_CODE 77)
  set(last_test ${name}.${label} PARENT_SCOPE)
endfunction()

# _vtkmlike_catch_test(<name> <device> <program> [<selection>]) is a device test that runs a Catch2 program's test cases,
# or those that <selection> names. There, the tag [#Sort] stands for the cases in Sort.cpp.
function(_vtkmlike_catch_test name device program)
  _vtkmlike_device_test(${name} ${device}
    ${program} --vtkmlike-device ${device} --warn NoAssertions --filenames-as-tags ${ARGN})
  set(last_test ${last_test} PARENT_SCOPE)
endfunction()

# _vtkmlike_output_test(<name> <device> <status> <pattern> <command>...) is a device test that passes only if the command
# exits with <status> and its output matches <pattern>.
function(_vtkmlike_output_test name device status pattern program)
  if(TARGET ${program})
    set(program $<TARGET_FILE:${program}>)
  endif()
  _vtkmlike_device_test(${name} ${device} ${CMAKE_COMMAND} -DSTATUS=${status} "-DPATTERN=${pattern}"
    -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ExpectOutput.cmake -- ${program} ${ARGN})
  set(last_test ${last_test} PARENT_SCOPE)
endfunction()
