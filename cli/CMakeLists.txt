find_package(CLI11 CONFIG REQUIRED)

add_executable(mazecheck
  arguments.cpp console.cpp main.cpp mutants.cpp puzzles.cpp solve.cpp verify.cpp)
mazecheck_common_settings(mazecheck)
target_link_libraries(mazecheck PRIVATE mazecheck::judge CLI11::CLI11)
target_compile_definitions(mazecheck PRIVATE MAZECHECK_VERSION="${PROJECT_VERSION}")
# CLI11 takes long to optimize, and the work is all done in the libraries.
target_compile_options(mazecheck PRIVATE -O1)

mazecheck_benchmarks(stream SOURCES bench/stream_bench.cpp LIBRARIES mazecheck::judge)
mazecheck_tests(released SOURCES test/released/headers_test.cpp
  LIBRARIES mazecheck::props mazecheck::laws mazecheck::reference mazecheck::solver)
if(MAZECHECK_TESTS)
  add_dependencies(stream_bench mazecheck)
  target_compile_definitions(stream_bench PRIVATE MAZECHECK_PROGRAM="$<TARGET_FILE:mazecheck>")
  foreach(suite Solve Verify Commands HeavyCommands)
    mazecheck_python_tests(cli test/test_cli.py ${suite})
  endforeach()
  mazecheck_python_tests(cli test/released/test_released.py Released)
endif()
