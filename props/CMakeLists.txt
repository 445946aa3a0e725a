# The laws and edits link no prebuilt C++ library, so that fuzz targets can use them with libc++.
mazecheck_library(laws
  laws/edits.cpp laws/oracle.cpp laws/properties.cpp laws/snakes.cpp
  laws/suspect.cpp laws/trial.cpp)
target_link_libraries(mazecheck_laws PUBLIC mazecheck::solver mazecheck::reference)
if(MAZECHECK_FUZZ_ENGINE)
  return()
endif()

find_package(Threads REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)

set(corpus_file ${PROJECT_SOURCE_DIR}/corpus/puzzles.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${corpus_file})
file(READ ${corpus_file} corpus_text)
file(CONFIGURE OUTPUT corpus_text.inc CONTENT "R\"corpus(@corpus_text@)corpus\"\n" @ONLY)

mazecheck_library(props
  cases/corpus.cpp cases/families.cpp cases/generate.cpp cases/hunt.cpp cases/near_misses.cpp
  cases/planting.cpp cases/simplify.cpp cases/sketch.cpp
  mutants/mistakes.cpp mutants/mutants.cpp mutants/recipe.cpp
  report/drawing.cpp report/escape.cpp report/json.cpp report/junit.cpp report/score_table.cpp
  report/svg.cpp report/text.cpp
  run/diagnosis.cpp run/files.cpp run/investigation.cpp run/plan.cpp run/run.cpp run/score.cpp
  run/store.cpp)
target_include_directories(mazecheck_props PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
# g++ cannot see that rc::Maybe only reads what it has written.
set_source_files_properties(cases/generate.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
target_link_libraries(mazecheck_props
  PUBLIC mazecheck::laws
  PRIVATE Threads::Threads fmt::fmt rapidcheck)
target_include_directories(mazecheck_props SYSTEM PRIVATE
  $<TARGET_PROPERTY:nlohmann_json::nlohmann_json,INTERFACE_INCLUDE_DIRECTORIES>)

mazecheck_tests(props
  SOURCES test/corpus_test.cpp test/deep_test.cpp test/families_test.cpp test/hunt_test.cpp
          test/laws_test.cpp test/mutants_test.cpp test/report_test.cpp test/run_test.cpp
          test/shrink_test.cpp
  LIBRARIES mazecheck::props)
mazecheck_benchmarks(solver SOURCES bench/baseline.cpp bench/solver_bench.cpp
                     LIBRARIES mazecheck::props)
