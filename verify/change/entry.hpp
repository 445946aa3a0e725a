// ./dev check compiles several builds of the search, each as a library of its own, so that they can
// be loaded side by side. This is the way into one.
#pragma once

#include <mazecheck/solver/solve.hpp>

namespace mazecheck {

struct Build {
  /// It uses none of the solver's types, so it also serves for an old build with other headers.
  int (*answer)(const std::uint32_t* plates);
  Solution (*solve)(const Puzzle&, std::size_t simd_target);
  int (*distance)(const Cube&, Cell entrance);
};

}  // namespace mazecheck

extern "C" [[gnu::visibility("default")]] const mazecheck::Build mazecheck_build;
