# Tells scripts/install-packages which of the libraries in WANTED the build would find.
cmake_minimum_required(VERSION 3.18...4.1)
project(probe CXX)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/..)
separate_arguments(WANTED)
foreach(library IN LISTS WANTED)
  find_package(${library} QUIET)
  if(${library}_FOUND)
    message(STATUS "Has ${library}")
  endif()
endforeach()
