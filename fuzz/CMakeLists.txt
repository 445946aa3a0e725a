# Each file in targets/ is a fuzz target, with its corpus in corpus/fuzz/NAME.

mazecheck_library(fuzz mutator.cpp puzzles.cpp)
target_link_libraries(mazecheck_fuzz PUBLIC mazecheck::laws)
if(NOT MAZECHECK_FUZZ_ENGINE)
  mazecheck_library(replay replay.cpp)
endif()

file(GLOB sources CONFIGURE_DEPENDS targets/*.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(fuzz_${name} ${source})
  mazecheck_common_settings(fuzz_${name})
  target_link_libraries(fuzz_${name} PRIVATE mazecheck::fuzz)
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
