# What mazecheck_add_fuzzer links into a user's fuzz target.
if(NOT MAZECHECK_FUZZ_ONLY)
  mazecheck_library(fuzzer feedback.cpp mutator.cpp own_solver.cpp own_solver_flags.cpp)
  target_link_libraries(mazecheck_fuzzer PUBLIC mazecheck::props)
  include(${PROJECT_SOURCE_DIR}/cmake/fuzzer.cmake)
  if(NOT MAZECHECK_TESTS)
    return()
  endif()
  mazecheck_library(replay replay.cpp)
endif()

mazecheck_library(fuzz feedback.cpp input.cpp mutator.cpp solver_checks.cpp)
target_link_libraries(mazecheck_fuzz PUBLIC mazecheck::laws)

# Each file in targets/ is a fuzz target, with its corpus in corpus/fuzz/NAME.
file(GLOB sources CONFIGURE_DEPENDS targets/*.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  mazecheck_program(fuzz_${name} SOURCES ${source} LIBRARIES mazecheck::fuzz)
  if(MAZECHECK_FUZZ_ENGINE)
    target_link_libraries(fuzz_${name} PRIVATE ${MAZECHECK_FUZZ_ENGINE})
    continue()
  endif()

  target_link_libraries(fuzz_${name} PRIVATE mazecheck::replay)
  if(NOT name STREQUAL "canary")
    file(GLOB regressions LIST_DIRECTORIES true CONFIGURE_DEPENDS
         ${PROJECT_SOURCE_DIR}/corpus/regressions/${name})
    add_test(NAME Replay.${name}
             COMMAND fuzz_${name} ${PROJECT_SOURCE_DIR}/corpus/fuzz/${name} ${regressions})
    set_tests_properties(Replay.${name} PROPERTIES LABELS fuzz)
  endif()
endforeach()

mazecheck_tests(fuzz SOURCES test/mutator_test.cpp LIBRARIES mazecheck::fuzz)
