# What the build and its scripts make of other machines, which stand-ins for nvcc and other tools play.
foreach(suite
  packages
  toolkits
  verdicts)
  add_test(NAME configure.${suite} COMMAND python3 -B -m unittest ${suite} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(configure.${suite} PROPERTIES
    LABELS compile ENVIRONMENT "CMAKE=${CMAKE_COMMAND};CXX=${CMAKE_CXX_COMPILER}")
endforeach()
