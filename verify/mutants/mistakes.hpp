// A mistake is an edit to the recipe. Here are the lists of them, and the edits that several share.
#pragma once

#include <string>

#include "verify/mutants/recipe.hpp"

namespace mazecheck {

struct Mistake {
  std::string name;
  /// Completes "it …".
  std::string description;
  std::function<void(Recipe&)> edit;
};

std::vector<Mistake> named_mistakes();
/// These look like mistakes, but change no answer.
std::vector<Mistake> harmless_habits();
/// Each move lost, each cell never visited, and each entry of a turn table mistyped.
std::vector<Mistake> swept_mistakes();
/// Searches of one cube that are not breadth-first.
std::vector<Mistake> other_searches();
/// Slips across cubes: shared state, shortcuts, hashes, samples and budgets.
std::vector<Mistake> loop_mistakes();

/// Takes away each move for which `is_missing(from, step)`.
void forbid_moves(Recipe& recipe, const std::function<bool(Cell from, Cell step)>& is_missing);

/// Sends each move to `landing(cell)` instead of the cell that it aims at.
void redirect_moves(Recipe& recipe, const std::function<Cell(Cell)>& landing);

void add_moves(Recipe& recipe, const std::vector<Cell>& steps);

/// Turns a plate by applying `turn` to it again and again.
void turn_by(Recipe& recipe, const std::function<Plate(Plate)>& turn);

void flip_plates(Recipe& recipe);
void reuse_plates(Recipe& recipe);

/// Takes two plates for copies of the earlier one where `are_equal` holds.
void merge_plates(Recipe& recipe, const std::function<bool(Plate, Plate)>& are_equal);

/// Tries just the orders that permuting the plates' keys gives, starting from the keys as given or
/// sorted. Plates with equal keys never trade places.
void permute_keys(Recipe& recipe, const std::function<int(Plate)>& key, bool sort_first);

void try_four_diagonals(Recipe& recipe);

/// Takes `limit` for "not found yet".
void set_infinity(Recipe& recipe, int limit);

}  // namespace mazecheck
