#include <mazecheck/fuzz/target.hpp>

#include "my_solver.hpp"

MAZECHECK_FUZZ_TARGET(my_solver);
