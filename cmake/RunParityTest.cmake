# The test that vtkmlike_add_parity_test adds. It leaves the two runs' results in FOLDER, to be looked at.
cmake_minimum_required(VERSION 3.25)

file(REMOVE_RECURSE "${FOLDER}")
set(files "")

# Ends the test, which CTest shows as skipped if it reads this message.
function(stop_without_gpu reason)
  if(NOT "$ENV{VTKMLIKE_REQUIRE_GPU}" MATCHES "^0?$")
    message(FATAL_ERROR "VTKMLIKE_REQUIRE_GPU is set, but ${reason}.")
  endif()
  message(FATAL_ERROR "The parity test is skipped: ${reason}.")
endfunction()

function(run program folder)
  file(MAKE_DIRECTORY "${folder}")
  execute_process(COMMAND "${program}" ${ARGS} WORKING_DIRECTORY "${folder}" OUTPUT_FILE "${folder}/standard-output"
    ERROR_VARIABLE errors ECHO_ERROR_VARIABLE RESULT_VARIABLE status)
  if(NOT status STREQUAL "0")
    file(READ "${folder}/standard-output" printed)
    message(NOTICE "${printed}")
    if("${printed}${errors}" MATCHES "The CUDA device is not available: this machine has no GPU")
      stop_without_gpu("there is no GPU")
    endif()
    message(FATAL_ERROR "${program} failed: ${status}")
  endif()
  file(GLOB_RECURSE written RELATIVE "${folder}" "${folder}/*")
  set(files ${files} ${written} PARENT_SCOPE)
endfunction()

if(NOT OTHER)
  stop_without_gpu("there is no nvcc")
endif()
run("${SERIAL}" "${FOLDER}/expected")
run("${OTHER}" "${FOLDER}/found")

list(REMOVE_DUPLICATES files)
foreach(file IN LISTS files)
  execute_process(COMMAND ${CMAKE_COMMAND} -E compare_files "${FOLDER}/expected/${file}" "${FOLDER}/found/${file}"
    RESULT_VARIABLE differs)
  if(differs)
    message(SEND_ERROR "${DEVICE} differs from Serial in ${file}; compare the two folders in ${FOLDER}")
  endif()
endforeach()
