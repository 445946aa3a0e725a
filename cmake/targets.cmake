# How the folders declare their libraries, tests and benchmarks.

include(GNUInstallDirs)

if(MAZECHECK_TESTS)
  enable_testing()
  include(GoogleTest)
  find_package(GTest CONFIG REQUIRED)
  find_package(benchmark CONFIG REQUIRED)
endif()

# Public headers lie in FOLDER/include. All others are included by their path from the root.
function(mazecheck_common_settings target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  if(PROJECT_IS_TOP_LEVEL)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic)
  endif()
  # g++ 12 sees overlapping copies in ordinary std::string code.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
endfunction()

function(mazecheck_library name)
  add_library(mazecheck_${name} STATIC ${ARGN})
  add_library(mazecheck::${name} ALIAS mazecheck_${name})
  mazecheck_common_settings(mazecheck_${name})
  set_target_properties(mazecheck_${name} PROPERTIES EXPORT_NAME ${name}
                                                     POSITION_INDEPENDENT_CODE ON)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/include)
    target_include_directories(mazecheck_${name} PUBLIC
      $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  endif()
endfunction()

# Suites named Heavy… only run optimized, and those named Deep… only in ./dev test --deep.
function(mazecheck_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  if(MAZECHECK_TESTS)
    add_executable(${name}_tests ${arg_SOURCES})
    mazecheck_common_settings(${name}_tests)
    target_link_libraries(${name}_tests PRIVATE ${arg_LIBRARIES} GTest::gtest_main)
    target_compile_definitions(${name}_tests PRIVATE MAZECHECK_ROOT="${PROJECT_SOURCE_DIR}")
    target_compile_options(${name}_tests PRIVATE -O1)  # Halves their build time.
    gtest_discover_tests(${name}_tests NO_PRETTY_VALUES DISCOVERY_TIMEOUT 60
                         PROPERTIES LABELS ${name})
  endif()
endfunction()

function(mazecheck_benchmarks name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  if(MAZECHECK_TESTS)
    add_executable(${name}_bench ${arg_SOURCES})
    mazecheck_common_settings(${name}_bench)
    target_link_libraries(${name}_bench PRIVATE ${arg_LIBRARIES} benchmark::benchmark_main)
    target_compile_definitions(${name}_bench PRIVATE MAZECHECK_ROOT="${PROJECT_SOURCE_DIR}")
  endif()
endfunction()

# Tests of whole programs, which find them through MAZECHECK_BIN.
function(mazecheck_python_tests name script suite)
  add_test(NAME ${name}.${suite} COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${suite})
  set_tests_properties(${name}.${suite} PROPERTIES
    LABELS ${name} ENVIRONMENT MAZECHECK_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endfunction()
