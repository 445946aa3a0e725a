mazecheck_find(nlohmann_json nlohmann_json::nlohmann_json)
set(MAZECHECK_BUILD_ONLY_LIBRARIES nlohmann_json::nlohmann_json)  # It is headers alone.

mazecheck_library(props HOT families mutants COLD explain report run USES mazecheck::core)
if(NOT MAZECHECK_CLI)
  return()
endif()

# What only the mazecheck program needs.
mazecheck_embed(verify/export/icpc/accepted.cpp verify/export/icpc/statement.tex verify/export/icpc/validate.cpp)
find_library(SECCOMP_LIBRARY seccomp REQUIRED)
find_path(SECCOMP_HEADERS seccomp.h REQUIRED)
add_library(seccomp::seccomp UNKNOWN IMPORTED)
set_target_properties(seccomp::seccomp PROPERTIES IMPORTED_LOCATION ${SECCOMP_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${SECCOMP_HEADERS})
mazecheck_library(commands COLD programs score export USES mazecheck::props Boost::headers seccomp::seccomp)
add_subdirectory(cli)
if(NOT MAZECHECK_TESTS)
  return()
endif()

# These three are built by ./dev bench, ./dev check and ./dev corpus.
file(GLOB sources CONFIGURE_DEPENDS bench/*.cpp)
mazecheck_program(benchmarks HOT SOURCES ${sources} LIBRARIES mazecheck::commands benchmark::benchmark_main)
add_dependencies(benchmarks mazecheck)
target_compile_definitions(benchmarks PRIVATE MAZECHECK_PROGRAM="$<TARGET_FILE:mazecheck>")
mazecheck_program(side_by_side SOURCES change/builds.cpp change/main.cpp change/walk.cpp bench/sets.cpp
                  families/needles.cpp LIBRARIES mazecheck::core)
mazecheck_program(find_corpus HOT SOURCES corpus/exposure.cpp corpus/main.cpp LIBRARIES mazecheck::commands)
set_target_properties(benchmarks side_by_side find_corpus PROPERTIES EXCLUDE_FROM_ALL ON)
if(NOT MAZECHECK_FUZZ_ENGINE)
  mazecheck_python_tests(change change/test/test_check.py NEEDS side_by_side)
endif()

file(GLOB tests CONFIGURE_DEPENDS test/*_test.cpp)
mazecheck_tests(verify SOURCES ${tests} corpus/exposure.cpp LIBRARIES mazecheck::commands)
mazecheck_count_solver_calls(verify_tests)
mazecheck_program(misbehave SOURCES test/misbehave.cpp LIBRARIES mazecheck::solver)
add_dependencies(verify_tests misbehave)
target_compile_definitions(verify_tests PRIVATE MAZECHECK_BIN="$<TARGET_FILE_DIR:misbehave>")

mazecheck_tests(added_property SOURCES test/added_property.cpp ../fuzz/targets/laws.cpp
                LIBRARIES mazecheck::props mazecheck::fuzz)

mazecheck_program(users_tests SOURCES test/users_tests.cpp LIBRARIES mazecheck::props GTest::gtest_main)
if(MAZECHECK_FUZZ_ENGINE)
  set_target_properties(users_tests PROPERTIES EXCLUDE_FROM_ALL ON)
  mazecheck_python_tests(surroundings test/test_surroundings.py FuzzDriver NEEDS own_solver_fuzzer)
else()
  mazecheck_python_tests(surroundings test/test_surroundings.py HeavyDrivers
                         NEEDS mazecheck misbehave properties properties_of_a_wrong_solver users_tests)
endif()
