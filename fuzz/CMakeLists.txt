# What every fuzz target that takes puzzles links.
mazecheck_library(fuzz_driver COLD driver.cpp feedback.cpp mutator.cpp USES mazecheck_props)

# What mazecheck_add_fuzzer links into a user's fuzz target.
if(NOT MAZECHECK_FUZZ_ONLY)
  mazecheck_library(fuzzer COLD own_solver.cpp own_solver_flags.cpp USES mazecheck_fuzz_driver)
  mazecheck_publish(mazecheck_fuzzer fuzzer)
  include(${PROJECT_SOURCE_DIR}/cmake/fuzzer.cmake)
  if(NOT MAZECHECK_TESTS)
    return()
  endif()
  mazecheck_library(replay COLD replay.cpp USES mazecheck_props)
endif()

mazecheck_library(fuzz COLD input.cpp solver_checks.cpp USES mazecheck_fuzz_driver)

# Each file in targets/ is a fuzz target, with its corpus in corpus/fuzz/NAME.
file(GLOB sources CONFIGURE_DEPENDS targets/*.cpp)
add_custom_target(fuzz_targets)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  mazecheck_program(fuzz_${name} SOURCES ${source} LIBRARIES mazecheck_fuzz)
  mazecheck_guide_fuzzer_by(fuzz_${name})
  add_dependencies(fuzz_targets fuzz_${name})
  if(MAZECHECK_FUZZ_ENGINE)
    target_link_libraries(fuzz_${name} PRIVATE ${MAZECHECK_FUZZ_ENGINE})
    set(just_replay -runs=0)
  else()
    target_link_libraries(fuzz_${name} PRIVATE mazecheck_replay)
  endif()

  if(NOT name STREQUAL "canary")
    file(GLOB regressions LIST_DIRECTORIES true CONFIGURE_DEPENDS
         ${PROJECT_SOURCE_DIR}/corpus/regressions/${name} ${CMAKE_CURRENT_SOURCE_DIR}/test/stored/${name})
    mazecheck_command_test(fuzz Replay.${name} NEEDS fuzz_${name}
      COMMAND fuzz_${name} ${just_replay} corpus/fuzz/${name} ${regressions})
  endif()
endforeach()

if(MAZECHECK_FUZZ_ENGINE AND MAZECHECK_TESTS)
  mazecheck_python_tests(fuzz test/test_campaign.py Campaign NEEDS fuzz_targets)
  mazecheck_add_fuzzer(own_solver_fuzzer test/own_solver.cpp)
  mazecheck_python_tests(fuzz test/test_own_solver.py NEEDS own_solver_fuzzer)
elseif(NOT MAZECHECK_FUZZ_ENGINE)
  mazecheck_python_tests(fuzz test/test_campaign.py ReplayWithoutLibFuzzer NEEDS fuzz_canary)
endif()
mazecheck_tests(fuzz SOURCES test/mutator_test.cpp LIBRARIES mazecheck_fuzz)
