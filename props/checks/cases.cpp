#include "props/checks/cases.hpp"

#include "props/checks/rapidcheck_internals.hpp"

namespace mazecheck {
namespace {

std::any draw_argument(const Parameter& parameter, const rc::Random& random, int size) {
  if (parameter.draws_on_any_thread) return parameter.draw(random, size);
  std::any value;
  while_no_body_runs([&] { value = parameter.draw(random, size); });
  return value;
}

}  // namespace

Case draw_case(const Property& property, rc::Random random, int size) {
  Case values;
  values.reserve(property.parameters.size());
  for (const Parameter& parameter : property.parameters) {
    values.push_back(draw_argument(parameter, random.split(), size));
  }
  return values;
}

Case case_around(const Property& property, const Planted& planted, std::uint64_t seed,
                 std::int64_t most_earlier) {
  const auto from_planted = [&](const std::type_info& type) -> std::any {
    if (type == typeid(Planted)) return planted;
    if (type == typeid(Puzzle)) return planted.puzzle;
    if (type == typeid(SparsePuzzle)) return SparsePuzzle{planted.puzzle};
    if (type != typeid(Sequence)) return {};
    Random random(seed);
    return sequence_around(planted, most_earlier, random);
  };
  rc::Random random(seed);
  const int size = Random(seed).between(0, rc::kNominalSize);
  Case values;
  values.reserve(property.parameters.size());
  for (const Parameter& parameter : property.parameters) {
    std::any value = puzzle_in(values) ? std::any() : from_planted(*parameter.type);
    values.push_back(value.has_value() ? std::move(value)
                                       : draw_argument(parameter, random.split(), size));
  }
  return values;
}

rc::Seq<Case> simpler_cases(const Property& property, const Case& values) {
  const auto with_simpler_argument = [&property, values](std::size_t place) {
    return rc::seq::map(property.parameters[place].shrink(values[place]), [=](std::any simpler) {
      Case changed = values;
      changed[place] = std::move(simpler);
      return changed;
    });
  };
  return rc::seq::mapcat(rc::seq::range<std::size_t>(0, values.size()), with_simpler_argument);
}

SavedValues write_case(const Property& property, const Case& values) {
  SavedValues saved;
  for (std::size_t place = 0; place < values.size(); ++place) {
    property.parameters[place].write(values[place], saved);
  }
  return saved;
}

Case read_case(const Property& property, SavedValues saved) {
  Case values;
  for (const Parameter& parameter : property.parameters) values.push_back(parameter.read(saved));
  return values;
}

std::optional<Puzzle> puzzle_in(const Case& values) {
  for (const std::any& value : values) {
    if (const auto* planted = std::any_cast<Planted>(&value)) return planted->puzzle;
    if (const auto* puzzle = std::any_cast<Puzzle>(&value)) return *puzzle;
    if (const auto* sparse = std::any_cast<SparsePuzzle>(&value)) return *sparse;
    if (const auto* sequence = std::any_cast<Sequence>(&value)) return sequence->last.puzzle;
  }
  return std::nullopt;
}

}  // namespace mazecheck
