find_package(PNG REQUIRED)

add_executable(volume_edges volume_edges.cpp)
target_link_libraries(volume_edges PRIVATE PNG::PNG)
_vtkmlike_program(volume_edges REPRODUCIBLE)
