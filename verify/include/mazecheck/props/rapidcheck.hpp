// Write your own RapidCheck properties about puzzles:
//
//     MAZECHECK_PROPERTY(MySolver, IgnoresTurns, (Puzzle puzzle, Turns turns)) {
//       RC_ASSERT(my_solver(turned(puzzle, turns)) == my_solver(puzzle));
//     }
//
// RC_GTEST_PROP takes the same arguments, but runs only 100 cases and saves nothing.
#pragma once

#include <mazecheck/props/property_test.hpp>
#include <mazecheck/props/suspect.hpp>

// A RapidCheck that is built as a subproject only has this header with RC_ENABLE_GTEST.
#if __has_include(<rapidcheck/gtest.h>)
#include <rapidcheck/gtest.h>
#endif

namespace mazecheck {

/// Generates and shrinks the puzzles of one family in `mazecheck verify --list`. With no name, it
/// uses the mix that tests the built-in solver. Throws std::invalid_argument for an unknown name.
rc::Gen<Puzzle> puzzles(std::string_view family = "");

}  // namespace mazecheck
