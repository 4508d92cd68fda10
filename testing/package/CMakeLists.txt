# Users' projects: one against the unpacked archive, and one that fetches the sources.
set(prefix ${CMAKE_CURRENT_BINARY_DIR}/prefix)
set(options -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} -DSNIPPETS=${snippets})
set(acceptance "")
if(VTKMLIKE_SHARED_DIR)
  set(acceptance worklets algorithms filters)
endif()

add_test(NAME package.install COMMAND ${CMAKE_COMMAND}
  -DCPACK=${CMAKE_CPACK_COMMAND} -DBUILD=${PROJECT_BINARY_DIR} -DPREFIX=${prefix} -P ${CMAKE_CURRENT_SOURCE_DIR}/Unpack.cmake)
set_tests_properties(package.install PROPERTIES LABELS package FIXTURES_SETUP installed)

list(JOIN acceptance , programs)
add_test(NAME package.consumer COMMAND ${CMAKE_CTEST_COMMAND}
  --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/installed ${CMAKE_CURRENT_BINARY_DIR}/installed
  --build-generator ${CMAKE_GENERATOR} --build-noclean
  --build-options ${options} -DCMAKE_PREFIX_PATH=${prefix} -DSHARED_DIR=${VTKMLIKE_SHARED_DIR} -DACCEPTANCE=${programs})
set_tests_properties(package.consumer PROPERTIES
  LABELS package FIXTURES_REQUIRED installed FIXTURES_SETUP consumer RUN_SERIAL ON)

foreach(device IN LISTS VTKMLIKE_DEVICES)
  foreach(program app ${acceptance})
    # Through a shell, because CTest would not read the reason for an abort.
    _vtkmlike_device_test(package.${program} ${device}
      sh -c "\"$0\" ${device} || exit 1" ${CMAKE_CURRENT_BINARY_DIR}/installed/${program}_${device})
    set_tests_properties(${last_test} PROPERTIES FIXTURES_REQUIRED consumer)
  endforeach()

  string(TOLOWER ${device} label)
  set(parity ${CMAKE_CTEST_COMMAND} --test-dir ${CMAKE_CURRENT_BINARY_DIR}/installed --no-tests=error -V -L ${label})
  _vtkmlike_device_test(package.parity ${device} ${parity})
  set_tests_properties(${last_test} PROPERTIES FIXTURES_REQUIRED consumer RESOURCE_LOCK parity)
  if(NOT device STREQUAL Serial)
    foreach(place standard-output result.txt)
      _vtkmlike_device_test(package.disparity.${place} ${device} ${CMAKE_COMMAND} -E env DIFFER_IN=${place} ${parity})
      set_tests_properties(${last_test} PROPERTIES
        FIXTURES_REQUIRED consumer RESOURCE_LOCK parity PASS_REGULAR_EXPRESSION "${device} differs from Serial in ${place}")
    endforeach()
  endif()
endforeach()

add_test(NAME package.fetched COMMAND ${CMAKE_CTEST_COMMAND}
  --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/fetched ${CMAKE_CURRENT_BINARY_DIR}/fetched
  --build-generator ${CMAKE_GENERATOR} --build-noclean --build-target apps
  --build-options ${options} -DREPOSITORY=file://${PROJECT_SOURCE_DIR} -DWITH_CUDA=${VTKMLIKE_ENABLE_CUDA}
    -DCMAKE_CUDA_COMPILER=${CMAKE_CUDA_COMPILER} -DCMAKE_CUDA_ARCHITECTURES=90-real
  --test-command app_Serial)
set_tests_properties(package.fetched PROPERTIES LABELS package RUN_SERIAL ON)
if(NOT EXISTS ${PROJECT_SOURCE_DIR}/.git)
  set_tests_properties(package.fetched PROPERTIES DISABLED ON)
endif()
