# With Clang and -fsanitize=fuzzer-no-link, which is how scripts/fuzz builds, these become programs.
function(_vtkmlike_fuzzer name source library)
  add_library(${name}_target OBJECT ${source})
  target_link_libraries(${name}_target PUBLIC vtkmlike::${library})
  _vtkmlike_warnings(${name}_target)
  if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
    add_executable(${name})
    target_link_libraries(${name} PRIVATE ${name}_target)
    # Where the kernel spreads addresses widely, it may otherwise load the program where ASan has its heap.
    target_link_options(${name} PRIVATE -fsanitize=fuzzer -no-pie)
  endif()
endfunction()

_vtkmlike_fuzzer(io_fuzz Files.cpp io)
_vtkmlike_fuzzer(calculator_fuzz Calculator.cpp filter)

if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  # There the tests only make the seeds, and would take minutes to compile with the instrumentation.
  target_compile_options(test_main PUBLIC -O0 -fno-sanitize=all)
endif()
