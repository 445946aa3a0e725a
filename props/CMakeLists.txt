set(corpus_file ${PROJECT_SOURCE_DIR}/corpus/puzzles.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${corpus_file})
file(READ ${corpus_file} corpus_text)
file(CONFIGURE OUTPUT corpus_text.inc CONTENT "R\"corpus(@corpus_text@)corpus\"\n" @ONLY)

file(GLOB sources puzzles/*.cpp checks/*.cpp)
mazecheck_library(laws ${sources})
target_include_directories(mazecheck_laws PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(mazecheck_laws PUBLIC mazecheck::solver mazecheck::reference)
if(MAZECHECK_FUZZ_ENGINE)
  return()
endif()

mazecheck_tests(props SOURCES test/hunt_test.cpp LIBRARIES mazecheck::props)
mazecheck_benchmarks(solver SOURCES bench/baseline.cpp bench/solver_bench.cpp
                     LIBRARIES mazecheck::props)
