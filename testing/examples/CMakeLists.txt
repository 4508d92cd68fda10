# example_test(<name> <device> <pattern> <example> <argument>...) passes if the output matches.
function(example_test name device pattern example)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${name}.${device})
  file(MAKE_DIRECTORY ${folder})
  _vtkmlike_device_test(example.${name} ${device} ${example} --vtkmlike-device ${device} ${ARGN})
  set_tests_properties(${last_test} PROPERTIES PASS_REGULAR_EXPRESSION "${pattern}" WORKING_DIRECTORY ${folder})
endfunction()

# A ramp of slope 3 smooths to 1, 3, 6, 8 above its start, and those have the slopes 1, 2.5, 2.5, 1.
set(ramp ${CMAKE_CURRENT_BINARY_DIR}/ramp.raw)
file(WRITE ${ramp} "adgjadgj")
foreach(device IN LISTS VTKMLIKE_DEVICES)
  example_test(ramp ${device} "device +${device}\n.*mean +1.75\nmaximum +2.5\n" volume_edges ${ramp} 4 1 2 UInt8)
  if(VTKMLIKE_SHARED_DIR)
    example_test(head ${device} "mean +6.2070[678]\nmaximum +71.277[123]\n"
      volume_edges ${VTKMLIKE_SHARED_DIR}/data/HeadMRVolume.raw 48 62 42 uint8)
  endif()
endforeach()
example_test(generated Serial "picture +volume_edges.png" volume_edges)
example_test(wrong_length Serial "has 8 bytes, but 4 x 1 x 2 values of int16 take 16" volume_edges ${ramp} 4 1 2 int16)
example_test(wrong_type Serial "is not one of" volume_edges ${ramp} 4 1 2 byte)
example_test(wrong_extent Serial "\"2x\" is not" volume_edges ${ramp} 4 1 2x uint8)
example_test(missing_file Serial "absent.raw: No such file" volume_edges absent.raw 4 1 2 uint8)
