set(command $<TARGET_FILE:vtkmlike_command>)
set(run python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/run.py ${command})

foreach(suite reports errors)
  _vtkmlike_device_test(cli.${suite} Serial ${run} Serial ${suite})
endforeach()
foreach(device IN LISTS VTKMLIKE_DEVICES)
  foreach(suite filters pictures)
    _vtkmlike_device_test(cli.${suite} ${device} ${run} ${device} ${suite})
  endforeach()
  if(VTKMLIKE_SHARED_DIR)
    _vtkmlike_device_test(cli.shared ${device}
      python3 ${VTKMLIKE_SHARED_DIR}/tools/check-files ${command} ${VTKMLIKE_SHARED_DIR}/data --device ${device})
  endif()
endforeach()

# The installed command must find its libraries unaided. A checked build has no test that installs.
if(NOT VTKMLIKE_CHECKED)
  add_test(NAME cli.installed COMMAND ${CMAKE_COMMAND} -E env --unset=LD_LIBRARY_PATH
    ${PROJECT_BINARY_DIR}/testing/package/prefix/${CMAKE_INSTALL_BINDIR}/vtkmlike devices)
  set_tests_properties(cli.installed PROPERTIES
    LABELS package FIXTURES_REQUIRED installed PASS_REGULAR_EXPRESSION "serial +available")
endif()
