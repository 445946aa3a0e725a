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

# A release build has two levels. What runs for every case is hot, and gets the build type's own.
# The rest is cold, and takes half as long to compile at this one. The gate's g++ build tests both as
# users get them.
set(MAZECHECK_COLD_LEVEL -Og CACHE STRING "How far to optimize the code that is not hot")

if(MAZECHECK_TESTS)
  include(GoogleTest)
  mazecheck_find(GTest GTest::gtest)
  mazecheck_find(GTest GTest::gtest_main)
  add_custom_target(core)  # All that the core's tests need.
  file(WRITE ${PROJECT_BINARY_DIR}/test_sources.txt "")  # For ./dev test -R.
endif()

# Public headers lie in FOLDER/include. All others are included by their path from the root.
function(mazecheck_common_settings target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(${target} PRIVATE -fPIC)  # Programs too, which share precompiled headers.
  if(PROJECT_IS_TOP_LEVEL)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wno-overlength-strings)
  endif()
  # g++ sees overlapping copies in ordinary std::string code, and unset values in rc::Maybe.
  target_compile_options(${target} PRIVATE
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-maybe-uninitialized>)
  # clang finds a deprecated call inside libstdc++ 12's own std::stable_sort.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
endfunction()

function(mazecheck_cold target)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:${MAZECHECK_COLD_LEVEL}>)
  if(TARGET library_headers AND NOT target STREQUAL "library_headers")
    target_precompile_headers(${target} REUSE_FROM library_headers)
    target_compile_definitions(${target} PRIVATE $<TARGET_PROPERTY:library_headers,COMPILE_DEFINITIONS>)
    target_compile_options(${target} PRIVATE $<TARGET_PROPERTY:GTest::gtest,INTERFACE_COMPILE_OPTIONS>)
  endif()
endfunction()

# Most of a cold file's time would go on reading these again.
function(mazecheck_precompile_library_headers)
  file(CONFIGURE OUTPUT library_headers.cpp CONTENT "")
  add_library(library_headers OBJECT ${PROJECT_BINARY_DIR}/library_headers.cpp)
  mazecheck_common_settings(library_headers)
  mazecheck_cold(library_headers)
  target_link_libraries(library_headers PRIVATE rapidcheck fmt::fmt GTest::gtest)
  target_precompile_headers(library_headers PRIVATE <any> <filesystem> <fstream> <future> <random>
                            <span> <fmt/format.h> <gtest/gtest.h> <rapidcheck.h>)
endfunction()

# A library of hot sources, and of HOT and COLD parts. A part is a source or a whole folder.
function(mazecheck_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HOT;COLD;USES")
  set(library mazecheck_${name})
  add_library(${library} STATIC ${arg_UNPARSED_ARGUMENTS})
  mazecheck_common_settings(${library})
  target_link_libraries(${library} PUBLIC ${arg_USES})
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/include)
    target_include_directories(${library} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  endif()
  foreach(level HOT COLD)
    if(NOT arg_${level})
      continue()
    endif()
    list(TRANSFORM arg_${level} APPEND /*.cpp REGEX "^(\\.\\./)?[^.]*$")
    file(GLOB sources CONFIGURE_DEPENDS ${arg_${level}})
    string(TOLOWER ${library}_${level} part)
    add_library(${part} OBJECT ${sources})
    mazecheck_common_settings(${part})
    target_include_directories(${part} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/include ${PROJECT_BINARY_DIR}/embedded)
    target_link_libraries(${part} PRIVATE ${arg_USES} Boost::headers ${MAZECHECK_BUILD_ONLY_LIBRARIES})
    if(level STREQUAL "COLD")
      mazecheck_cold(${part})
    endif()
    target_sources(${library} PRIVATE $<TARGET_OBJECTS:${part}>)
  endforeach()
endfunction()

# Gives a library the name mazecheck::NAME, by which users link it.
function(mazecheck_publish library name)
  add_library(mazecheck::${name} ALIAS ${library})
  set_target_properties(${library} PROPERTIES EXPORT_NAME ${name})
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

# Its own sources are cold unless it is HOT, since the work is done in the libraries.
function(mazecheck_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "HOT" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  mazecheck_common_settings(${name})
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES})
  if(MAZECHECK_TESTS)
    target_compile_definitions(${name} PRIVATE MAZECHECK_ROOT="${PROJECT_SOURCE_DIR}")
  endif()
  if(NOT arg_HOT)
    mazecheck_cold(${name})
  endif()
endfunction()

function(mazecheck_test_needs)
  if(MAZECHECK_TESTS AND ARGN AND NOT MAZECHECK_IS_ABOVE_THE_CORE)
    add_dependencies(core ${ARGN})
  endif()
endfunction()

# Suites named Heavy… only run optimized, and those named Deep… only in ./dev test --deep.
function(mazecheck_tests name)
  if(MAZECHECK_TESTS)
    mazecheck_program(${name}_tests ${ARGN} GTest::gtest_main)
    gtest_discover_tests(${name}_tests NO_PRETTY_VALUES DISCOVERY_TIMEOUT 60
                         PROPERTIES LABELS ${name})
    mazecheck_test_needs(${name}_tests)
    get_target_property(sources ${name}_tests SOURCES)
    foreach(source IN LISTS sources)
      cmake_path(ABSOLUTE_PATH source)
      file(APPEND ${PROJECT_BINARY_DIR}/test_sources.txt "${name}_tests ${source}\n")
    endforeach()
  endif()
endfunction()

# A test that is a command. Its labels tell ./dev test -R which targets it NEEDS.
function(mazecheck_command_test group name)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "NEEDS;COMMAND")
  mazecheck_test_needs(${arg_NEEDS})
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
      mazecheck_command_test("${group};python" ${group}.${test} NEEDS ${arg_NEEDS}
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
    target_compile_options(${target} PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table,indirect-calls)
  endif()
endfunction()
