# The Python package, which is whole in package/ of this folder's build tree. The install component "python" is the
# content of a wheel, and is no part of an ordinary installation.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
find_package(nanobind CONFIG REQUIRED)

set(package ${CMAKE_CURRENT_BINARY_DIR}/package/vtkmlike)

# It launches no kernel of its own, so the host's compiler serves for every device.
nanobind_add_module(vtkmlike_python_module NB_STATIC NB_SUPPRESS_WARNINGS NB_DOMAIN vtkmlike
  src/Arrays.cpp src/DataSets.cpp src/Dlpack.cpp src/Files.cpp src/Filters.cpp src/MemoryOrder.cpp src/Module.cpp
  src/Pictures.cpp src/Worklets.cpp)
target_include_directories(vtkmlike_python_module PRIVATE include)
target_link_libraries(vtkmlike_python_module PRIVATE vtkmlike::operations vtkmlike::io ${CMAKE_DL_LIBS})
_vtkmlike_warnings(vtkmlike_python_module)
_vtkmlike_unity(vtkmlike_python_module)
set_target_properties(vtkmlike_python_module PROPERTIES
  OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY $<1:${package}> INSTALL_RPATH "$ORIGIN/lib")
# The older kind of search path also serves the system's libraries in a wheel, which need each other.
target_link_options(vtkmlike_python_module PRIVATE LINKER:--disable-new-dtags)
# nanobind's own code is not ours to lint.
set_target_properties(nanobind-static PROPERTIES EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD OFF)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/vtkmlike vtkmlike/*.py vtkmlike/py.typed
  vtkmlike/_native.pyi)
list(TRANSFORM sources PREPEND ${package}/ OUTPUT_VARIABLE copies)
list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/vtkmlike/)
add_custom_command(OUTPUT ${copies} DEPENDS ${sources} VERBATIM
  COMMAND ${CMAKE_COMMAND} -E copy ${sources} ${package})
add_custom_command(OUTPUT ${package}/_filters.py DEPENDS generate.py vtkmlike_python_module vtkmlike_operations VERBATIM
  COMMAND Python::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/generate.py $<TARGET_FILE:vtkmlike_python_module>
    ${package}/_filters.py)

# What compiles worklets at run time, and the headers that it compiles them with.
set(header_folders vtkmlike exec cont worklet python)
list(TRANSFORM header_folders REPLACE ".+" "${PROJECT_SOURCE_DIR}/\\0/include")
list(APPEND header_folders ${PROJECT_BINARY_DIR}/vtkmlike/include)
list(TRANSFORM header_folders APPEND /*.h OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${patterns})
file(GLOB worklet_sources CONFIGURE_DEPENDS vtkmlike/_worklets/*.py)
set(elementary ${PROJECT_SOURCE_DIR}/filter/src/Elementary.h)
add_custom_command(OUTPUT worklets.stamp DEPENDS ${headers} ${elementary} ${worklet_sources} VERBATIM
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${package}/include ${package}/_worklets
  COMMAND ${CMAKE_COMMAND} -E make_directory ${package}/_worklets
  COMMAND ${CMAKE_COMMAND} -E copy ${worklet_sources} ${package}/_worklets
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${header_folders} ${package}/include
  COMMAND ${CMAKE_COMMAND} -E copy ${elementary} ${package}/include/vtkmlike/python
  COMMAND ${CMAKE_COMMAND} -E touch worklets.stamp)
add_custom_target(vtkmlike_python ALL DEPENDS ${copies} ${package}/_filters.py worklets.stamp)

set(in_wheel COMPONENT python EXCLUDE_FROM_ALL)
set(libraries cont worklet filter io rendering operations source)
list(TRANSFORM libraries PREPEND vtkmlike_)
install(FILES ${copies} ${package}/_filters.py DESTINATION vtkmlike ${in_wheel})
install(DIRECTORY ${package}/_worklets ${package}/include DESTINATION vtkmlike ${in_wheel} PATTERN __pycache__ EXCLUDE)
install(TARGETS vtkmlike_python_module LIBRARY DESTINATION vtkmlike ${in_wheel})
install(TARGETS ${libraries} LIBRARY DESTINATION vtkmlike/lib NAMELINK_SKIP ${in_wheel})
if(VTKMLIKE_BUILD_COMMAND)
  install(TARGETS vtkmlike_command RUNTIME DESTINATION vtkmlike/bin ${in_wheel})
  add_dependencies(vtkmlike_python vtkmlike_command)
endif()
install(CODE "set(module [[$<TARGET_FILE:vtkmlike_python_module>]])" ${in_wheel})
install(SCRIPT CarryLibraries.cmake ${in_wheel})

# Packs what is built here, where `pip wheel` would build it all again.
set(make_wheel ${Python_EXECUTABLE} -m pip wheel --quiet --no-deps --no-build-isolation ${PROJECT_SOURCE_DIR}
  --config-settings=cmake.source-dir=python/prebuilt --config-settings=cmake.define.TREE=${PROJECT_BINARY_DIR})
add_custom_target(wheel COMMAND ${make_wheel} --wheel-dir ${PROJECT_BINARY_DIR} VERBATIM)
add_dependencies(wheel vtkmlike_python)

# For the tests.
set(VTKMLIKE_MAKE_WHEEL ${make_wheel} PARENT_SCOPE)
set(VTKMLIKE_PYTHON ${Python_EXECUTABLE} PARENT_SCOPE)
