cmake_minimum_required(VERSION 3.25)
project(consumer CXX)
find_package(vtkmlike REQUIRED COMPONENTS mpi)

add_executable(app ../Failure.cpp)
target_link_libraries(app PRIVATE vtkmlike::mpi)
