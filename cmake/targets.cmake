# How each top folder declares its subfolders, libraries, tests and benchmarks.

include(GNUInstallDirs)

# A parent project's own copy of a library is used where there is one. The target then has either
# of the library's two usual names, such as hwy::hwy or hwy.
macro(mazecheck_find package target)
  string(REGEX REPLACE ".*::" "" mazecheck_plain_name ${target})
  if(NOT TARGET ${target} AND TARGET ${mazecheck_plain_name})
    add_library(${target} INTERFACE IMPORTED)
    target_link_libraries(${target} INTERFACE ${mazecheck_plain_name})
  elseif(NOT TARGET ${target})
    find_package(${package} CONFIG REQUIRED)
  endif()
endmacro()

# The gate builds everything twice, so its builds hardly optimize what is not hot. For g++, -Og
# takes no longer to compile than -O0.
set(MAZECHECK_COLD_FLAG -O1)
if(MAZECHECK_TESTS)
  set(MAZECHECK_COLD_FLAG $<IF:$<CXX_COMPILER_ID:GNU>,-Og,-O0>)
  include(GoogleTest)
  mazecheck_find(GTest GTest::gtest)
  mazecheck_find(GTest GTest::gtest_main)
  mazecheck_find(benchmark benchmark::benchmark_main)
  add_custom_target(unit_tests)
  add_custom_target(benchmarks)
  file(WRITE ${PROJECT_BINARY_DIR}/test_sources.txt "")  # For ./dev test -R.
endif()

# Public headers lie in FOLDER/include. All others are included by their path from the root.
function(mazecheck_common_settings target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  if(PROJECT_IS_TOP_LEVEL)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wno-overlength-strings)
  endif()
  # g++ sees overlapping copies in ordinary std::string code, and unset values in rc::Maybe.
  target_compile_options(${target} PRIVATE
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-maybe-uninitialized>)
  # clang finds a deprecated call inside libstdc++ 12's own std::stable_sort.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
endfunction()

# A library of sources, and of folders with one job each. A folder is compiled as one unit. Those
# that are COLD are optimized less, which halves their build time.
function(mazecheck_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HOT;COLD;USES")
  set(library mazecheck_${name})
  add_library(${library} STATIC ${arg_UNPARSED_ARGUMENTS})
  add_library(mazecheck::${name} ALIAS ${library})
  mazecheck_common_settings(${library})
  set_target_properties(${library} PROPERTIES EXPORT_NAME ${name})
  target_link_libraries(${library} PUBLIC ${arg_USES})
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/include)
    target_include_directories(${library} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  endif()
  foreach(folder IN LISTS arg_HOT arg_COLD)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    cmake_path(GET folder FILENAME part)
    set(part ${library}_${part})
    add_library(${part} OBJECT ${sources})
    mazecheck_common_settings(${part})
    target_include_directories(${part} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/include ${PROJECT_BINARY_DIR}/embedded)
    target_link_libraries(${part} PRIVATE ${arg_USES} Boost::headers ${MAZECHECK_BUILD_ONLY_LIBRARIES})
    if(folder IN_LIST arg_COLD)
      target_compile_options(${part} PRIVATE $<$<CONFIG:Release>:${MAZECHECK_COLD_FLAG}>)
    endif()
    target_sources(${library} PRIVATE $<TARGET_OBJECTS:${part}>)
  endforeach()
endfunction()

# After this, #include "STEM.inc" in a folder gives the text of each file as a string literal.
function(mazecheck_embed)
  foreach(file IN LISTS ARGN)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${file})
    file(READ ${PROJECT_SOURCE_DIR}/${file} text)
    cmake_path(GET file STEM stem)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded/${stem}.inc
         CONTENT "R\"embedded(@text@)embedded\"\n" @ONLY)
  endforeach()
endfunction()

function(mazecheck_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  mazecheck_common_settings(${name})
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES})
endfunction()

# Suites named Heavy… only run optimized, and those named Deep… only in ./dev test --deep.
function(mazecheck_tests name)
  if(MAZECHECK_TESTS)
    mazecheck_program(${name}_tests ${ARGN} GTest::gtest_main)
    target_compile_definitions(${name}_tests PRIVATE MAZECHECK_ROOT="${PROJECT_SOURCE_DIR}")
    target_compile_options(${name}_tests PRIVATE -O0)  # The work is all done in the libraries.
    gtest_discover_tests(${name}_tests NO_PRETTY_VALUES DISCOVERY_TIMEOUT 60
                         PROPERTIES LABELS ${name})
    add_dependencies(unit_tests ${name}_tests)
    get_target_property(sources ${name}_tests SOURCES)
    foreach(source IN LISTS sources)
      cmake_path(ABSOLUTE_PATH source)
      file(APPEND ${PROJECT_BINARY_DIR}/test_sources.txt "${name}_tests ${source}\n")
    endforeach()
  endif()
endfunction()

# They are built by ./dev bench, through the target `benchmarks`.
function(mazecheck_benchmarks name)
  if(MAZECHECK_TESTS)
    mazecheck_program(${name}_bench ${ARGN} benchmark::benchmark_main)
    target_compile_definitions(${name}_bench PRIVATE MAZECHECK_ROOT="${PROJECT_SOURCE_DIR}")
    set_target_properties(${name}_bench PROPERTIES EXCLUDE_FROM_ALL ON)
    add_dependencies(benchmarks ${name}_bench)
  endif()
endfunction()

# A test that is a command. Its labels tell ./dev test -R which targets it NEEDS.
function(mazecheck_command_test group name)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "NEEDS;COMMAND")
  list(TRANSFORM arg_NEEDS PREPEND needs:)
  add_test(NAME ${name} COMMAND ${arg_COMMAND} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES
    LABELS "${group};${arg_NEEDS}" ENVIRONMENT MAZECHECK_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endfunction()

# Tests of whole programs, which find them through MAZECHECK_BIN. Each method of the suites that are
# named, or else of all the script's suites, is one test.
function(mazecheck_python_tests group script)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "NEEDS")
  if(NOT MAZECHECK_TESTS)
    return()
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${script})
  file(STRINGS ${script} lines REGEX "^class |^    def test_" ENCODING UTF-8)
  foreach(line IN LISTS lines)
    if(line MATCHES "^class ([A-Za-z]+)")
      set(suite ${CMAKE_MATCH_1})
    elseif(line MATCHES "def (test_[a-z0-9_]+)" AND (NOT arg_UNPARSED_ARGUMENTS OR suite IN_LIST arg_UNPARSED_ARGUMENTS))
      set(test ${suite}.${CMAKE_MATCH_1})
      mazecheck_command_test(${group} ${group}.${test} NEEDS ${arg_NEEDS}
                             COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${test})
    endif()
  endforeach()
endfunction()

# For a test that includes props/test/solver_calls.hpp. These are the solver's two functions.
function(mazecheck_count_solver_calls target)
  target_link_options(${target} PRIVATE
    LINKER:--wrap=_ZN9mazecheck5solveERKNS_6PuzzleE
    LINKER:--wrap=_ZN9mazecheck13cube_distanceERKNS_6PuzzleENS_4CellE)
endfunction()

# libFuzzer is guided by the coverage of the solver and of its own targets, and not of the harness.
# A fuzzing service brings flags of its own.
function(mazecheck_guide_fuzzer_by target)
  if(MAZECHECK_FUZZ_ENGINE STREQUAL "-fsanitize=fuzzer" AND NOT CMAKE_CXX_FLAGS MATCHES "fuzzer")
    target_compile_options(${target} PRIVATE
      -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp,stack-depth)
  endif()
endfunction()
