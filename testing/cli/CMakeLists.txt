set(command $<TARGET_FILE:vtkmlike_command>)
set(run python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/run.py ${command})

foreach(suite reports errors help costs series)
  _vtkmlike_device_test(cli.${suite} Serial ${run} Serial ${suite})
endforeach()
foreach(device IN LISTS VTKMLIKE_DEVICES)
  foreach(suite defaults filters measures pictures surfaces)
    _vtkmlike_device_test(cli.${suite} ${device} ${run} ${device} ${suite})
  endforeach()
  if(VTKMLIKE_SHARED_DIR)
    _vtkmlike_device_test(cli.shared ${device}
      python3 ${VTKMLIKE_SHARED_DIR}/tools/check-files ${command} ${VTKMLIKE_SHARED_DIR}/data --device ${device})
  endif()
endforeach()

# The suites above compare the devices, so each recipe runs only on OpenMP, if that is built, and on the GPU.
foreach(device IN LISTS VTKMLIKE_DEVICES)
  if(device STREQUAL CUDA OR device STREQUAL OpenMP OR NOT "OpenMP" IN_LIST VTKMLIKE_DEVICES)
    foreach(recipe Head Flow Beam)
      string(TOLOWER cli.recipes.${recipe} name)
      _vtkmlike_device_test(${name} ${device}
        ${CMAKE_COMMAND} -E env VTKMLIKE_SHARED_DIR=${VTKMLIKE_SHARED_DIR} ${run} ${device} recipes.${recipe})
    endforeach()
  endif()
endforeach()

foreach(peer Vtk PyVista)
  string(TOLOWER cli.series.${peer} name)
  add_test(NAME ${name} COMMAND ${VTKMLIKE_VTK_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/series_in_vtk.py ${command} ${peer})
  set_tests_properties(${name} PROPERTIES LABELS serial TIMEOUT 900 SKIP_RETURN_CODE 77)
endforeach()

# These cases bound time and memory, so they need an optimised build. A host device is left to the command to choose.
if(VTKMLIKE_SHARED_DIR AND CMAKE_BUILD_TYPE STREQUAL "Release" AND NOT VTKMLIKE_CHECKED)
  foreach(group right formats pictures)
    string(REPLACE .right "" name cli.cases.${group})
    set(check python3 -B ${VTKMLIKE_SHARED_DIR}/tools/check-cases ${command} ${VTKMLIKE_SHARED_DIR}/cases ${group})
    add_test(NAME ${name} COMMAND ${check})
    set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT CUDA_VISIBLE_DEVICES=-1)
    if(VTKMLIKE_ENABLE_CUDA)
      _vtkmlike_device_test(${name} CUDA sh -c "\"$0\" devices --device cuda && \"$@\"" ${command} ${check} --device cuda)
    endif()
  endforeach()
endif()

# The installed command must find its libraries unaided. A checked build has no test that installs.
if(NOT VTKMLIKE_CHECKED)
  _vtkmlike_output_test(cli.installed Serial 0 "serial +available" ${CMAKE_COMMAND} -E env --unset=LD_LIBRARY_PATH
    ${PROJECT_BINARY_DIR}/testing/package/prefix/${CMAKE_INSTALL_BINDIR}/vtkmlike devices)
  set_tests_properties(${last_test} PROPERTIES LABELS package FIXTURES_REQUIRED installed)
endif()
