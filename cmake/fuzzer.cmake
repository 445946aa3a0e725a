# mazecheck_add_fuzzer(NAME SOURCE…) builds a libFuzzer program from sources of which one has
# MAZECHECK_FUZZ_TARGET. List the solver's sources too: coverage comes from these alone.
function(mazecheck_add_fuzzer name)
  if(NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    message(FATAL_ERROR "libFuzzer needs clang: configure with -DCMAKE_CXX_COMPILER=clang++")
  endif()
  set(flags -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  add_executable(${name} ${ARGN})
  target_compile_options(${name} PRIVATE ${flags} -O2 -g)
  target_link_options(${name} PRIVATE ${flags})
  target_link_libraries(${name} PRIVATE mazecheck::fuzzer)
endfunction()
