mazecheck_embed(corpus/cubes.txt corpus/haystacks.txt corpus/mutants.txt corpus/puzzles.txt)
mazecheck_folder(puzzles USES mazecheck::solver mazecheck::reference)
mazecheck_folder(checks USES puzzles Threads::Threads)

# The properties, and what it takes to check one. `laws` is its released name.
mazecheck_library(laws properties.cpp FOLDERS puzzles checks)
target_link_libraries(mazecheck_laws PUBLIC mazecheck::solver mazecheck::reference Threads::Threads)
if(MAZECHECK_FUZZ_ONLY)
  # Fuzz targets link no prebuilt C++ library, so that they can be built with libc++.
  target_compile_definitions(mazecheck_folder_checks PRIVATE MAZECHECK_WITHOUT_RAPIDCHECK)
  target_compile_definitions(mazecheck_laws PUBLIC MAZECHECK_WITHOUT_RAPIDCHECK)
  return()
endif()

target_link_libraries(mazecheck_folder_checks PUBLIC rapidcheck)
target_link_libraries(mazecheck_laws PUBLIC rapidcheck)
mazecheck_folder(../base USES mazecheck::solver Boost::headers fmt::fmt NOT_HOT)
mazecheck_folder(generators USES puzzles checks)
mazecheck_folder(failures USES base puzzles checks generators NOT_HOT)
if(NOT MAZECHECK_TESTS)
  return()
endif()

# Here the properties are compiled once more, with GoogleTest's assertions at hand.
mazecheck_folder(runner USES base checks generators failures GTest::gtest)
target_sources(mazecheck_folder_runner PRIVATE properties.cpp)
target_compile_options(mazecheck_folder_runner PRIVATE -include gtest/gtest.h $<$<CONFIG:Release>:-O1>)
target_compile_definitions(mazecheck_folder_runner PRIVATE MAZECHECK_ROOT="${PROJECT_SOURCE_DIR}")
set(runner base puzzles checks generators failures runner)
list(TRANSFORM runner PREPEND mazecheck_folder_)
mazecheck_program(properties LIBRARIES ${runner})
mazecheck_program(properties_of_a_wrong_solver SOURCES test/wrong_solvers.cpp LIBRARIES ${runner})

# Nothing in the environment can weaken this run.
find_program(PYTHON python3 REQUIRED)
mazecheck_command_test(props HeavyProperties NEEDS properties
  COMMAND env -i RC_PARAMS=seed=1 ${PYTHON} props/runner/parallel.py $<TARGET_FILE:properties>)
set_tests_properties(HeavyProperties PROPERTIES PROCESSORS 2)
mazecheck_python_tests(props test/test_properties.py HeavyRunner WrittenFaults
  NEEDS mazecheck properties properties_of_a_wrong_solver)

if(MAZECHECK_SEARCH_SANITIZER STREQUAL "thread")
  mazecheck_program(properties_under_tsan LIBRARIES sanitized_search ${runner})
  mazecheck_command_test(props Search.HasNoDataRace NEEDS properties_under_tsan
    COMMAND env -i RC_PARAMS=seed=1 TSAN_OPTIONS=halt_on_error=1
            $<TARGET_FILE:properties_under_tsan> --saved skip --gtest_filter=ThreadIndependence.*)
endif()

mazecheck_tests(props
  SOURCES test/corpus_test.cpp test/edits_test.cpp test/files_test.cpp test/planted_test.cpp test/shrink_test.cpp
  LIBRARIES mazecheck::props)
target_compile_options(props_tests PRIVATE -Og)  # One of them turns all 2^25 plates.
# planted_test.cpp counts the calls of the solver's two functions, which have these symbols.
target_link_options(props_tests PRIVATE
  LINKER:--wrap=_ZN9mazecheck5solveERKNS_6PuzzleE
  LINKER:--wrap=_ZN9mazecheck13cube_distanceERKNS_6PuzzleENS_4CellE)
mazecheck_benchmarks(solver SOURCES bench/baseline.cpp bench/solver_bench.cpp LIBRARIES mazecheck::props)
mazecheck_benchmarks(properties SOURCES bench/properties_bench.cpp LIBRARIES mazecheck::props)
