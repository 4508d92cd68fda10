add_executable(benchmark_mpi Ranks.cpp)
target_link_libraries(benchmark_mpi PRIVATE vtkmlike::mpi)
_vtkmlike_warnings(benchmark_mpi)
