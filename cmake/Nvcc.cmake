# Finds nvcc and chooses the GPUs to build for. The installed package uses this too.

# Sets `result` to why `nvcc` cannot build vtkmlike, or to nothing if it can.
function(_vtkmlike_check_nvcc nvcc result)
  set(oldest 12.6)
  execute_process(COMMAND ${nvcc} --version OUTPUT_VARIABLE banner ERROR_QUIET)
  if(NOT banner MATCHES "release ([0-9]+[.][0-9]+)")
    set(${result} "${nvcc} does not run as nvcc" PARENT_SCOPE)
  elseif(CMAKE_MATCH_1 VERSION_LESS oldest)
    set(${result} "${nvcc} is CUDA ${CMAKE_MATCH_1}, but ${oldest} or later is needed" PARENT_SCOPE)
  else()
    set(${result} "" PARENT_SCOPE)
  endif()
endfunction()

# Sets `result` to the nvcc that the user named, or else the first recent one of PATH's and /usr/local/cuda's. If there
# is none that will do, `result` is empty and `problem` says what is wrong with those that there are.
function(_vtkmlike_find_nvcc result problem)
  if(CMAKE_CUDA_COMPILER)
    list(GET CMAKE_CUDA_COMPILER 0 candidates)
  elseif(NOT "$ENV{CUDACXX}" STREQUAL "")
    get_filename_component(candidates "$ENV{CUDACXX}" PROGRAM PROGRAM_ARGS _vtkmlike_arguments)
    if(NOT candidates)
      set(candidates "$ENV{CUDACXX}")
    endif()
  else()
    find_program(_vtkmlike_on_path nvcc NO_CACHE)
    find_program(_vtkmlike_usual nvcc PATHS /usr/local/cuda/bin NO_DEFAULT_PATH NO_CACHE)
    set(candidates ${_vtkmlike_on_path} ${_vtkmlike_usual})
    list(FILTER candidates EXCLUDE REGEX "-NOTFOUND$")
    list(REMOVE_DUPLICATES candidates)
  endif()

  set(${result} "" PARENT_SCOPE)
  set(reasons "")
  foreach(candidate IN LISTS candidates)
    _vtkmlike_check_nvcc("${candidate}" reason)
    if(NOT reason)
      set(${result} "${candidate}" PARENT_SCOPE)
      break()
    endif()
    list(APPEND reasons "${reason}")
  endforeach()
  list(JOIN reasons ", and " reasons)
  set(${problem} "${reasons}" PARENT_SCOPE)
endfunction()

# Sets `result` to the architectures of this machine's GPUs, such as 86 for compute capability 8.6.
function(_vtkmlike_list_gpus result)
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
    OUTPUT_VARIABLE answer RESULT_VARIABLE status ERROR_QUIET TIMEOUT 60)
  set(gpus "")
  if(status EQUAL 0)
    string(REGEX MATCHALL "[0-9]+[.][0-9]" gpus "${answer}")
    string(REPLACE . "" gpus "${gpus}")
  endif()
  set(${result} "${gpus}" PARENT_SCOPE)
endfunction()

# Sets `result` to a value for CMAKE_CUDA_ARCHITECTURES: machine code for this machine's GPUs, or if there are none, for
# those of the further arguments that `nvcc` knows. With PTX alone, the driver would spend many seconds compiling at
# first use. The newest architecture also gets PTX, which serves any later GPU.
function(_vtkmlike_choose_architectures nvcc result)
  execute_process(COMMAND ${nvcc} --list-gpu-code OUTPUT_VARIABLE answer ERROR_QUIET)
  string(REGEX MATCHALL "[0-9]+" known "${answer}")
  list(FILTER known INCLUDE REGEX "^([7-9].|...)$")
  list(SORT known COMPARE NATURAL)
  if(NOT known)
    message(FATAL_ERROR "${nvcc} --list-gpu-code names no GPU that vtkmlike runs on. Set CMAKE_CUDA_ARCHITECTURES.")
  endif()

  _vtkmlike_list_gpus(gpus)
  set(chosen "")
  foreach(gpu IN LISTS gpus)
    set(nearest "")
    foreach(architecture IN LISTS known)
      if(architecture LESS_EQUAL gpu)
        set(nearest ${architecture})
      endif()
    endforeach()
    list(APPEND chosen ${nearest})
    if(NOT nearest)
      list(GET known 0 oldest)
      message(WARNING "vtkmlike cannot use this machine's GPU of architecture sm_${gpu}: with ${nvcc}, the oldest is "
                      "sm_${oldest}.")
    endif()
  endforeach()

  if(NOT chosen)
    string(REGEX MATCHALL "[0-9]+" wanted "${ARGN}")
    foreach(architecture IN LISTS wanted)
      if(architecture IN_LIST known)
        list(APPEND chosen ${architecture})
      endif()
    endforeach()
  endif()
  if(NOT chosen)
    # The first of each generation, whose machine code the rest of that generation runs.
    set(chosen ${known})
    list(FILTER chosen INCLUDE REGEX "^(70|75|80|90|100|120)$")
  endif()

  list(REMOVE_DUPLICATES chosen)
  list(SORT chosen COMPARE NATURAL)
  list(POP_BACK chosen newest)
  list(TRANSFORM chosen APPEND -real)
  set(${result} ${chosen} ${newest} PARENT_SCOPE)
