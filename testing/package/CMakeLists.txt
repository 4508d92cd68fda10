# Users' projects: one against the unpacked archive, and one that fetches the sources.
set(prefix ${CMAKE_CURRENT_BINARY_DIR}/prefix)
set(options -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} -DSNIPPETS=${snippets})
if(VTKMLIKE_ENABLE_CUDA)
  list(APPEND options -DCMAKE_CUDA_COMPILER=${CMAKE_CUDA_COMPILER})
endif()
set(acceptance "")
if(VTKMLIKE_SHARED_DIR)
  set(acceptance
    algorithms
    defaults
    filters
    more_filters
    porting
    rendering
    worklets)
endif()

add_test(NAME package.install COMMAND ${CMAKE_COMMAND}
  -DCPACK=${CMAKE_CPACK_COMMAND} -DBUILD=${PROJECT_BINARY_DIR} -DPREFIX=${prefix} -P ${CMAKE_CURRENT_SOURCE_DIR}/Unpack.cmake)
set_tests_properties(package.install PROPERTIES LABELS package FIXTURES_SETUP installed)

list(JOIN acceptance , programs)
add_test(NAME package.consumer COMMAND ${CMAKE_CTEST_COMMAND}
  --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/installed ${CMAKE_CURRENT_BINARY_DIR}/installed
  --build-generator ${CMAKE_GENERATOR} --build-noclean
  --build-options ${options} -DCMAKE_BUILD_TYPE=Release -DCMAKE_PREFIX_PATH=${prefix}
    -DSHARED_DIR=${VTKMLIKE_SHARED_DIR} -DACCEPTANCE=${programs})
set_tests_properties(package.consumer PROPERTIES
  LABELS package FIXTURES_REQUIRED installed FIXTURES_SETUP consumer RUN_SERIAL ON)

foreach(device IN LISTS VTKMLIKE_DEVICES)
  _vtkmlike_device_test(package.app ${device} ${CMAKE_CURRENT_BINARY_DIR}/installed/app_${device} ${device})
  set_tests_properties(${last_test} PROPERTIES FIXTURES_REQUIRED consumer)
  string(REGEX REPLACE "Serial|TBB|OpenMP" host build ${device})
  foreach(program IN LISTS acceptance)
    _vtkmlike_device_test(package.${program} ${device} ${CMAKE_CURRENT_BINARY_DIR}/installed/${program}_${build})
    set_tests_properties(${last_test} PROPERTIES FIXTURES_REQUIRED consumer ENVIRONMENT DEVICE=${device})
  endforeach()

  string(TOLOWER ${device} label)
  set(parity ${CMAKE_CTEST_COMMAND} --test-dir ${CMAKE_CURRENT_BINARY_DIR}/installed --no-tests=error -V -L ${label})
  _vtkmlike_device_test(package.parity ${device} ${parity})
  set_tests_properties(${last_test} PROPERTIES FIXTURES_REQUIRED consumer RESOURCE_LOCK parity)
  if(NOT device STREQUAL Serial)
    foreach(place standard-output result.txt)
      # CTest exits with 8 if a test fails.
      _vtkmlike_output_test(package.disparity.${place} ${device} 8 "${device} differs from Serial in ${place}"
        ${CMAKE_COMMAND} -E env DIFFER_IN=${place} ${parity})
      set_tests_properties(${last_test} PROPERTIES FIXTURES_REQUIRED consumer RESOURCE_LOCK parity)
    endforeach()
  endif()
endforeach()

# fetched_test(<name> <target> <CMake option>...) builds a target of the project that fetches the last commit.
find_package(Git QUIET)
function(fetched_test name target)
  add_test(NAME package.${name} COMMAND ${CMAKE_CTEST_COMMAND}
    --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/fetched ${CMAKE_CURRENT_BINARY_DIR}/${name}
    --build-generator ${CMAKE_GENERATOR} --build-noclean --build-target ${target}
    --build-options ${options} -DREPOSITORY=file://${PROJECT_SOURCE_DIR} ${ARGN})
  set_tests_properties(package.${name} PROPERTIES LABELS package)
  if(NOT GIT_FOUND OR NOT EXISTS ${PROJECT_SOURCE_DIR}/.git)
    set_tests_properties(package.${name} PROPERTIES DISABLED ON)
  endif()
endfunction()

fetched_test(fetched apps --test-command app_Serial)
if(VTKMLIKE_ENABLE_CUDA)
  fetched_test(fetched_cuda cuda_object -DWITH_CUDA=ON)
endif()
