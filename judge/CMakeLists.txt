find_package(fmt CONFIG REQUIRED)

mazecheck_library(judge
  build.cpp children.cpp java.cpp pick_test_cases.cpp process.cpp program.cpp spawn.cpp
  write_test_cases.cpp)
target_link_libraries(mazecheck_judge PUBLIC mazecheck::props fmt::fmt)

mazecheck_tests(judge SOURCES test/program_test.cpp test/source_test.cpp test/test_data_test.cpp
                LIBRARIES mazecheck::judge)
mazecheck_benchmarks(harness SOURCES bench/harness_bench.cpp LIBRARIES mazecheck::judge)

if(MAZECHECK_TESTS)
  add_executable(misbehave test/misbehave.cpp)
  mazecheck_common_settings(misbehave)
  target_link_libraries(misbehave PRIVATE mazecheck::solver)
  add_dependencies(judge_tests misbehave)
  target_compile_definitions(judge_tests PRIVATE MAZECHECK_BIN="$<TARGET_FILE_DIR:misbehave>")
endif()
