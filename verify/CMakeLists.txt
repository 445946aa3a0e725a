find_package(Threads REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)

file(GLOB sources ../props/generators/*.cpp base/*.cpp mutants/*.cpp report/*.cpp run/*.cpp
     strength/score*.cpp)
mazecheck_library(props ${sources})
target_compile_options(mazecheck_props PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
target_link_libraries(mazecheck_props
  PUBLIC mazecheck::laws
  PRIVATE Threads::Threads fmt::fmt rapidcheck)

file(GLOB sources program/*.cpp strength/*_test_cases.cpp)
mazecheck_library(judge ${sources})
target_link_libraries(mazecheck_judge PUBLIC mazecheck::props fmt::fmt)

file(GLOB sources test/*_test.cpp)
mazecheck_tests(verify SOURCES ${sources} LIBRARIES mazecheck::judge)
mazecheck_benchmarks(harness SOURCES bench/harness_bench.cpp LIBRARIES mazecheck::judge)

if(MAZECHECK_TESTS)
  add_executable(misbehave test/misbehave.cpp)
  mazecheck_common_settings(misbehave)
  target_link_libraries(misbehave PRIVATE mazecheck::solver)
  add_dependencies(verify_tests misbehave)
  target_compile_definitions(verify_tests PRIVATE MAZECHECK_BIN="$<TARGET_FILE_DIR:misbehave>")
endif()
