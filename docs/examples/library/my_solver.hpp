#pragma once

#include <mazecheck/solver/puzzle.hpp>

int my_solver(const mazecheck::Puzzle& puzzle);
