// Test data for a judge.
#pragma once

#include <filesystem>
#include <mazecheck/props/suspect.hpp>

namespace mazecheck::judge {

inline constexpr std::size_t max_test_cases = 60;

struct TestCase {
  std::string name;
  Puzzle puzzle;
  int answer;
  std::string purpose;
};

/// The same every time. Each wrong mutant fails on at least two, and the reference has confirmed
/// every answer.
std::vector<TestCase> pick_test_cases();

/// Throws std::invalid_argument unless `folder` is missing or an empty folder.
void require_empty(const std::filesystem::path& folder);

/// Writes NAME.in, NAME.ans and a table, README.md. If it fails, it removes what it wrote.
void write_test_cases(const std::vector<TestCase>& cases, const std::filesystem::path& folder);

}  // namespace mazecheck::judge
