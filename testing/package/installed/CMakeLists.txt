cmake_minimum_required(VERSION 3.25)
# No CUDA here: the package enables it.
project(consumer CXX)
set(CMAKE_DISABLE_FIND_PACKAGE_MPI ON)
find_package(vtkmlike REQUIRED)

function(add_for_each_device name source)
  foreach(device IN LISTS VTKMLIKE_DEVICES)
    add_executable(${name}_${device} ${source})
    target_link_libraries(${name}_${device} PRIVATE vtkmlike::vtkmlike)
    vtkmlike_target_device(${name}_${device} ${device})
  endforeach()
endfunction()

add_for_each_device(app ../App.cpp)
string(REPLACE , ";" programs "${ACCEPTANCE}")
foreach(program IN LISTS programs)
  add_for_each_device(${program} ${SHARED_DIR}/acceptance/${program}.cpp)
endforeach()
