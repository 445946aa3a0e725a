#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "verify/score/score.hpp"

namespace mazecheck {
namespace {

std::string row(std::string_view name, std::string_view shrunk,
                const std::function<std::string(std::size_t way)>& cell) {
  const std::array cells{cell(0), cell(1), cell(2), cell(3)};
  return fmt::format("{:32}{:>7}{:>13}\n", name, shrunk, fmt::join(cells, ""));
}

std::string or_dash(std::optional<std::int64_t> count) {
  return count ? std::to_string(*count) : "-";
}

using Json = nlohmann::ordered_json;

Json value_or_null(std::optional<std::int64_t> count) { return count ? Json(*count) : Json(); }

Json json_of(const Catches& record) {
  return {{"caught", record.caught},
          {"median_cases", value_or_null(record.median_cases)},
          {"worst_cases", value_or_null(record.worst_cases)}};
}

}  // namespace

std::string to_text(const Scores& scores) {
  std::string text = fmt::format(
      "Seeds out of {} that caught each mutant within {} cases, and the median cases to the first\n"
      "failure. \"shrunk\" is the median of the open cells left by verify. \"families\" is\n"
      "verify's generated cases alone, some of which are variations on corpus puzzles.\n\n",
      scores.seeds, score_cases);
  text += row("mutant", "shrunk", [](std::size_t way) { return strategy_names[way]; });

  std::vector<const Score*> wrong;
  std::string right;
  for (const Score& score : scores.rows) {
    if (!score.mutant->is_wrong) {
      right +=
          fmt::format("{:32}accused by {} seeds\n", score.mutant->name, score.catches[0].caught);
      continue;
    }
    wrong.push_back(&score);
    text += row(score.mutant->name, or_dash(score.median_shrunk_cells), [&](std::size_t way) {
      return fmt::format("{} {:>4}", score.catches[way].caught,
                         or_dash(score.catches[way].median_cases));
    });
  }

  if (wrong.empty()) return text;
  text += '\n' + row("caught by every seed", "", [&](std::size_t way) {
            const auto always = [&](const Score* score) {
              return score->catches[way].caught == scores.seeds;
            };
            return fmt::format("{} of {}", std::ranges::count_if(wrong, always), wrong.size());
          });
  // A mutant that is missed sorts last.
  const auto ranked = [&](std::size_t way, std::optional<std::int64_t> Catches::* cases,
                          std::size_t rank) {
    std::vector<std::int64_t> counts;
    for (const Score* score : wrong) {
      const Catches& record = score->catches[way];
      counts.push_back(record.caught == scores.seeds ? (record.*cases).value_or(0)
                                                     : score_cases + 1);
    }
    std::ranges::sort(counts);
    return counts.at(rank) > score_cases ? "missed" : std::to_string(counts[rank]);
  };
  text += row("cases, median mutant", "", [&](std::size_t way) {
    return ranked(way, &Catches::median_cases, wrong.size() / 2);
  });
  text += row("cases, worst mutant and seed", "", [&](std::size_t way) {
    return ranked(way, &Catches::worst_cases, wrong.size() - 1);
  });
  return text + "\nThese look wrong but are right:\n" + right;
}

std::string to_json(const Scores& scores) {
  Json json{{"format", 1},
            {"seeds", scores.seeds},
            {"cases", score_cases},
            {"passed", scores.passed()},
            {"mutants", Json::array()}};
  for (const Score& score : scores.rows) {
    Json row{{"name", score.mutant->name},
             {"description", score.mutant->description},
             {"wrong", score.mutant->is_wrong},
             {"shrunk_open_cells", value_or_null(score.median_shrunk_cells)}};
    for (std::size_t way = 0; way < score.catches.size(); ++way) {
      row[strategy_names[way]] = json_of(score.catches[way]);
    }
    json["mutants"].push_back(row);
  }
  return json.dump() + '\n';
}

}  // namespace mazecheck
