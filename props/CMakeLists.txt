mazecheck_embed(corpus/cubes.txt corpus/haystacks.txt corpus/mutants.txt corpus/puzzles.txt)

# The properties, and all that it takes to check one.
mazecheck_library(props properties.cpp HOT puzzles generators checks COLD ../base isolation failures runner
  USES mazecheck::solver mazecheck::reference rapidcheck ${MAZECHECK_FMT} Threads::Threads ${CMAKE_DL_LIBS})

# Users link one name for this folder and for verify/, which adds its library here if it is built.
add_library(mazecheck_for_users INTERFACE)
target_link_libraries(mazecheck_for_users INTERFACE mazecheck_props)
mazecheck_publish(mazecheck_for_users props)
if(NOT MAZECHECK_TESTS)
  return()
endif()

mazecheck_find(CLI11 CLI11::CLI11)
add_library(properties_main OBJECT program/main.cpp)
mazecheck_common_settings(properties_main)
target_link_libraries(properties_main PUBLIC mazecheck_props GTest::gtest PRIVATE CLI11::CLI11)
mazecheck_cold(properties_main)
target_compile_definitions(properties_main PRIVATE MAZECHECK_ROOT="${PROJECT_SOURCE_DIR}")
mazecheck_program(properties HOT LIBRARIES properties_main)
mazecheck_program(properties_of_a_wrong_solver SOURCES test/wrong_solvers.cpp LIBRARIES properties_main)
if(MAZECHECK_FUZZ_ENGINE)  # Only Heavy tests use these.
  set_target_properties(properties_main properties properties_of_a_wrong_solver PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

# Nothing in the environment can weaken this run.
mazecheck_command_test(props HeavyProperties NEEDS properties
  COMMAND env -i RC_PARAMS=seed=1 $<TARGET_FILE:properties> --jobs 2)
set_tests_properties(HeavyProperties PROPERTIES PROCESSORS 2)
mazecheck_python_tests(props test/test_properties.py NEEDS properties properties_of_a_wrong_solver)
mazecheck_program(own_properties SOURCES test/own_properties.cpp LIBRARIES mazecheck_props GTest::gtest_main)
target_compile_options(own_properties PRIVATE -fsanitize=signed-integer-overflow -fno-sanitize-recover=all)
target_link_options(own_properties PRIVATE -fsanitize=undefined)
mazecheck_python_tests(props test/test_own_properties.py NEEDS own_properties)

if(MAZECHECK_SEARCH_SANITIZER STREQUAL "thread")
  mazecheck_program(properties_under_tsan HOT LIBRARIES sanitized_search properties_main)
  mazecheck_command_test(props Search.HasNoDataRace NEEDS properties_under_tsan
    COMMAND .ci/until_started.sh env -i RC_PARAMS=seed=1 TSAN_OPTIONS=halt_on_error=1
            $<TARGET_FILE:properties_under_tsan> --saved skip --gtest_filter=ThreadIndependence.*)
endif()

file(GLOB tests CONFIGURE_DEPENDS test/*_test.cpp)
mazecheck_tests(props SOURCES ${tests} LIBRARIES mazecheck_props)
mazecheck_count_solver_calls(props_tests)
