# The suite itself is python/tests.
if(NOT VTKMLIKE_BUILD_PYTHON)
  _vtkmlike_device_test(python.suite Serial sh -c "echo 'VTKMLIKE_BUILD_PYTHON is off.' && exit 77")
  return()
endif()

set(pytest ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_BINARY_DIR}/python/package
  PYTHONPYCACHEPREFIX=${CMAKE_CURRENT_BINARY_DIR}/bytecode ${VTKMLIKE_PYTHON} -m pytest -q)
set(suite ${PROJECT_SOURCE_DIR}/python/tests)
_vtkmlike_device_test(python.suite Serial ${pytest} ${suite} --ignore ${suite}/test_gpu.py
  --ignore ${suite}/test_worklets.py)
_vtkmlike_device_test(python.worklets Serial ${pytest} ${suite}/test_worklets.py)
if(VTKMLIKE_ENABLE_CUDA)
  _vtkmlike_device_test(python.gpu CUDA ${pytest} ${suite}/test_gpu.py)
endif()
if(VTKMLIKE_BUILD_COMMAND)
  _vtkmlike_device_test(python.wheel Serial ${VTKMLIKE_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/installed_wheel.py
    ${PROJECT_SOURCE_DIR}/README.md ${VTKMLIKE_MAKE_WHEEL})
endif()
