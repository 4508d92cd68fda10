# Makes CPack's archive of BUILD, and unpacks it as PREFIX.
cmake_minimum_required(VERSION 3.25)

set(scratch ${PREFIX}.archive)
file(REMOVE_RECURSE ${PREFIX} ${scratch})
execute_process(COMMAND ${CPACK} -B ${scratch} WORKING_DIRECTORY ${BUILD} COMMAND_ERROR_IS_FATAL ANY)
file(GLOB archive ${scratch}/*.tar.gz)
file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${scratch}/unpacked)
file(GLOB top ${scratch}/unpacked/*)
file(RENAME ${top} ${PREFIX})
file(REMOVE_RECURSE ${scratch})
