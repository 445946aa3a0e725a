# A project that uses mazecheck: an installed one, or with -DMAZECHECK_URL=… one from a git repository.
cmake_minimum_required(VERSION 3.25)
project(example LANGUAGES CXX)
enable_testing()

option(SOLVER_ONLY "Use the solver alone, without RapidCheck or Boost" OFF)

if(MAZECHECK_URL)
  include(FetchContent)
  set(MAZECHECK_SOLVER_ONLY ${SOLVER_ONLY})
  FetchContent_Declare(mazecheck GIT_REPOSITORY ${MAZECHECK_URL} GIT_TAG main)
  FetchContent_MakeAvailable(mazecheck)
else()
  find_package(mazecheck REQUIRED)
endif()

add_executable(answer answer.cpp)
target_link_libraries(answer PRIVATE mazecheck::solver)
add_test(NAME answer COMMAND answer)
set_tests_properties(answer PROPERTIES PASS_REGULAR_EXPRESSION "^12 moves")

if(NOT SOLVER_ONLY)
  find_package(GTest REQUIRED)
  add_executable(my_solver_test my_solver_test.cpp my_solver.cpp)
  target_link_libraries(my_solver_test PRIVATE mazecheck::props GTest::gtest_main)
  add_test(NAME my_solver_test COMMAND my_solver_test)
  set_tests_properties(my_solver_test PROPERTIES ENVIRONMENT RC_PARAMS=max_success=2000)

  if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
    mazecheck_add_fuzzer(my_solver_fuzzer my_solver_fuzzer.cpp my_solver.cpp)
    add_test(NAME my_solver_fuzzer COMMAND my_solver_fuzzer -max_total_time=10)
  endif()
endif()
