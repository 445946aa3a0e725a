#include "verify/run/plan.hpp"

#include <algorithm>

#include "props/puzzles/corpus.hpp"
#include "props/puzzles/named.hpp"

namespace mazecheck {
namespace {

constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max() / 2;
constexpr std::int64_t needed_without_corpus = 50;
constexpr std::int64_t needed_generated = 10;

std::int64_t cases_in(std::span<const Slot> slots) {
  std::int64_t cases = 0;
  for (const Slot& slot : slots) cases += slot.property->runs;
  return cases;
}

}  // namespace

std::string Slot::origin() const {
  if (family == nullptr) return source;
  return "generated puzzle " + std::to_string(number + 1) + ", " + std::string(family->name);
}

Plan::Plan(std::vector<const Property*> chosen, const std::vector<Puzzle>& saved,
           const Suspect& suspect, const VerifyOptions& options)
    : chosen_(std::move(chosen)),
      seed_(options.seed),
      against_reference_(suspect.check_against_reference),
      replaying_(!options.replay.empty()) {
  if (!options.family.empty()) family_ = &named(families(), options.family, "family");
  if (replaying_) {
    for (const Puzzle& puzzle : options.replay) add_replayed(puzzle);
    allowed_cases_ = needed_cases_ = cases_in(fixed_);
    return;
  }
  for (const Puzzle& puzzle : saved) {
    fixed_.push_back({.property = chosen_.front(), .puzzle = puzzle, .source = "a saved failure"});
  }
  allowed_cases_ = cases_in(fixed_) + std::min(options.cases, unlimited);
  needed_cases_ = cases_in(fixed_) + needed_without_corpus;
  if (options.use_corpus) add_corpus();
}

// Exported test data comes from the corpus, so a replay can expose known mistakes too.
void Plan::add_replayed(const Puzzle& puzzle) {
  const auto known = std::ranges::find(corpus(), puzzle, &CorpusEntry::puzzle);
  const bool counts =
      known != corpus().end() && std::ranges::count(fixed_, puzzle, &Slot::puzzle) == 0;
  fixed_.push_back({.property = chosen_.front(),
                    .puzzle = puzzle,
                    .source = "replayed puzzle " + std::to_string(fixed_.size() + 1),
                    .exposes = counts ? known->exposes : 0});
}

// What is cheap comes first, so that a slow program shows a wrong answer before it times out.
void Plan::add_corpus() {
  const auto add = [&](const Property* property, const CorpusEntry& entry) {
    fixed_.push_back({.property = property,
                      .puzzle = entry.puzzle,
                      .source = "corpus puzzle " + entry.name,
                      .exposes = property == chosen_.front() ? entry.exposes : 0});
  };
  for (const CorpusEntry& entry : corpus().first(core_puzzles)) add(chosen_.front(), entry);
  for (std::size_t other = 1; other < chosen_.size(); ++other) add(chosen_[other], corpus()[other]);
  while (generated_among_fixed_ < needed_generated) {
    fixed_.push_back(generated(generated_among_fixed_++));
    fixed_.back().property = chosen_.front();
  }
  const std::span<const CorpusEntry> rest = corpus().subspan(core_puzzles);
  for (const CorpusEntry& entry : rest.first(core_dense_puzzles)) add(chosen_.front(), entry);
  needed_cases_ = cases_in(fixed_);
  for (const CorpusEntry& entry : rest.subspan(core_dense_puzzles)) add(chosen_.front(), entry);
}

std::optional<Slot> Plan::at(std::int64_t index) const {
  if (index < std::ssize(fixed_)) return fixed_[index];
  if (replaying_) return std::nullopt;
  return generated(index - std::ssize(fixed_) + generated_among_fixed_);
}

Case Plan::draw(const Slot& slot) const {
  if (slot.family != nullptr) return generate(*slot.family, seed_, slot.number);
  return case_of(slot.puzzle, random_variation(Random(hash_of(slot.puzzle))));
}

Slot Plan::generated(std::int64_t number) const {
  const Property* property = property_for(number);
  return {property, family_ != nullptr ? family_ : family_for(number, *property), number};
}

const Property* Plan::property_for(std::int64_t number) const {
  if (number < std::ssize(chosen_)) return chosen_[number];
  std::span<const Property* const> choices = chosen_;
  // A whole puzzle takes the reference as long as 500 other cases. So it gets 500 early, and
  // then only a few.
  if (against_reference_ && choices.size() > 1) {
    if (number % (number < 2000 ? 4 : 10'000) == 0) return chosen_.front();
    choices = choices.subspan(1);
  }
  int total = 0;
  for (const Property* property : choices) total += property->weight;
  int draw = Random(Random(~seed_).next() + number).below(total);
  auto property = choices.begin();
  while ((draw -= (*property)->weight) >= 0) ++property;
  return *property;
}

const Family* Plan::family_for(std::int64_t number, const Property& property) const {
  if (against_reference_) {
    const bool asks_reference = &property == &direct_check(Ability::answer);
    return asks_reference && number % 64 != 0 ? &sparse_mix() : &planted_mix();
  }
  // A family that searches takes a hundred times as long to draw from as the planted mix. So they
  // take turns at first, and ever more seldom once the suspect has shown that it is quick.
  const std::int64_t stride = 1 + std::max<std::int64_t>(number - 400, 0) / 150;
  return number % stride == 0 ? &family_in_turn(number / stride) : &planted_mix();
}

}  // namespace mazecheck
