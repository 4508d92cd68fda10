# Builds portable programs against Viskores, by renaming the prefixes in a copy of them.
set(VTKMLIKE_VISKORES_HOST "" CACHE PATH "The prefix of a Viskores with OpenMP, to compare with on the host")
set(VTKMLIKE_VISKORES_CUDA "" CACHE PATH "The prefix of a Viskores with CUDA, to compare with on the GPU")

# _vtkmlike_add_renamed(<target> <prefix> <extension> <source or header>...) makes a program for the Viskores under the
# prefix, and sets viskores_version.
function(_vtkmlike_add_renamed target prefix extension)
  file(GLOB headers "${prefix}/include/viskores-*")
  file(GLOB libraries "${prefix}/lib/libviskores_cont[-.]*so" "${prefix}/lib/libviskores_worklet[-.]*so"
    "${prefix}/lib/libviskores_filter_*.so" "${prefix}/lib/libviskores_rendering*.so"
    "${prefix}/lib/libviskores_source[-.]*so" "${prefix}/lib/libviskoresdiympi_nompi.so" "${prefix}/lib/libstdc++.so.6")
  if(NOT headers)
    message(FATAL_ERROR "There is no Viskores under ${prefix}.")
  endif()
  string(REGEX MATCH "[0-9.]+$" version ${headers})
  set(viskores_version ${version} PARENT_SCOPE)

  add_executable(${target})
  foreach(file IN LISTS ARGN)
    cmake_path(GET file FILENAME name)
    string(REGEX REPLACE "cpp$" ${extension} copy "${CMAKE_CURRENT_BINARY_DIR}/renamed/${target}/${name}")
    add_custom_command(OUTPUT ${copy} DEPENDS ${file} VERBATIM
      COMMAND sed -e "s/vtkmlike/viskores/g;s/VTKMLIKE/VISKORES/g" ${CMAKE_CURRENT_SOURCE_DIR}/${file} > ${copy})
    target_sources(${target} PRIVATE ${copy})
  endforeach()
  target_include_directories(${target} SYSTEM PRIVATE ${headers} ${prefix}/include
    ${headers}/viskores/thirdparty/diy/viskoresdiy/include ${headers}/viskores/thirdparty/lcl/viskoreslcl
    ${headers}/viskores/thirdparty/optionparser)
  target_link_libraries(${target} PRIVATE ${libraries})
  target_compile_features(${target} PRIVATE cxx_std_17)
  target_link_options(${target} PRIVATE -fopenmp LINKER:--allow-shlib-undefined,--as-needed)
  target_compile_options(${target} PRIVATE -fopenmp "$<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr;-w>")
  set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endfunction()

# _vtkmlike_add_peer(<name> <host|cuda> <prefix> <extension> <source>...) makes benchmark_viskores_<name>.
function(_vtkmlike_add_peer program kind prefix extension)
  set(target benchmark_viskores_${program})
  _vtkmlike_add_renamed(${target} ${prefix} ${extension} ${ARGN} ${portable_headers} peer/${kind}/Framework.cpp)
  target_link_libraries(${target} PRIVATE benchmark_harness)
  target_compile_definitions(${target} PRIVATE BENCHMARKING_PEER)
  if(program STREQUAL kind)
    file(APPEND ${versions} "Viskores ${viskores_version} for ${kind}\n")
  endif()
endfunction()

if(VTKMLIKE_VISKORES_HOST)
  _vtkmlike_add_peer(host host ${VTKMLIKE_VISKORES_HOST} cpp ${portable_sources} ${table_sources})
  _vtkmlike_add_peer(pictures host ${VTKMLIKE_VISKORES_HOST} cpp portable/Pictures.cpp)
endif()
if(VTKMLIKE_VISKORES_CUDA AND VTKMLIKE_ENABLE_CUDA)
  # The table has no target for the peer on the GPU, where the driver would take minutes to compile its kernels.
  _vtkmlike_add_peer(cuda cuda ${VTKMLIKE_VISKORES_CUDA} cu ${portable_sources})
endif()
