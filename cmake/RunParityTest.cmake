# The test that vtkmlike_add_parity_test adds. It leaves the two runs' results in FOLDER, to be looked at.
cmake_minimum_required(VERSION 3.25)

file(REMOVE_RECURSE "${FOLDER}")
set(files "")

function(run program folder)
  file(MAKE_DIRECTORY "${folder}")
  execute_process(COMMAND "${program}" ${ARGS}
    WORKING_DIRECTORY "${folder}" OUTPUT_FILE "${folder}/standard-output" RESULT_VARIABLE status)
  if(NOT status STREQUAL "0")
    file(READ "${folder}/standard-output" printed)
    message(NOTICE "${printed}")
    message(FATAL_ERROR "${program} failed: ${status}")
  endif()
  file(GLOB_RECURSE written RELATIVE "${folder}" "${folder}/*")
  set(files ${files} ${written} PARENT_SCOPE)
endfunction()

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
