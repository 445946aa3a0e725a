# ./dev bench and ./dev check build these. ./dev faults needs only the core's own programs.
add_library(benchmark_sets OBJECT bench/sets.cpp)
mazecheck_common_settings(benchmark_sets)
target_link_libraries(benchmark_sets PUBLIC mazecheck_props)
target_compile_definitions(benchmark_sets PRIVATE MAZECHECK_ROOT="${PROJECT_SOURCE_DIR}")
mazecheck_cold(benchmark_sets)

mazecheck_find(benchmark benchmark::benchmark_main)
mazecheck_program(benchmarks HOT SOURCES bench/solver_bench.cpp
                  LIBRARIES benchmark_sets benchmark::benchmark_main)
set_target_properties(benchmarks PROPERTIES EXCLUDE_FROM_ALL ON)

mazecheck_program(side_by_side SOURCES check/explore.cpp check/main.cpp LIBRARIES benchmark_sets)
set_source_files_properties(check/explore.cpp PROPERTIES
  COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
mazecheck_program(properties_of_a_build SOURCES check/solver_under_test.cpp LIBRARIES properties_main)
mazecheck_python_tests(tools test/test_check.py NEEDS side_by_side properties_of_a_build solver_tests)
mazecheck_python_tests(tools test/test_faults.py)
