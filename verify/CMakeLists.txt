mazecheck_find(nlohmann_json nlohmann_json::nlohmann_json)
set(MAZECHECK_BUILD_ONLY_LIBRARIES nlohmann_json::nlohmann_json)  # It is headers alone.

mazecheck_library(props HOT families mutants COLD explain report run USES mazecheck::core)
if(NOT MAZECHECK_CLI)
  return()
endif()

# What only the mazecheck program needs.
mazecheck_embed(verify/export/icpc/accepted.cpp verify/export/icpc/statement.tex verify/export/icpc/validate.cpp)
mazecheck_library(commands COLD programs score export USES mazecheck::props Boost::headers)
add_subdirectory(cli)
if(NOT MAZECHECK_TESTS)
  return()
endif()

# Built by ./dev corpus.
mazecheck_program(find_corpus SOURCES corpus/exposure.cpp corpus/main.cpp LIBRARIES mazecheck::commands)
set_target_properties(find_corpus PROPERTIES EXCLUDE_FROM_ALL ON)

file(GLOB tests CONFIGURE_DEPENDS test/*_test.cpp)
mazecheck_tests(verify SOURCES ${tests} corpus/exposure.cpp LIBRARIES mazecheck::commands)
mazecheck_count_solver_calls(verify_tests)
mazecheck_program(misbehave SOURCES test/misbehave.cpp LIBRARIES mazecheck::solver)
add_dependencies(verify_tests misbehave)
target_compile_definitions(verify_tests PRIVATE MAZECHECK_BIN="$<TARGET_FILE_DIR:misbehave>")

mazecheck_benchmarks(solver SOURCES bench/baseline.cpp bench/solver_bench.cpp LIBRARIES mazecheck::props)
mazecheck_benchmarks(properties SOURCES bench/properties_bench.cpp LIBRARIES mazecheck::props)
mazecheck_benchmarks(harness SOURCES bench/harness_bench.cpp LIBRARIES mazecheck::commands)
