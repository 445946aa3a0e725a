#include <gtest/gtest.h>

#include <atomic>
#include <mazecheck/solver/text.hpp>
#include <set>
#include <thread>

#include "base/files.hpp"
#include "base/stopwatch.hpp"
#include "verify/families/needles.hpp"
#include "verify/run/plan.hpp"
#include "verify/run/verify.hpp"
#include "verify/test/helpers.hpp"

namespace mazecheck {
namespace {

namespace fs = std::filesystem;

/// Sparse puzzles only, so that the reference is quick under sanitizers too.
RunOptions on_needles(int cases = 500) {
  RunOptions options = test_options();
  options.family = "needle";
  options.cases = cases;
  return options;
}

int wrong_above_16(const Puzzle& puzzle) { return std::min(solve(puzzle).answer, 16); }

TEST(Run, CountsExactlyTheRunsOfTheSuspect) {
  for (const int cases : {1, 2, 3, 4, 30}) {
    int runs = 0;
    const Report report =
        verify(suspect_from([&](const Puzzle& puzzle) { return ++runs, solve(puzzle).answer; }),
               on_needles(cases));
    EXPECT_EQ(report.verdict, Verdict::pass);
    EXPECT_EQ(report.cases, cases);
    EXPECT_EQ(runs, cases);
  }
}

/// Right, and out of time after so many cases.
Report cut_short_after(int cases, std::set<Puzzle>& seen) {
  RunOptions options = test_options();
  options.seconds = 1;
  // The clock stands still until then, so that a busy machine changes nothing.
  Stopwatch::pause_all();
  const auto answer = [&](const Puzzle& puzzle) {
    if (--cases == 0) {
      Stopwatch::resume_all();
      std::this_thread::sleep_for(std::chrono::seconds(1));
    }
    seen.insert(puzzle);
    return solve(puzzle).answer;
  };
  return verify(suspect_from(answer), options);
}

TEST(HeavyRun, NeedsTheCorpusEveryPropertyFreshPuzzlesAndDenseOnesToPass) {
  // Agreement has the required puzzles and ten fresh ones, and each other property one turn.
  int needed = static_cast<int>(required_puzzles().size()) + 10 - 1;
  int served = 0;
  for (const Property* property : properties()) {
    if (lacking_ability(callee_for(suspect_from(solver_answer)), *property)) continue;
    needed += property->answers;
    ++served;
  }
  std::set<Puzzle> seen;
  const Report too_short = cut_short_after(needed - 1, seen);
  EXPECT_EQ(too_short.verdict, Verdict::inconclusive);
  EXPECT_NE(
      too_short.notes.at(0).find("needs " + std::to_string(needed) + "; raise --time to about"),
      std::string::npos)
      << too_short.notes.at(0);

  seen.clear();
  const Report report = cut_short_after(needed, seen);
  EXPECT_EQ(report.verdict, Verdict::pass);
  EXPECT_EQ(report.cases, needed);
  EXPECT_EQ(std::ssize(report.properties), served);
  EXPECT_TRUE(seen.contains(corpus_puzzle("dense-unsolvable")) &&
              seen.contains(corpus_puzzle("dense-all-open")));
  for (const CorpusEntry& entry : required_puzzles()) {
    EXPECT_TRUE(seen.contains(entry.puzzle));
  }
  for (const CorpusEntry& entry : corpus()) seen.erase(entry.puzzle);
  EXPECT_GE(seen.size(), 10U);
}

TEST(HeavyRun, SaysHowMuchAPassIsWorth) {
  RunOptions options = test_options();
  EXPECT_EQ(verify(suspect_from(solver_answer), options).mistakes_exposed, 1);
  options.cases = 3;
  const Report brief = verify(suspect_from(solver_answer), options);
  EXPECT_EQ(brief.verdict, Verdict::pass);
  EXPECT_NEAR(brief.mistakes_exposed.value(), 0.3, 0.15);
  options.property = "rotation-invariance";
  const Report alone = verify(suspect_from([](const Puzzle&) { return 12; }), options);
  EXPECT_EQ(alone.verdict, Verdict::pass);
  EXPECT_TRUE(alone.notes.back().starts_with("No answer was checked"));
}

TEST(Run, WarnsIfTheSolverPicksTheCasesOnWhichItPasses) {
  const auto warns = [](const Oracle& oracle) {
    const Report report = run_verification(built_in_solver(), on_needles(1), oracle);
    return to_text(report).find("can hide") != std::string::npos;
  };
  EXPECT_TRUE(warns(reference_oracle()));
  EXPECT_FALSE(warns(solver_oracle()));
}

const Reply timed_out{.verdict = Verdict::timeout, .seconds = 10};

/// Times out on puzzles with more than so many open cells, and elsewhere gives `answer`.
Callee slow_above(int cells, int (*answer)(const Puzzle&)) {
  return posing_as_a_program([=](const Puzzle& puzzle) {
    return puzzle.open_cells() > cells ? timed_out : answered_in(1, answer(puzzle));
  });
}

/// Gives these replies first, and then those of `answer`.
Callee replying(const std::vector<Reply>& first, int (*answer)(const Puzzle&) = solver_answer) {
  return posing_as_a_program(
      [=, runs = std::make_shared<std::atomic<std::size_t>>()](const Puzzle& puzzle) {
        const std::size_t run = (*runs)++;
        return run < first.size() ? first[run] : answered_in(8, answer(puzzle));
      });
}

RunOptions replaying(std::initializer_list<Puzzle> puzzles) {
  RunOptions options = test_options();
  options.replay = cases_of(puzzles);
  return options;
}

TEST(HeavyRun, GoesOnWithCheaperCasesAfterATimeOut) {
  EXPECT_EQ(verify(slow_above(45, wrong_above_16), test_options()).verdict, Verdict::wrong_answer);
  const Report slow = verify(slow_above(110, solver_answer), test_options());
  EXPECT_EQ(slow.verdict, Verdict::timeout);
  EXPECT_GT(slow.cases, 400);
  const std::string& detail = counterexample_of(slow).detail;
  EXPECT_TRUE(detail.starts_with("Its answers were right in all")) << detail;
  EXPECT_TRUE(detail.ends_with("a dense puzzle with a route of 12 moves (113 open cells)."))
      << detail;
}

TEST(HeavyRun, ShrinksNeverDownFromFiftyMovesToTheMinimumOfFifteenCells) {
  int at_minimum = 0;
  for (int seed = 1; seed <= 10; ++seed) {
    Random random(seed);
    const Route snake = grown(solve(corpus_puzzle("answer-52")).route, 50, 5000, random);
    ASSERT_EQ(moves_of(snake), 50);
    RunOptions options = test_options();
    options.replay = cases_of({scrambled(padded(cube_of(snake), 30, random), random)});
    const Report report = verify(suspect_from(mutant_named("never-down")), options);
    at_minimum += counterexample_of(report).puzzle.open_cells() == 15 ? 1 : 0;
  }
  EXPECT_GE(at_minimum, 9);
}

TEST(Run, FindsTheSameFirstFailureWithAnyNumberOfJobs) {
  const Suspect suspect = suspect_from([](const Puzzle& puzzle) {
    std::this_thread::sleep_for(std::chrono::microseconds(hash_of(puzzle) % 3000));
    return hash_of(puzzle) % 16 == 0 ? 0 : solve(puzzle).answer;
  });
  RunOptions options = on_needles();
  options.shrink_runs = 0;
  const Report alone = verify(suspect, options);
  options.jobs = 8;
  const Report together = verify(suspect, options);
  EXPECT_GT(alone.cases, 2);
  EXPECT_EQ(together.cases, alone.cases);
  EXPECT_EQ(counterexample_of(together).puzzle, counterexample_of(alone).puzzle);
}

TEST(Run, IsInconclusiveIfTimeRunsOutEarlyOrNothingCanBeChecked) {
  RunOptions options = on_needles();
  options.seconds = 1e-9;
  const Report report = verify(suspect_from(solver_answer), options);
  EXPECT_EQ(report.verdict, Verdict::inconclusive);
  EXPECT_NE(report.notes.at(0).find("raise --time"), std::string::npos);

  options = on_needles();
  options.property = "legal-route";
  EXPECT_EQ(verify(suspect_from(solver_answer), options).verdict, Verdict::inconclusive);
}

TEST(Run, RefusesOptionsThatWouldPassWithoutRunning) {
  for (const VerifyOptions& options :
       {VerifyOptions{.cases = -1}, {.seconds = 0}, {.jobs = 0}, {.property = "nothing"}}) {
    EXPECT_THROW(verify(suspect_from(solve), options), std::invalid_argument);
  }
  EXPECT_THROW(verify(Suspect{}), std::invalid_argument);
}

TEST(Run, AccusesNobodyAndKeepsNoFileWhenTheReferenceContradictsTheOracle) {
  const TemporaryFolder folder;
  RunOptions options = on_needles();
  options.out = folder.path();
  const Oracle wrong{true, [](const Puzzle& puzzle) {
                       return Solution{.answer = wrong_above_16(puzzle), .route = {}};
                     }};
  const Report report = run_verification(callee_for(suspect_from(solver_answer)), options, wrong);
  EXPECT_TRUE(fs::is_empty(folder.path()));
  EXPECT_EQ(report.verdict, Verdict::harness_error);
  EXPECT_FALSE(report.counterexample);
}

TEST(Run, CallsAFailureThatDoesNotRepeatFlaky) {
  int runs = 0;
  const Report report = verify(
      suspect_from([&](const Puzzle& puzzle) { return ++runs == 3 ? 0 : solve(puzzle).answer; }),
      on_needles());
  EXPECT_EQ(report.verdict, Verdict::flaky);
  EXPECT_EQ(counterexample_of(report).actual, "0");
}

TEST(Run, KeepsTheLastStepOfShrinkingThatFailsEveryTime) {
  int empty_runs = 0;
  const Report report = verify(suspect_from([&](const Puzzle& puzzle) {
                                 return puzzle == Puzzle{} && ++empty_runs > 2 ? no_route : 0;
                               }),
                               on_needles());
  EXPECT_EQ(report.verdict, Verdict::wrong_answer);
  EXPECT_NE(counterexample_of(report).puzzle, Puzzle{});
}

TEST(HeavyRun, DoesNotTradeASteadyBugForOneThatShowsAtRandom) {
  for (int seed = 1; seed <= 10; ++seed) {
    Random random(seed);
    bool is_shrinking = false;
    const auto two_bugs = [&](const Puzzle& puzzle) {
      const bool slips = is_shrinking && random.percent(20);
      return answered(slips ? no_route : mutant_named("never-down").answer(puzzle));
    };
    const TemporaryFolder folder;
    RunOptions options = test_options();
    options.out = folder.path();
    options.on_progress = [&](Step step, std::int64_t) { is_shrinking |= step == Step::shrinking; };
    EXPECT_EQ(verify(posing_as_a_program(two_bugs), options).verdict, Verdict::wrong_answer);
    const Puzzle saved = read_cases(folder.path()).at(0).puzzle;
    EXPECT_NE(mutant_named("never-down").answer(saved), solve(saved).answer) << seed;
  }
}

TEST(Run, ForgivesNoTimeOutWhateverTheNumberOfJobs) {
  for (const int jobs : {1, 14}) {
    RunOptions options = on_needles(4);
    options.jobs = jobs;
    const Report report = verify(replying({timed_out}), options);
    EXPECT_EQ(report.verdict, Verdict::flaky) << jobs;
    EXPECT_NE(to_text(report).find("10.0 s, more than the judge's 2 s"), std::string::npos);
  }
  EXPECT_EQ(verify(replying({{.verdict = Verdict::timeout}}), on_needles(5)).verdict,
            Verdict::flaky);
}

TEST(Run, ReportsAWrongAnswerWhetherATimeOutComesBeforeItOrAfter) {
  const auto zero = [](const Puzzle&) { return 0; };
  for (const std::vector<Reply>& first : {std::vector{timed_out}, {answered(0), timed_out}}) {
    const Report report = verify(replying(first, zero), replaying({Puzzle{}}));
    EXPECT_EQ(report.verdict, Verdict::wrong_answer);
    EXPECT_NE(to_text(report).find("It also timed out"), std::string::npos);
  }
}

TEST(Run, ShrinksAnInfinityPrintedForNoRoute) {
  const auto prints_infinity = [](const Puzzle& puzzle) {
    return rank_of(solve(puzzle).answer) * 8;
  };
  RunOptions options = test_options();
  options.replay = cases_of({corpus_puzzle("near-miss-1")});
  EXPECT_EQ(counterexample_of(verify(suspect_from(prints_infinity), options)).puzzle, Puzzle{});
}

TEST(Run, DoesNotLetSavedFailuresMakeUpAPass) {
  const TemporaryFolder folder;
  for (Plate plate = 0; plate < 5; ++plate) {
    write_file(folder.path() / (std::to_string(plate) + ".in"), to_text(Puzzle{{plate}}));
  }
  RunOptions options = on_needles(3);
  options.out = folder.path();
  const Report report = verify(suspect_from([](const Puzzle&) { return no_route; }), options);
  EXPECT_EQ(report.verdict, Verdict::wrong_answer);
  EXPECT_EQ(report.cases, 6);
}

TEST(Run, KeepsAConfirmedFailureIfTheSuspectLaterVanishes) {
  const Puzzle first = corpus_puzzle("answer-18");
  const Callee suspect = posing_as_a_program([&](const Puzzle& puzzle) {
    if (puzzle != first) throw StartError("gone");
    return answered(no_route);
  });
  RunOptions options = test_options();
  options.replay = cases_of({first});
  const Report report = verify(suspect, options);
  EXPECT_EQ(report.verdict, Verdict::wrong_answer);
  EXPECT_FALSE(report.properties.at(0).passed);
}

TEST(Run, ShrinksWithoutChangingTheKindOfFailure) {
  const Report report = verify(suspect_from([](const Puzzle& puzzle) {
                                 if (puzzle.open_cells() >= 10) throw std::runtime_error("full");
                                 return 0;
                               }),
                               on_needles());
  EXPECT_EQ(report.verdict, Verdict::crash);
  EXPECT_EQ(counterexample_of(report).puzzle.open_cells(), 10);
  EXPECT_EQ(counterexample_of(report).actual, "an exception: full");
}

TEST(Run, ShrinksWithinItsBudgetAndAsksAgainOnlyWhatFails) {
  RunOptions options = on_needles();
  options.shrink_runs = 25;
  bool shrinking = false;
  options.on_progress = [&](Step step, std::int64_t) { shrinking = step == Step::shrinking; };
  options.cases = 1;
  std::vector<Puzzle> asked;
  verify(suspect_from([&](const Puzzle& puzzle) {
           if (shrinking) asked.push_back(puzzle);
           return puzzle.open_cells() >= 5 ? 0 : no_route;
         }),
         options);
  const std::set distinct(asked.begin(), asked.end());
  EXPECT_EQ(distinct.size(), 25U);
  for (const Puzzle& puzzle : distinct) {
    EXPECT_EQ(std::ranges::count(asked, puzzle), puzzle.open_cells() >= 5 ? 2 : 1);
  }
}

TEST(Run, SavesAFailureBeforeShrinkingAndTriesItFirstNextTime) {
  const TemporaryFolder folder;
  RunOptions options = on_needles();
  options.out = folder.path() / "new";
  std::atomic<bool> stop = false;
  options.on_progress = [&](Step step, std::int64_t) {
    if (step == Step::shrinking) stop = !fs::is_empty(options.out);
  };
  options.interrupted = [&] { return stop.load(); };
  const Report first = verify(suspect_from(wrong_above_16), options);
  EXPECT_TRUE(first.interrupted);
  fs::path file = counterexample_of(first).file;
  EXPECT_EQ(read_file(file), to_text(counterexample_of(first).puzzle));
  EXPECT_EQ(read_file(file.replace_extension(".ans")),
            std::to_string(counterexample_of(first).expected) + '\n');

  RunOptions again = on_needles(1);
  again.out = options.out;
  again.family = "uneven";
  EXPECT_EQ(counterexample_of(verify(suspect_from(wrong_above_16), again)).expected, 18);
}

TEST(Run, ReplacesTheFirstFileByTheShrunkOne) {
  const TemporaryFolder folder;
  RunOptions options = on_needles();
  options.out = folder.path();
  const Counterexample found = counterexample_of(verify(suspect_from(wrong_above_16), options));
  EXPECT_LT(found.puzzle.open_cells(), found.open_cells_before_shrinking);
  const std::vector<SavedCase> saved = read_cases(folder.path());
  ASSERT_EQ(saved.size(), 1U);
  EXPECT_EQ(saved[0].puzzle, found.puzzle);
}

TEST(Run, ReportsAFailureThatComesAfterACaseThatNeverEnded) {
  std::atomic<bool> has_failed = false;
  const auto run = [&](const Puzzle& puzzle) {
    if (puzzle != Puzzle{}) return has_failed = true, answered(0);
    while (!has_failed) std::this_thread::yield();
    return Reply{.verdict = Verdict::inconclusive};
  };
  RunOptions options = test_options();
  options.jobs = 2;
  options.replay = cases_of({Puzzle{}, Puzzle{{1}}});
  options.interrupted = [&] { return has_failed.load(); };
  EXPECT_EQ(verify(posing_as_a_program(run), options).verdict, Verdict::wrong_answer);
}

TEST(Run, GivesNoVerdictIfOnlyAnAnswerFileContradictsTheOracle) {
  const Puzzle puzzle = corpus_puzzle("needle-1");
  RunOptions options = replaying({puzzle});
  options.replay[0].answer = solve(puzzle).answer;
  const auto finds_nothing = [](const Puzzle&) { return Solution{}; };
  const Callee wrong_alike = callee_for(suspect_from(finds_nothing));
  EXPECT_EQ(run_verification(wrong_alike, options, {true, finds_nothing}).verdict,
            Verdict::harness_error);
}

TEST(Run, PassesARightSolverWhoseRoutesLieOnAnotherDiagonal) {
  const auto turned_as_a_whole = [](const Puzzle& puzzle) {
    Solution solution = solve(puzzle);
    for (Placement& placement : solution.stacking) placement.turns = (placement.turns + 1) % 4;
    for (Cell& cell : solution.route) cell = {cell.layer, cell.column, side - 1 - cell.row};
    std::ranges::reverse(solution.route);
    return solution;
  };
  const Report report = verify(suspect_from(turned_as_a_whole), on_needles(40));
  EXPECT_EQ(report.verdict, Verdict::pass) << to_text(report);
}

TEST(Run, ReportsAFailureThatCannotBeSaved) {
  RunOptions options = on_needles();
  options.out = "/dev/null/failures";
  const Report report = verify(suspect_from(wrong_above_16), options);
  EXPECT_EQ(report.verdict, Verdict::wrong_answer);
  EXPECT_NE(to_text(report).find("The failure was not saved"), std::string::npos);
}

TEST(Run, HasNoDeadlineUnlessOneIsGiven) {
  const auto budget_of = [](VerifyOptions options) {
    options.out.clear();
    return Plan(callee_for(suspect_from(solver_answer)), solver_oracle(), {options}).budget;
  };
  EXPECT_EQ(budget_of({}).cases, 500);
  EXPECT_EQ(budget_of({}).seconds, std::numeric_limits<double>::infinity());
  EXPECT_EQ(budget_of({.cases = 499}).cases, 499);
  EXPECT_EQ(budget_of({.seconds = 59}).seconds, 59);
}

TEST(HeavyRun, GivesAProgramMoreCasesTheLessProcessorTimeItTakes) {
  const auto run = [](double cpu_seconds, double least_seconds, int cases = 0) {
    std::uint64_t hash = 0;
    const Callee suspect = posing_as_a_program([&](const Puzzle& puzzle) {
      hash = Random(hash ^ hash_of(puzzle)).next();
      // Most runs are held up by a busy machine.
      Reply reply = answered_in(hash % 10 == 0 ? least_seconds : 1, solve(puzzle).answer);
      reply.extra = ProgramRun{.cpu_seconds = cpu_seconds};
      return reply;
    });
    RunOptions options = test_options();
    options.family = "moves";
    options.cases = cases;
    options.goes_on_if_quick = cases == 0;
    const Report report = verify(suspect, options);
    return std::pair(report, hash);
  };
  EXPECT_EQ(run(0.001, 0.001).first.cases, 16'000);
  EXPECT_EQ(run(0.1, 0.1).first.cases, 500);
  EXPECT_EQ(run(0.001, 0.1).first.cases, 500);  // It sleeps.
  const auto [report, hash] = run(0.015, 0.015);
  EXPECT_NE(to_text(report).find("--seed 1 --cases 2000 repeats"), std::string::npos);
  EXPECT_EQ(run(0.015, 0.015, 2000).second, hash);
}

TEST(Run, CountsWhatASlowCaseDoesWhenItIsRunAgain) {
  for (const Reply& second : {answered(99), Reply{.verdict = Verdict::crash, .actual = "99"}}) {
    const Report report = verify(replying({timed_out, second}), replaying({Puzzle{}}));
    EXPECT_EQ(report.verdict, Verdict::flaky);
    EXPECT_EQ(counterexample_of(report).actual, "99");
  }
}

TEST(Run, SaysInWordsThatARerunPrintedNothing) {
  const Report report =
      verify(replying({answered(99), {.verdict = Verdict::bad_output}}), on_needles(1));
  EXPECT_EQ(counterexample_of(report).detail, "run again on the same puzzle, it gave (no output)");
}

TEST(HeavyRun, TriesAnOpenPuzzleOnAProgramThatIsSlowOnSparseOnes) {
  const Callee swapped = posing_as_a_program([](const Puzzle& puzzle) {
    return puzzle.open_cells() < cube_cells ? timed_out : answered(no_route);
  });
  RunOptions options = on_needles();
  options.shrink_runs = 0;
  EXPECT_EQ(verify(swapped, options).verdict, Verdict::wrong_answer);
}

TEST(Run, DoesNotPassASuspectThatGivesUpACase) {
  int runs = 0;
  const Suspect suspect{.run = [&](const Puzzle& puzzle, const Cancelled&) {
    return ++runs == 55 ? Outcome{.verdict = Verdict::inconclusive}
                        : Outcome{.answer = solver_answer(puzzle)};
  }};
  RunOptions options = on_needles();
  options.family = "moves";
  EXPECT_EQ(verify(suspect, options).verdict, Verdict::harness_error);
}

TEST(Run, SavesWhatOnlyTheFunctionWithRoutesGetsWrong) {
  const TemporaryFolder folder;
  Suspect suspect = suspect_from(solver_answer);
  suspect.solve = [](const Puzzle&) { return Solution{}; };
  RunOptions options = on_needles();
  options.out = folder.path();
  options.shrink_runs = 0;
  EXPECT_EQ(verify(suspect, options).verdict, Verdict::wrong_answer);
  options.replay = read_cases(folder.path());
  options.out.clear();
  EXPECT_EQ(verify(suspect, options).verdict, Verdict::wrong_answer);
}

TEST(Run, HoldsProcessorTimeAgainstTheJudgesLimit) {
  for (const double cpu_seconds : {0.9, 2.5}) {
    const Callee suspect = posing_as_a_program([&](const Puzzle& puzzle) {
      return Reply{.answer = solve(puzzle).answer,
                   .seconds = 3,
                   .extra = ProgramRun{.cpu_seconds = cpu_seconds}};
    });
    EXPECT_EQ(to_text(verify(suspect, on_needles(1))).find("judge's 2 s") != std::string::npos,
              cpu_seconds > 2);
  }
}

/// Checks the function, and then a fresh one of the same kind on nothing but what was saved.
Counterexample failure_that_replays(const std::function<Suspect()>& fresh_suspect,
                                    RunOptions options) {
  const TemporaryFolder folder;
  options.out = folder.path();
  const Counterexample found = counterexample_of(verify(fresh_suspect(), options));
  EXPECT_TRUE(found.detail.starts_with("Earlier calls matter")) << found.detail;
  options.replay = read_cases(folder.path());
  options.out.clear();
  const Report replayed = verify(fresh_suspect(), options);
  EXPECT_EQ(counterexample_of(replayed).earlier_calls, found.earlier_calls);
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 2);
  return found;
}

TEST(HeavyRun, SavesTheCallsThatLeadToAFailure) {
  const auto every_256th_call = [] {
    return suspect_from([calls = std::make_shared<int>(0)](const Puzzle& puzzle) {
      return ++*calls % 256 == 0 ? no_route : solve(puzzle).answer;
    });
  };
  EXPECT_EQ(failure_that_replays(every_256th_call, on_needles(499)).earlier_calls, 255);

  const auto never_resets_its_minimum = [] {
    return suspect_from([best = std::make_shared<int>(no_route)](const Puzzle& puzzle) {
      const int answer = solve(puzzle).answer;
      return *best = is_no_worse(answer, *best) ? answer : *best;
    });
  };
  const Counterexample found = failure_that_replays(never_resets_its_minimum, test_options());
  EXPECT_EQ(found.earlier_calls, 1);
  EXPECT_EQ(found.puzzle, Puzzle{});
}

}  // namespace
}  // namespace mazecheck
