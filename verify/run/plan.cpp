#include "verify/run/plan.hpp"

#include "props/generators/generate.hpp"
#include "props/puzzles/corpus.hpp"
#include "props/puzzles/edits.hpp"
#include "props/puzzles/named.hpp"

namespace mazecheck {
namespace {

// After this much of the corpus every property has one turn, so that a short run tries them all.
constexpr std::size_t most_revealing = 24;

Puzzle fit_for(const Property& property, const Puzzle& puzzle) {
  if (property.cost != Cost::reference_twice) return puzzle;
  Dice dice(hash_of(puzzle));
  return thinned(puzzle, cube_cells / 4, dice);
}

}  // namespace

Plan::Plan(std::vector<const Property*> chosen, const std::vector<Puzzle>& saved,
           const VerifyOptions& options)
    : chosen_(std::move(chosen)), seed_(options.seed), replaying_(!options.replay.empty()) {
  if (!options.family.empty()) family_ = &named(families(), options.family, "family");
  if (replaying_) {
    for (const Puzzle& puzzle : options.replay) {
      fixed_.push_back(
          {chosen_.front(), puzzle, "replayed puzzle " + std::to_string(fixed_.size() + 1)});
    }
    return;
  }
  for (const Puzzle& puzzle : saved) add(chosen_.front(), puzzle, "a saved failure");
  if (!options.use_corpus) return;
  for (std::size_t index = 0; index < corpus().size(); ++index) {
    const CorpusEntry& entry = corpus()[index];
    add(chosen_.front(), entry.puzzle, "corpus puzzle " + entry.name);
    for (std::size_t other = 1; index + 1 == most_revealing && other < chosen_.size(); ++other) {
      add(chosen_[other], corpus()[other].puzzle, "corpus puzzle " + corpus()[other].name);
    }
  }
}

void Plan::add(const Property* property, const Puzzle& puzzle, std::string origin) {
  fixed_.push_back({property, fit_for(*property, puzzle), std::move(origin)});
}

std::optional<Case> Plan::at(std::int64_t index) const {
  if (index < std::ssize(fixed_)) return fixed_[index];
  if (replaying_) return std::nullopt;
  const std::int64_t generated = index - std::ssize(fixed_);
  const Family& family = family_ != nullptr ? *family_ : family_in_turn(generated);
  const Property* property = property_in_turn(generated);
  return Case{
      property, fit_for(*property, generate(family, seed_, generated)),
      "generated puzzle " + std::to_string(generated + 1) + ", " + std::string(family.name)};
}

const Property* Plan::property_in_turn(std::int64_t generated) const {
  if (generated < std::ssize(chosen_)) return chosen_[generated];
  int total = 0;
  for (const Property* property : chosen_) total += property->weight;
  int draw = Dice(Dice(seed_).next() + generated).below(total);
  auto property = chosen_.begin();
  while ((draw -= (*property)->weight) >= 0) ++property;
  return *property;
}

}  // namespace mazecheck
