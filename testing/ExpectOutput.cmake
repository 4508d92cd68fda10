# cmake -DSTATUS=<number> -DPATTERN=<regex> -P ExpectOutput.cmake -- <command>...
# Passes if the command exits with STATUS and its output matches. CTest's PASS_REGULAR_EXPRESSION ignores the status,
# and with it a crash or a sanitizer's report after the last line.
cmake_minimum_required(VERSION 3.25)

math(EXPR last "${CMAKE_ARGC} - 1")
foreach(index RANGE ${last})
  if(DEFINED command)
    list(APPEND command "${CMAKE_ARGV${index}}")
  elseif(CMAKE_ARGV${index} STREQUAL "--")
    set(command "")
  endif()
endforeach()

execute_process(COMMAND ${command} RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
message(NOTICE "${output}")
if(NOT status STREQUAL STATUS)
  message(FATAL_ERROR "The exit status is ${status}, not ${STATUS}.")
elseif(NOT output MATCHES "${PATTERN}")
  message(FATAL_ERROR "The output does not match: ${PATTERN}")
endif()
