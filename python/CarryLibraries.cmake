# Run as the wheel's files are installed, with `module` set. A wheel cannot hold links, so each library takes the name
# that it is loaded by. The system's libraries join them, but for those that every Linux has.
cmake_policy(VERSION 3.25)
set(folder "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/vtkmlike/lib")

file(GLOB ours "${folder}/libvtkmlike_*")
foreach(link IN LISTS ours)
  if(IS_SYMLINK "${link}")
    file(READ_SYMLINK "${link}" target)
    file(RENAME "${folder}/${target}" "${link}")
  endif()
endforeach()

file(GET_RUNTIME_DEPENDENCIES MODULES "${module}" RESOLVED_DEPENDENCIES_VAR needed
  PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|gcc_s|stdc[+][+]|z)[.]so")
foreach(library IN LISTS needed)
  cmake_path(GET library FILENAME name)
  if(NOT name MATCHES "^libvtkmlike_")
    file(COPY_FILE "${library}" "${folder}/${name}")
  endif()
endforeach()
