#[[
vtkmlike_target_device(<target> <Serial|TBB|OpenMP|CUDA> [REPRODUCIBLE])

Sets the device on which <target> runs the worklets and algorithms that name none. With CUDA, nvcc compiles the
target's C++ sources, including those added later. REPRODUCIBLE forbids fused multiply-add, so that the target's own
arithmetic gives the same bits on every device. Other targets are not affected.
#]]
function(vtkmlike_target_device target device)
  cmake_parse_arguments(PARSE_ARGV 2 arg "REPRODUCIBLE" "" "")
  string(TOLOWER "${device}" key)
  set(tag_serial Serial)
  set(tag_tbb TBB)
  set(tag_openmp OpenMP)
  set(tag_cuda Cuda)
  if(NOT DEFINED tag_${key} OR arg_UNPARSED_ARGUMENTS OR NOT TARGET ${target})
    list(JOIN ARGV " " given)
    message(FATAL_ERROR "vtkmlike_target_device(${given}): expected a target, then one of Serial, TBB, OpenMP and "
                        "CUDA, then optionally REPRODUCIBLE.")
  endif()
  get_target_property(earlier ${target} _VTKMLIKE_DEVICE)
  if(earlier)
    message(FATAL_ERROR "vtkmlike_target_device: ${target} already has the device ${earlier}.")
  endif()

  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  get_property(built GLOBAL PROPERTY VTKMLIKE_DEVICES)
  string(TOLOWER "${built}" built_keys)
  if(key STREQUAL "cuda" AND NOT "CUDA" IN_LIST languages)
    message(FATAL_ERROR "vtkmlike_target_device(${target} CUDA): CUDA is not enabled in this project. "
                        "List CUDA in project(), with nvcc 12.6 or later on PATH.")
  elseif(NOT key IN_LIST built_keys)
    list(JOIN built ", " built)
    message(FATAL_ERROR "vtkmlike_target_device(${target} ${device}): this vtkmlike was built with only ${built}.")
  endif()

  set_target_properties(${target} PROPERTIES _VTKMLIKE_DEVICE ${device})
  target_compile_definitions(${target} PRIVATE VTKMLIKE_DEFAULT_DEVICE=${tag_${key}})
  if(arg_REPRODUCIBLE)
    target_compile_definitions(${target} PRIVATE VTKMLIKE_REPRODUCIBLE=1)
    target_compile_options(${target} PRIVATE
      "$<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off>"
      "$<$<COMPILE_LANGUAGE:CUDA>:--fmad=false;-Xcompiler=-ffp-contract=off>")
  endif()
  if(key STREQUAL "cuda")
    # These let a worklet that compiles for the host, with std::min or a lambda in it, compile for the GPU too.
    target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr;--extended-lambda>")
    # At the very end, when every folder has added its sources. A deferred call expands its arguments only then.
    cmake_language(EVAL CODE
      "cmake_language(DEFER DIRECTORY [[${CMAKE_SOURCE_DIR}]] CALL _vtkmlike_wrap_sources [[${target}]])")
  endif()
endfunction()

# Replaces the C++ sources with generated .cu files that include them. Setting the sources' LANGUAGE instead would affect
# every target in their folder. In a unity build one file includes several, since each pays seconds for the same headers.
function(_vtkmlike_wrap_sources target)
  _vtkmlike_target_architectures(${target})
  get_target_property(sources ${target} SOURCES)
  get_target_property(source_dir ${target} SOURCE_DIR)
  get_target_property(binary_dir ${target} BINARY_DIR)
  get_target_property(is_unity ${target} UNITY_BUILD)
  get_target_property(unity_mode ${target} UNITY_BUILD_MODE)
  get_target_property(batch_size ${target} UNITY_BUILD_BATCH_SIZE)
  set_property(TARGET ${target} PROPERTY SOURCES "")
  set(batch "")
  foreach(source IN LISTS sources)
    if(source MATCHES "\\$<" AND source MATCHES "\\.(cpp|cxx|cc|C|c\\+\\+)>")
      message(FATAL_ERROR "vtkmlike_target_device(${target} CUDA): the source ${source} is inside a generator "
                          "expression, so it cannot be given to nvcc. Add it with if() instead.")
    elseif(NOT source MATCHES "\\.(cpp|cxx|cc|C|c\\+\\+)$")
      set_property(TARGET ${target} APPEND PROPERTY SOURCES "${source}")
      continue()
    endif()

    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${source_dir}" NORMALIZE OUTPUT_VARIABLE path)
    if(NOT EXISTS "${path}")
      cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${binary_dir}" NORMALIZE OUTPUT_VARIABLE path)
    endif()
    foreach(property HEADER_FILE_ONLY SKIP_UNITY_BUILD_INCLUSION COMPILE_DEFINITIONS INCLUDE_DIRECTORIES)
      get_source_file_property(has_${property} "${path}" TARGET_DIRECTORY ${target} ${property})
    endforeach()
    if(has_HEADER_FILE_ONLY)
      set_property(TARGET ${target} APPEND PROPERTY SOURCES "${source}")
    elseif(NOT is_unity OR unity_mode STREQUAL "GROUP" OR has_SKIP_UNITY_BUILD_INCLUSION OR has_COMPILE_DEFINITIONS
           OR has_INCLUDE_DIRECTORIES)
      _vtkmlike_add_wrapper(${target} "${path}")
    else()
      list(APPEND batch "${path}")
      list(LENGTH batch length)
      if(length EQUAL batch_size)
        _vtkmlike_add_wrapper(${target} ${batch})
        set(batch "")
      endif()
    endif()
  endforeach()
  if(batch)
    _vtkmlike_add_wrapper(${target} ${batch})
  endif()
endfunction()

# Adds to `target` a .cu file that includes the given paths, with the name and the settings of the first.
function(_vtkmlike_add_wrapper target first)
  get_target_property(binary_dir ${target} BINARY_DIR)
  cmake_path(GET first STEM name)
  string(SHA1 hash "${first}")
  string(SUBSTRING ${hash} 0 8 hash)
  set(wrapper "${binary_dir}/${target}.cuda/${name}.${hash}.cu")
  set(paths "${first}" ${ARGN})
  list(JOIN paths "\"\n#include \"" includes)
  file(CONFIGURE OUTPUT "${wrapper}" CONTENT "#include \"@includes@\"\n" @ONLY)
  # The dependency also makes the build generate a source that does not exist yet.
  set_source_files_properties("${wrapper}" TARGET_DIRECTORY ${target} PROPERTIES
    OBJECT_DEPENDS "${paths}" SKIP_UNITY_BUILD_INCLUSION ON)
  foreach(property COMPILE_DEFINITIONS INCLUDE_DIRECTORIES)
    get_source_file_property(value "${first}" TARGET_DIRECTORY ${target} ${property})
    if(value)
      set_property(SOURCE "${wrapper}" TARGET_DIRECTORY ${target} PROPERTY ${property} "${value}")
    endif()
  endforeach()
  set_property(TARGET ${target} APPEND PROPERTY SOURCES "${wrapper}")
endfunction()
