mazecheck_find(CLI11 CLI11::CLI11)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
mazecheck_program(mazecheck SOURCES ${sources} LIBRARIES mazecheck_commands CLI11::CLI11)
target_compile_definitions(mazecheck PRIVATE MAZECHECK_VERSION="${PROJECT_VERSION}")

mazecheck_python_tests(cli test/test_stored.py NEEDS mazecheck properties properties_of_a_wrong_solver)
mazecheck_python_tests(cli test/test_cli.py NEEDS mazecheck misbehave)
mazecheck_python_tests(cli test/test_programs.py NEEDS mazecheck misbehave)
mazecheck_python_tests(cli test/test_submissions.py NEEDS mazecheck)
mazecheck_python_tests(cli test/test_confinement.py NEEDS mazecheck misbehave)
if(PROJECT_IS_TOP_LEVEL AND NOT MAZECHECK_TESTS)
  mazecheck_command_test(cli cli.VerifiesItsSolver COMMAND mazecheck verify --seed 1 --cases 2000)
endif()
