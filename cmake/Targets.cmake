# How this project's own targets are built. None of it reaches users' targets.

# With VTKMLIKE_STRICT, turns the warnings that serve as our type check into errors.
function(_vtkmlike_warnings target)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  if(VTKMLIKE_STRICT)
    target_compile_options(${target} PRIVATE
      "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wshadow;-Wconversion;-Werror>"
      "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wall,-Wextra,-Wshadow,-Wconversion,-Werror;--Werror=all-warnings>"
      "$<$<COMPILE_LANGUAGE:CUDA>:-Wno-deprecated-gpu-targets>")
  endif()
endfunction()

# Compiles the sources of `target` eight at a time, unless CMAKE_UNITY_BUILD is off. Most of the time for a short file
# goes into the headers that it shares with the others. Names in their unnamed namespaces must then differ.
function(_vtkmlike_unity target)
  if(NOT DEFINED CMAKE_UNITY_BUILD)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON)
  endif()
endfunction()

# _vtkmlike_library(<name> [SOURCES ...] [KERNELS ...] [USES ...]) makes vtkmlike::<name> from the current folder.
# KERNELS are sources that launch, so nvcc compiles them if CUDA is built. The headers see only those of the libraries
# in USES, which is what keeps includes pointing one way.
function(_vtkmlike_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;KERNELS;USES")
  set(target vtkmlike_${name})
  if(arg_SOURCES)
    set(scope PUBLIC)
    add_library(${target} SHARED ${arg_KERNELS} ${arg_SOURCES})
    if(VTKMLIKE_ENABLE_CUDA AND arg_KERNELS)
      set_source_files_properties(${arg_KERNELS} PROPERTIES LANGUAGE CUDA)
    endif()
    set_target_properties(${target} PROPERTIES
      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR} INSTALL_RPATH "$ORIGIN"
      CXX_VISIBILITY_PRESET hidden CUDA_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
    # Binding locally stops the linker from swapping in a user's copy of a template, built with other arithmetic.
    # The library is never unloaded, because threads hold destructors that live in it.
    target_link_options(${target} PRIVATE LINKER:-Bsymbolic-functions LINKER:-z,nodelete LINKER:--exclude-libs,ALL)
    target_compile_options(${target} PRIVATE
      "$<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off;-fno-semantic-interposition;-fno-plt>"
      "$<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr;--fmad=false;-Xcompiler=-ffp-contract=off>")
    target_compile_definitions(${target} PRIVATE VTKMLIKE_REPRODUCIBLE=1)
    _vtkmlike_warnings(${target})
  else()
    set(scope INTERFACE)
    add_library(${target} INTERFACE)
  endif()
  add_library(vtkmlike::${name} ALIAS ${target})
  set_property(GLOBAL APPEND PROPERTY VTKMLIKE_LIBRARIES ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  target_include_directories(${target} ${scope}
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
  target_link_libraries(${target} ${scope} ${arg_USES})
  install(TARGETS ${target} EXPORT vtkmlikeTargets)
  install(DIRECTORY include/ TYPE INCLUDE)
endfunction()

# Has nvcc compile one of this project's programs when CUDA is built, so that it runs on every device.
function(_vtkmlike_on_every_device target)
  _vtkmlike_warnings(${target})
  if(VTKMLIKE_ENABLE_CUDA)
    vtkmlike_target_device(${target} CUDA ${ARGN})
  else()
    vtkmlike_target_device(${target} Serial ${ARGN})
  endif()
endfunction()

# The same, for a program that links all the libraries.
function(_vtkmlike_program target)
  target_link_libraries(${target} PRIVATE vtkmlike::vtkmlike)
  _vtkmlike_on_every_device(${target} ${ARGN})
endfunction()
