find_package(CLI11 CONFIG REQUIRED)

add_executable(mazecheck console.cpp main.cpp mutants.cpp puzzles.cpp solve.cpp verify.cpp)
mazecheck_common_settings(mazecheck)
target_link_libraries(mazecheck PRIVATE mazecheck::judge CLI11::CLI11)
target_compile_definitions(mazecheck PRIVATE MAZECHECK_VERSION="${PROJECT_VERSION}")
# CLI11 takes long to optimize, and reading arguments takes no time either way.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O1)

if(MAZECHECK_TESTS)
  mazecheck_python_tests(cli test/test_cli.py)
endif()
