#include "verify/run/plan.hpp"

#include <algorithm>

#include "props/puzzles/named.hpp"

namespace mazecheck {
namespace {

constexpr std::int64_t required_without_corpus = 50;
constexpr std::int64_t required_generated = 10;

}  // namespace

std::vector<const Property*> agreement_first() {
  std::vector<const Property*> all = properties();
  std::ranges::stable_partition(all, std::bind_front(std::equal_to(), &agreement_property()));
  return all;
}

std::optional<Ability> lacking_ability(const Callee& callee, const Property& property) {
  for (const Ability ability : property.needs) {
    if (!callee.abilities.contains(ability)) return ability;
  }
  return std::nullopt;
}

Plan::Plan(const Callee& callee, const Oracle& oracle, const RunOptions& options)
    : is_replay(!options.replay.empty()),
      trusts_solver(oracle.trusts_solver),
      seed_(options.seed),
      gives_routes_(callee.abilities.contains(Ability::routes)) {
  if (!options.family.empty()) family = &named(families(), options.family, "family");
  for (const Property* property : options.property.empty()
                                      ? agreement_first()
                                      : std::vector{&property_named(options.property)}) {
    requested.emplace_back(property, lacking_ability(callee, *property));
    if (!requested.back().second) runnable.push_back(property);
  }
  if (runnable.empty()) return;

  add_saved_cases(options);
  const std::int64_t saved_cases = fixed_cases();
  budget = {saved_cases, options.seconds, saved_cases, saved_cases};
  if (is_replay) return;
  // Saved failures come on top, or a folder full of old ones could make up a whole passing run.
  constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max() / 32;
  budget.cases += options.cases == 0 ? default_cases : std::min(options.cases, unlimited);
  const bool has_corpus = options.use_corpus && family == nullptr;
  budget.required_cases = has_corpus ? add_corpus() : saved_cases + required_without_corpus;
}

void Plan::add_saved_cases(const RunOptions& options) {
  saved = is_replay || options.out.empty() ? SavedFailures{options.replay, {}}
                                           : load_failures(options.out);
  for (const SavedCase& one : saved.cases) {
    const bool runs_its_own = std::ranges::count(runnable, one.property) > 0;
    // Exported test data comes from the corpus, so a replay can expose its mutants too.
    const auto entry = std::ranges::find(corpus(), one.puzzle, &CorpusEntry::puzzle);
    fixed_.push_back({.property = runs_its_own ? one.property : runnable.front(),
                      .saved = &one,
                      .entry = entry == corpus().end() ? nullptr : &*entry,
                      .number = std::ssize(fixed_)});
  }
}

// What is cheap comes first, so that a slow program shows a wrong answer before it times out.
std::int64_t Plan::add_corpus() {
  const auto add = [&](std::span<const CorpusEntry> entries) {
    for (const CorpusEntry& entry : entries) {
      fixed_.push_back({.property = runnable.front(), .entry = &entry});
    }
  };
  add(corpus().first(first_puzzles));
  for (std::size_t other = 1; other < runnable.size(); ++other) {
    fixed_.push_back({.property = runnable[other], .entry = &corpus()[other]});
  }
  while (generated_among_fixed_ < required_generated) {
    fixed_.push_back(generated(generated_among_fixed_++));
    fixed_.back().property = runnable.front();
  }
  add(required_puzzles().subspan(first_puzzles));
  const std::int64_t required = fixed_cases();
  add(corpus().subspan(required_puzzles().size()));
  return required;
}

std::int64_t Plan::fixed_cases() const {
  std::int64_t cases = 0;
  for (const PlannedCase& one : fixed_) cases += one.property->answers;
  return cases;
}

std::optional<PlannedCase> Plan::at(std::int64_t index) const {
  if (index < std::ssize(fixed_)) return fixed_[index];
  if (is_replay) return std::nullopt;
  return generated(index - std::ssize(fixed_) + generated_among_fixed_);
}

Case Plan::draw(const PlannedCase& planned, const Checker& checker) const {
  const Property& property = *planned.property;
  if (planned.saved != nullptr && planned.saved->property == &property) {
    return planned.saved->values;
  }
  Planted planted = planned.saved != nullptr   ? Planted{planned.saved->puzzle}
                    : planned.entry != nullptr ? Planted{planned.entry->puzzle}
                                               : generate(*planned.family, seed_, planned.number);
  const bool has_planted_route = planned.family != nullptr && !planned.family->uses_solver;
  if (!has_planted_route && (takes<Planted>(property) || takes<Sequence>(property))) {
    planted = checker.with_best_stacking(planted.puzzle);
  }
  // Sequences grow with the run, so that only a suspect that has proved quick gets the long ones.
  const std::int64_t most_earlier =
      planned.number < 1000 ? 1 : planned.number * (runnable.size() == 1 ? 64 : 1);
  const std::uint64_t seed = planned.family == nullptr ? 0 : Random(seed_).next() + planned.number;
  return case_around(property, planted, hash_of(planted.puzzle) + seed, most_earlier);
}

std::optional<std::size_t> Plan::simd_target_for(const PlannedCase& planned,
                                                 const Callee& callee) const {
  if (planned.family == nullptr) return std::nullopt;
  return Random(seed_ + planned.number).below(static_cast<int>(callee.simd_targets.size()));
}

bool Plan::compares_answers() const {
  const Property* first = runnable.front();
  // If the suspect gives no routes, these two compare its answer with the oracle's route.
  return first == &agreement_property() ||
         (!gives_routes_ &&
          (first == &corner_symmetry_property() || first == &call_independence_property()));
}

PlannedCase Plan::generated(std::int64_t number) const {
  const Property* property = property_for(number);
  return {.property = property,
          .family = family != nullptr ? family : family_for(number, *property),
          .number = number};
}

const Property* Plan::property_for(std::int64_t number) const {
  if (number < std::ssize(runnable)) return runnable[number];
  // Agreement is the ground truth, so a short run has it often too.
  if (number < 1000 && number % 4 == 0) return runnable.front();
  return Random(Random(~seed_).next() + number)
      .pick_by_weight(runnable, std::mem_fn(&Property::cases));
}

const Family* Plan::family_for(std::int64_t number, const Property& property) const {
  if (!trusts_solver) {
    return takes<SparsePuzzle>(property) && number % 64 != 0 ? &sparse_mix() : &planted_mix();
  }
  // The families that search are 100 times slower to draw from than the planted mix. They supply
  // every case at first, and then fewer and fewer.
  const std::int64_t stride = 1 + std::max<std::int64_t>(number - 400, 0) / 150;
  return number % stride == 0 ? &family_in_turn(number / stride) : &planted_mix();
}

}  // namespace mazecheck
