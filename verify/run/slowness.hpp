// Speed and correctness are separate questions. This is what a run knows about the first.
#pragma once

#include "verify/run/confirm.hpp"
#include "verify/run/tally.hpp"

namespace mazecheck {

/// A run goes on with cheaper puzzles after a time-out, but each further one costs the whole limit.
inline constexpr int max_time_outs = 3;

/// Whether the case, run alone, ended in time but so slowly that a busy machine explains the rest.
bool is_due_to_a_busy_machine(const Confirmed& time_out, int jobs);

/// Whether the other cases were so quick that shrinking this one is worth its time-outs.
bool looks_like_a_hang(const Fault& time_out, const Tally& tally);

/// Holds for the puzzles that cost a naive search clearly less than this one.
std::function<bool(const Puzzle&)> cheaper_than(const Puzzle& puzzle);

/// Such as "a dense puzzle with no route (100 open cells)".
std::string kind_of_puzzle(const Puzzle& puzzle);

/// How the other cases went, and on what the suspect is slow.
std::string describe_slowness(const Puzzle& puzzle, const Tally& tally, bool compared_answers);

void note_if_too_slow_for_the_judge(Report& report);

}  // namespace mazecheck
