# Options for the parts that are built when what they need is found.

# Adds the option VTKMLIKE_ENABLE_<name>, whose default is `found`. Turning it on when `found` is false is an error, which
# ends with `advice`.
function(_vtkmlike_option name help found advice)
  option(VTKMLIKE_ENABLE_${name} "${help}" ${found})
  if(VTKMLIKE_ENABLE_${name} AND NOT found)
    message(FATAL_ERROR "VTKMLIKE_ENABLE_${name} is ON, but ${advice}")
  endif()
endfunction()

# The same for a part that needs a package. The further arguments go to find_package, unless the option is off.
macro(_vtkmlike_package_option name help advice package)
  set(_vtkmlike_found OFF)
  if(VTKMLIKE_ENABLE_${name} OR NOT DEFINED VTKMLIKE_ENABLE_${name})
    find_package(${package} ${ARGN} QUIET)
    if(${package}_FOUND)
      set(_vtkmlike_found ON)
    endif()
  endif()
  _vtkmlike_option(${name} "${help}" ${_vtkmlike_found} "${advice}")
endmacro()
