// The generators for the solver's own properties. Each draws a cube as it lies, most often with a
// planted route, and none calls the solver: it has no say in its own test data.
//
// They use no `*gen`, which is not thread-safe, so several threads may draw from them at once.
#pragma once

#include <rapidcheck/Gen.h>

#include <mazecheck/solver/puzzle.hpp>

#include "props/puzzles/random.hpp"

namespace mazecheck::planted {

/// For a construction that takes many random steps. RapidCheck's size is ignored, since a puzzle
/// has only one size and scaled draws would skew it.
rc::Gen<Cube> drawn(Cube (*draw)(Random&));

/// The cubes' layers in a random order and random turns.
rc::Gen<Puzzle> scrambled(rc::Gen<Cube> cubes);

// families.cpp says what each of these is for.
rc::Gen<Cube> moves();
rc::Gen<Cube> detours();
rc::Gen<Cube> alike();
rc::Gen<Cube> rivals();
rc::Gen<Cube> roomy();
rc::Gen<Cube> extremes();
rc::Gen<Cube> broken();
rc::Gen<Cube> uniform();
rc::Gen<Cube> uneven();

/// Those with few open cells, on which the reference can afford to try every stacking.
rc::Gen<Cube> sparse();

/// All of them, weighted by what they catch for what they cost.
rc::Gen<Cube> any();

}  // namespace mazecheck::planted
