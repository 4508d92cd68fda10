add_executable(benchmark_read Read.cpp)
target_link_libraries(benchmark_read PRIVATE vtkmlike::io)
_vtkmlike_warnings(benchmark_read)
