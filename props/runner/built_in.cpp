#include "props/runner/property_tests.hpp"

// It is weak, so that a test can link a wrong solver in its place.
[[gnu::weak]] mazecheck::Suspect mazecheck::solver_under_test() { return built_in_solver(); }
