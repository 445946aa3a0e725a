# These two folders link no prebuilt C++ library, so that fuzz targets can use them with libc++.
mazecheck_embed(corpus/cubes.txt corpus/mutants.txt corpus/puzzles.txt)
mazecheck_folder(puzzles USES mazecheck::solver mazecheck::reference)
mazecheck_folder(checks USES puzzles)
mazecheck_library(laws FOLDERS puzzles checks)
target_link_libraries(mazecheck_laws PUBLIC mazecheck::solver mazecheck::reference)
if(MAZECHECK_FUZZ_ENGINE)
  return()
endif()

find_package(rapidcheck CONFIG REQUIRED)
mazecheck_folder(generators USES puzzles checks rapidcheck)
if(NOT MAZECHECK_TESTS)
  return()
endif()

# The properties are compiled once, and linked with the solver or with wrong ones.
mazecheck_folder(runner USES puzzles checks generators GTest::gtest)
target_compile_options(mazecheck_folder_runner PRIVATE -O1)
target_sources(mazecheck_folder_runner PRIVATE properties.cpp)
set(properties_need mazecheck_folder_runner mazecheck::props GTest::gtest_main)
mazecheck_program(properties SOURCES simd_targets.cpp LIBRARIES ${properties_need})
mazecheck_program(properties_of_a_wrong_solver SOURCES test/wrong_solvers.cpp LIBRARIES ${properties_need})

# Nothing in the environment can weaken this run.
add_test(NAME HeavyProperties COMMAND env -i RC_PARAMS=seed=1 $<TARGET_FILE:properties>)
set_tests_properties(HeavyProperties PROPERTIES LABELS props PROCESSORS 2)
mazecheck_python_tests(props test/test_properties.py HeavyRunner WrittenFaults)

mazecheck_tests(props
  SOURCES test/corpus_test.cpp test/edits_test.cpp test/planted_test.cpp test/shrink_test.cpp
  LIBRARIES mazecheck::props)
target_compile_options(props_tests PRIVATE -Og)  # One of them turns all 2^25 plates.
# planted_test.cpp counts the calls of the solver's two functions, which have these symbols.
target_link_options(props_tests PRIVATE
  LINKER:--wrap=_ZN9mazecheck5solveERKNS_6PuzzleE
  LINKER:--wrap=_ZN9mazecheck13cube_distanceERKNS_6PuzzleENS_4CellE)
mazecheck_benchmarks(solver SOURCES bench/baseline.cpp bench/solver_bench.cpp LIBRARIES mazecheck::props)
mazecheck_benchmarks(properties SOURCES bench/properties_bench.cpp LIBRARIES mazecheck::props)
