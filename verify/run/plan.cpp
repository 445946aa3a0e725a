#include "verify/run/plan.hpp"

#include <algorithm>

#include "props/puzzles/named.hpp"

namespace mazecheck {
namespace {

constexpr std::int64_t required_without_corpus = 50;
constexpr std::int64_t required_generated = 10;

/// It has the suspect's abilities, but only knows that the empty puzzle has no route.
Suspect stand_in_for(const Suspect& suspect) {
  Suspect stand_in = suspect_from([](const Puzzle&) { return no_route; });
  if (suspect.solve) stand_in.solve = [](const Puzzle&) { return Solution{}; };
  if (suspect.distance) stand_in.distance = [](const Cube&, Cell) { return no_route; };
  if (suspect.write_and_read) stand_in.write_and_read = [](const Puzzle& puzzle) { return puzzle; };
  return stand_in;
}

Budget budget_of(const VerifyOptions& options, std::int64_t saved_cases, std::int64_t required) {
  constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max() / 2;
  // Saved failures come on top, or a folder full of old ones could make up a whole passing run.
  const std::int64_t cases = saved_cases + std::min<std::int64_t>(options.cases, unlimited);
  const bool goes_on =
      options.quick_seconds > 0 && (options.quick_seconds.is_given() || !options.cases.is_given());
  return {.cases = cases,
          .seconds = options.seconds,
          .most_cases = goes_on ? std::max(cases, full_run_cases) : cases,
          .quick_seconds = options.quick_seconds,
          .required_cases = required,
          .finishes_required_cases = !options.seconds.is_given()};
}

}  // namespace

// A property does not declare what it needs, so each is run once on a stand-in to see which calls
// it makes.
std::vector<PlannedProperty> plan_properties(const Suspect& suspect, const VerifyOptions& options) {
  const Suspect stand_in = stand_in_for(suspect);
  const Checker checker{{.suspect = stand_in,
                         .trusted = [](const Puzzle&) { return Solution{}; },
                         .may_use_threads = is_built_in(suspect) || options.jobs > 1}};
  std::vector<PlannedProperty> all;
  for (const Property& property : properties()) {
    const Checked checked = checker.check(property, {.earlier = {{Puzzle{}}}}, {});
    const auto solved = std::ranges::count_if(checked.calls, &Call::solves_the_puzzle);
    const bool forgets = property.takes.earlier && suspect.runs_in_own_process;
    all.push_back({&property, std::max(static_cast<int>(solved), 1),
                   forgets ? Ability::state : checked.lacking});
  }
  std::ranges::stable_partition(
      all, [](const PlannedProperty& one) { return one.property->name == "agreement"; });
  return all;
}

double Budget::deadline(std::int64_t cases_so_far) const {
  if (cases_so_far >= cases) return std::min(seconds, quick_seconds);
  const bool must_run = finishes_required_cases && cases_so_far < required_cases;
  return must_run ? std::numeric_limits<double>::infinity() : seconds;
}

Plan::Plan(const Suspect& suspect, const RunOptions& options)
    : requested(plan_properties(suspect, options)),
      is_replay(!options.replay.empty() || !options.replayed_files.empty()),
      seed_(options.seed),
      against_reference_(suspect.check_against_reference),
      gives_routes_(suspect.solve) {
  if (!options.family.empty()) family = &named(families(), options.family, "family");
  if (!options.property.empty()) {
    const Property* only = &property_named(options.property);
    std::erase_if(requested, [&](const PlannedProperty& one) { return one.property != only; });
  }
  for (const PlannedProperty& one : requested) {
    if (!one.lacking) runnable.push_back(&one);
  }
  if (runnable.empty()) return;

  add_saved_cases(options);
  const std::int64_t saved_cases = fixed_cases();
  if (is_replay) {
    budget = budget_of(options, 0, saved_cases);
    budget.cases = budget.most_cases = saved_cases;
  } else {
    budget = budget_of(options, saved_cases,
                       options.use_corpus ? add_corpus() : saved_cases + required_without_corpus);
  }
}

void Plan::add_saved_cases(const RunOptions& options) {
  if (is_replay) {
    saved.cases = options.replayed_files;
    for (const Puzzle& puzzle : options.replay) saved.cases.push_back({puzzle});
  } else if (!options.out.empty()) {
    saved = load_failures(options.out);
  }
  for (const SavedCase& one : saved.cases) {
    const auto own = std::ranges::find(runnable, one.property, &PlannedProperty::property);
    // Exported test data comes from the corpus, so a replay can expose its mutants too.
    const auto entry = std::ranges::find(corpus(), one.puzzle, &CorpusEntry::puzzle);
    fixed_.push_back({.check = own == runnable.end() ? runnable.front() : *own,
                      .saved = &one,
                      .entry = entry == corpus().end() ? nullptr : &*entry,
                      .number = std::ssize(fixed_)});
  }
}

// What is cheap comes first, so that a slow program shows a wrong answer before it times out.
std::int64_t Plan::add_corpus() {
  const auto add = [&](std::span<const CorpusEntry> entries) {
    for (const CorpusEntry& entry : entries) {
      fixed_.push_back({.check = runnable.front(), .entry = &entry});
    }
  };
  add(corpus().first(first_puzzles));
  for (std::size_t other = 1; other < runnable.size(); ++other) {
    fixed_.push_back({.check = runnable[other], .entry = &corpus()[other]});
  }
  while (generated_among_fixed_ < required_generated) {
    fixed_.push_back(generated(generated_among_fixed_++));
    fixed_.back().check = runnable.front();
  }
  add(required_puzzles().subspan(first_puzzles));
  const std::int64_t required = fixed_cases();
  add(corpus().subspan(required_puzzles().size()));
  return required;
}

std::int64_t Plan::fixed_cases() const {
  std::int64_t cases = 0;
  for (const PlannedCase& one : fixed_) cases += one.check->cases;
  return cases;
}

std::optional<PlannedCase> Plan::at(std::int64_t index) const {
  if (index < std::ssize(fixed_)) return fixed_[index];
  if (is_replay) return std::nullopt;
  return generated(index - std::ssize(fixed_) + generated_among_fixed_);
}

Case Plan::draw(const PlannedCase& planned, const Checker& checker) const {
  const Property& property = *planned.check->property;
  if (planned.saved != nullptr) {
    return planned.saved->property == &property ? planned.saved->given
                                                : checker.case_for(property, planned.saved->puzzle);
  }
  Case given = planned.entry != nullptr ? checker.case_for(property, planned.entry->puzzle)
                                        : generate(*planned.family, seed_, planned.number);
  if (planned.family != nullptr && planned.family->uses_solver) {
    given.planted = checker.case_for(property, given.puzzle).planted;
  }
  if (!property.takes.earlier) return given;
  // Sequences grow with the run, so that only a suspect that has proved quick gets the long ones.
  const std::int64_t most = planned.number * (runnable.size() == 1 ? 64 : 1);
  return with_earlier_puzzles(std::move(given), planned.number < 1000 ? 1 : most);
}

bool Plan::compares_answers() const {
  const std::string& first = runnable.front()->property->name;
  // If the suspect gives no routes, these two compare its answer with the trusted route's length.
  return first == "agreement" ||
         (!gives_routes_ && (first == "corner-symmetry" || first == "call-independence"));
}

PlannedCase Plan::generated(std::int64_t number) const {
  const PlannedProperty* check = property_for(number);
  return {.check = check,
          .family = family != nullptr ? family : family_for(number, *check->property),
          .number = number};
}

const PlannedProperty* Plan::property_for(std::int64_t number) const {
  if (number < std::ssize(runnable)) return runnable[number];
  // Agreement is the ground truth, so a short run has it often too.
  if (number < 1000 && number % 4 == 0) return runnable.front();
  return Random(Random(~seed_).next() + number)
      .pick_by_weight(runnable, [](const PlannedProperty* one) { return one->property->cases; });
}

const Family* Plan::family_for(std::int64_t number, const Property& property) const {
  if (against_reference_) {
    return property.takes.sparse_puzzle && number % 64 != 0 ? &sparse_mix() : &planted_mix();
  }
  // The families that search are 100 times slower to draw from than the planted mix. They supply
  // every case at first, and then fewer and fewer.
  const std::int64_t stride = 1 + std::max<std::int64_t>(number - 400, 0) / 150;
  return number % stride == 0 ? &family_in_turn(number / stride) : &planted_mix();
}

}  // namespace mazecheck
