#include "props/puzzles/forcing.hpp"

#include "props/puzzles/oracle.hpp"
#include "props/puzzles/planting.hpp"
#include "props/puzzles/snakes.hpp"

namespace mazecheck {
namespace {

// Some plates can have no route but one of 12, and the rounds would never end.
constexpr int most_replies = 100;

/// Just one of the open cells.
Puzzle one_of(const Puzzle& cells, Random& random) {
  return cells == Puzzle{} ? cells : cube_of(set_of(random_cell(set_of(cells), random)));
}

}  // namespace

Forcing::Forcing(const Puzzle& planted, const Stacking& stacking)
    : random_(hash_of(planted)),
      puzzle_(planted),
      bound_(reference_distance(stacked(planted, stacking))),
      is_planted_straight_(bound_ == shortest_possible),
      open_(planted),
      kept_(unstacked(cube_of(shortest_route(stacked(planted, stacking))), stacking)) {}

bool Forcing::go_on_from(const Solution& solution) {
  if (replies_++ == 0) {
    fill();
  } else {
    follow(stacked(route_only(solution), scramble_), solution.answer);
  }
  puzzle_ = unstacked(open_, scramble_);
  return round_ < rounds && replies_ < most_replies;
}

void Forcing::fill() {
  const Puzzle route = kept_;
  // Thin plates are often alike by chance, so in some cases they need not stay so.
  const int kind = random_.below(4);
  if (kind < 2) open_ = with_alike_plates(open_, random_);
  if (kind < 3) likeness_ = Likeness(open_, 2 * turn_count);
  keep(route, bound_);
  if (random_.percent(50)) spared_plate_ = random_.below(side);

  Puzzle filling;
  const int most_open = random_.between(0, 100);
  for (Plate& plate : filling.plates) plate = random_plate(random_, random_.between(0, most_open));
  open_ = overlaid(open_, likeness_.with_copies(filling));

  // Plates that differ in one cell may pass for alike. The centre is the easiest to overlook, since
  // no turn moves it.
  Cell odd_one = Cell::at(random_.below(cube_cells));
  if (random_.percent(60)) odd_one.row = odd_one.column = side / 2;
  const bool flips = random_.percent(70) && !route.is_open(odd_one);
  if (flips) open_.set_open(odd_one, !open_.is_open(odd_one));
}

void Forcing::follow(const Puzzle& route, int answer) {
  const Puzzle strays = without(route, kept_);
  if (bound_ != no_route && strays != Puzzle{}) return block_one_of(strays);
  // The kept cells can often be stacked into a route of 12, which leaves the search nothing to do.
  if (answer == shortest_possible && !is_planted_straight_) {
    bound_ = no_route;
    return block_one_of(route);
  }
  // This route is forced. Or none was kept, and this is the first that the solver has found.
  keep(route, answer);
  if (answer != no_route) ++round_;
  open_ =
      overlaid(open_, likeness_.with_copies(one_of(without(cube_of(all_cells), open_), random_)));
  scramble_ = random_stacking(random_);
  // A solver may compare plates without turning them, and turns would hide their likeness.
  if (random_.percent(50)) {
    for (Placement& placement : scramble_) placement.turns = 0;
  }
}

void Forcing::block_one_of(const Puzzle& cells) {
  Puzzle elsewhere = cells;
  if (spared_plate_) elsewhere.plates[*spared_plate_] = 0;
  const Puzzle cell = one_of(elsewhere == Puzzle{} ? cells : elsewhere, random_);
  open_ = without(open_, likeness_.with_copies(cell));
}

void Forcing::keep(const Puzzle& route, int moves) {
  kept_ = likeness_.with_copies(route);
  bound_ = moves;
}

}  // namespace mazecheck
