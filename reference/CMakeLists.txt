mazecheck_library(reference route.cpp search.cpp)
mazecheck_publish(mazecheck_reference reference)
# Boost.Graph is headers only, so users of the built library do not need it.
target_include_directories(mazecheck_reference SYSTEM PRIVATE ${Boost_INCLUDE_DIRS})
# Boost 1.74 otherwise uses std::unary_function, which libc++ has dropped.
target_compile_definitions(mazecheck_reference PRIVATE BOOST_NO_CXX98_FUNCTION_BASE=)
# Unoptimized, it would take minutes to confirm a failure under the debugger.
target_compile_options(mazecheck_reference PRIVATE $<$<CONFIG:Debug>:-O2>)

mazecheck_tests(reference SOURCES test/reference_test.cpp LIBRARIES mazecheck::reference)
