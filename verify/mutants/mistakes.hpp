// A mistake is an edit to the recipe. Here is the list of them, and the edits that others reuse.
#pragma once

#include <string>

#include "verify/mutants/recipe.hpp"

namespace mazecheck {

struct Mistake {
  enum class Kind : std::uint8_t {
    /// `verify --list` shows it, and the corpus must expose it.
    listed,
    /// It is listed too, but only looks like a mistake: it changes no answer.
    harmless,
    /// It concerns which stackings are searched, or what one search leaves for the next.
    across_cubes,
    /// It replaces the search of one cube.
    other_search,
    /// One of hundreds that differ only in a place: a move, a cell or an entry of a table.
    at_one_place,
  };

  std::string name;
  /// Completes "it …".
  std::string description;
  std::function<void(Recipe&)> edit;
  Kind kind = Kind::listed;
};

/// In their names, a cell is its layer, row and column, counted from 0.
std::vector<Mistake> mistakes();

/// Four right ways to organise the search. They meet the best route 2, 8, 2 and 1 times.
std::vector<Mistake> organisations();

/// Takes away each move for which `is_missing(from, step)`.
void forbid_moves(Recipe& recipe, const std::function<bool(Cell from, Cell step)>& is_missing);

/// Sends each move to `landing(cell)` instead of the cell that it aims at.
void redirect_moves(Recipe& recipe, const std::function<Cell(Cell)>& landing);

void add_moves(Recipe& recipe, const std::vector<Cell>& steps);
void flip_plates(Recipe& recipe);
void reuse_plates(Recipe& recipe);
void try_four_diagonals(Recipe& recipe);

}  // namespace mazecheck
