find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

add_library(vtkmlike_command_parts OBJECT
  Devices.cpp Facts.cpp Main.cpp OutputFormats.cpp Outputs.cpp Picture.cpp Printable.cpp Report.cpp ReportTables.cpp
  Run.cpp Source.cpp Stages.cpp Steps.cpp Subcommands.cpp Grammar.cpp ReportJson.cpp)
target_link_libraries(vtkmlike_command_parts PUBLIC
  vtkmlike::vtkmlike CLI11::CLI11 nlohmann_json::nlohmann_json Threads::Threads)
vtkmlike_target_device(vtkmlike_command_parts Serial REPRODUCIBLE)
_vtkmlike_warnings(vtkmlike_command_parts)
_vtkmlike_unity(vtkmlike_command_parts)
# These only parse and print, so optimising their libraries' headers would only slow the build.
set_source_files_properties(Grammar.cpp ReportJson.cpp PROPERTIES COMPILE_OPTIONS -O0)

function(_vtkmlike_command target name)
  add_executable(${target} ${ARGN})
  target_link_libraries(${target} PRIVATE vtkmlike_command_parts)
  vtkmlike_target_device(${target} Serial REPRODUCIBLE)
  _vtkmlike_warnings(${target})
  file(RELATIVE_PATH libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} INSTALL_RPATH "$ORIGIN/${libraries}")
  install(TARGETS ${target})
endfunction()

_vtkmlike_command(vtkmlike_command vtkmlike mpi/HandOver.cpp)
if(VTKMLIKE_ENABLE_MPI)
  _vtkmlike_command(vtkmlike_command_mpi vtkmlike-mpi mpi/Ranks.cpp)
  target_link_libraries(vtkmlike_command_mpi PRIVATE vtkmlike::mpi)
  set_source_files_properties(mpi/Ranks.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()
