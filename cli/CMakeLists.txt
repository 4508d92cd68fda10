find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(Threads REQUIRED)

# The command's only kernels, and so all that nvcc compiles.
add_library(vtkmlike_rasterizer STATIC render/Rasterizer.cpp)
_vtkmlike_program(vtkmlike_rasterizer REPRODUCIBLE)

add_executable(vtkmlike_command
  Facts.cpp Fields.cpp Filters.cpp Main.cpp Picture.cpp Report.cpp Stages.cpp Steps.cpp Streamlines.cpp Values.cpp
  render/Annotations.cpp render/Camera.cpp render/Colors.cpp render/Font.cpp render/Image.cpp render/Render.cpp
  render/Scene.cpp)
target_link_libraries(vtkmlike_command PRIVATE
  vtkmlike_rasterizer vtkmlike::vtkmlike CLI11::CLI11 nlohmann_json::nlohmann_json PNG::PNG Threads::Threads)
vtkmlike_target_device(vtkmlike_command Serial REPRODUCIBLE)
_vtkmlike_warnings(vtkmlike_command)
# These only parse and print, so optimising their libraries' headers would only slow the build.
set_source_files_properties(Main.cpp Report.cpp PROPERTIES COMPILE_OPTIONS -O0)

file(RELATIVE_PATH libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(vtkmlike_command PROPERTIES OUTPUT_NAME vtkmlike INSTALL_RPATH "$ORIGIN/${libraries}")
install(TARGETS vtkmlike_command)