endfunction()

# Enables the language with `nvcc`, unless the project has. Any further arguments are the architectures to build for if
# nobody has chosen some and there is no GPU. A macro, because a function cannot enable a language.
macro(_vtkmlike_enable_cuda nvcc)
  if(NOT CMAKE_CUDA_COMPILER_LOADED)
    if(NOT CMAKE_CUDA_COMPILER AND "$ENV{CUDACXX}" STREQUAL "")
      set(CMAKE_CUDA_COMPILER "${nvcc}" CACHE FILEPATH "The CUDA compiler" FORCE)
    endif()
    if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND "$ENV{CUDAARCHS}" STREQUAL "")
      _vtkmlike_choose_architectures("${nvcc}" _vtkmlike_chosen ${ARGN})
      set(CMAKE_CUDA_ARCHITECTURES "${_vtkmlike_chosen}" CACHE STRING "The GPUs to build for")
    endif()
    enable_language(CUDA)
  endif()
  _vtkmlike_replace_default_architecture("${nvcc}" ${ARGN})
endmacro()

# A project that enables CUDA itself and chooses no architecture gets nvcc's default, which is sm_52 or sm_75. This
# chooses for the targets that hold vtkmlike's kernels, and leaves the project's others alone.
function(_vtkmlike_replace_default_architecture nvcc)
  get_property(help CACHE CMAKE_CUDA_ARCHITECTURES PROPERTY HELPSTRING)
  if(help STREQUAL "CUDA architectures" AND CMAKE_CUDA_ARCHITECTURES MATCHES "^(52|75)$"
     AND "$ENV{CUDAARCHS}" STREQUAL "")
    _vtkmlike_choose_architectures("${nvcc}" chosen ${ARGN})
    set_property(GLOBAL PROPERTY _VTKMLIKE_DEFAULT_ARCHITECTURE ${CMAKE_CUDA_ARCHITECTURES})
    set_property(GLOBAL PROPERTY _VTKMLIKE_ARCHITECTURES ${chosen})
  endif()
endfunction()

# Gives `target` the architectures that replace nvcc's default, if that is what it has.
function(_vtkmlike_target_architectures target)
  get_property(default GLOBAL PROPERTY _VTKMLIKE_DEFAULT_ARCHITECTURE)
  get_property(chosen GLOBAL PROPERTY _VTKMLIKE_ARCHITECTURES)
  get_target_property(own ${target} CUDA_ARCHITECTURES)
  if(chosen AND "${own}" STREQUAL "${default}")
    set_property(TARGET ${target} PROPERTY CUDA_ARCHITECTURES ${chosen})
  endif()
endfunction()

# Makes the CUDA sources of whatever links to `target` C++20. CMake knows that standard only from 3.25.2.
function(_vtkmlike_require_cuda_20 target)
  if("cuda_std_20" IN_LIST CMAKE_CUDA_COMPILE_FEATURES)
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_COMPILE_FEATURES "$<BUILD_INTERFACE:cuda_std_20>")
  else()
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_COMPILE_OPTIONS
      "$<BUILD_INTERFACE:$<$<COMPILE_LANGUAGE:CUDA>:-std=c++20>>")
  endif()
endfunction()
