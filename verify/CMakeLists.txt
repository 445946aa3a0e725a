mazecheck_find(nlohmann_json nlohmann_json::nlohmann_json)
set(MAZECHECK_BUILD_ONLY_LIBRARIES nlohmann_json::nlohmann_json)  # It is headers alone.

mazecheck_library(verify HOT families mutants COLD explain report run USES mazecheck_props)
target_link_libraries(mazecheck_for_users INTERFACE mazecheck_verify)
if(NOT MAZECHECK_CLI)
  return()
endif()

# What only the mazecheck program needs.
mazecheck_embed(verify/export/icpc/accepted.cpp verify/export/icpc/statement.tex verify/export/icpc/validate.cpp)
find_library(SECCOMP_LIBRARY seccomp REQUIRED)
find_path(SECCOMP_HEADERS seccomp.h REQUIRED)
add_library(seccomp::seccomp UNKNOWN IMPORTED)
set_target_properties(seccomp::seccomp PROPERTIES IMPORTED_LOCATION ${SECCOMP_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${SECCOMP_HEADERS})
mazecheck_library(commands COLD programs score export USES mazecheck_verify Boost::headers seccomp::seccomp)
add_subdirectory(cli)
if(NOT MAZECHECK_TESTS)
  return()
endif()

# ./dev corpus builds this.
mazecheck_program(find_corpus HOT SOURCES corpus/exposure.cpp corpus/main.cpp LIBRARIES mazecheck_commands)
set_target_properties(find_corpus PROPERTIES EXCLUDE_FROM_ALL ON)

file(GLOB tests CONFIGURE_DEPENDS test/*_test.cpp)
if(MAZECHECK_FUZZ_ENGINE)  # These hold only Heavy and Deep tests.
  list(FILTER tests EXCLUDE REGEX "/(deep|explain|hunt)_test.cpp$")
endif()
mazecheck_tests(verify SOURCES ${tests} corpus/exposure.cpp LIBRARIES mazecheck_commands)
mazecheck_count_solver_calls(verify_tests)
mazecheck_program(misbehave SOURCES test/misbehave.cpp LIBRARIES mazecheck::solver)
add_dependencies(verify_tests misbehave)
target_compile_definitions(verify_tests PRIVATE MAZECHECK_BIN="$<TARGET_FILE_DIR:misbehave>")

mazecheck_tests(added_property SOURCES test/added_property.cpp ../fuzz/targets/laws.cpp
                LIBRARIES mazecheck_verify mazecheck_fuzz)

mazecheck_program(users_tests SOURCES test/users_tests.cpp LIBRARIES mazecheck::props GTest::gtest_main)
if(MAZECHECK_FUZZ_ENGINE)
  set_target_properties(users_tests PROPERTIES EXCLUDE_FROM_ALL ON)
  mazecheck_python_tests(surroundings test/test_surroundings.py FuzzDriver NEEDS own_solver_fuzzer)
else()
  mazecheck_python_tests(surroundings test/test_surroundings.py HeavyDrivers
                         NEEDS mazecheck properties properties_of_a_wrong_solver users_tests)
endif()
