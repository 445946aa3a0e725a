// Test data for a judge.
#pragma once

#include <filesystem>
#include <map>
#include <vector>

#include "props/puzzles/corpus.hpp"

namespace mazecheck {

inline constexpr std::size_t max_test_cases = 60;

/// The same every time. Each listed wrong mutant fails on at least two, and the reference has
/// confirmed every answer.
std::vector<CorpusEntry> pick_test_cases();

/// Each file's text, by its path within a folder.
using Files = std::map<std::filesystem::path, std::string>;

/// NAME.in, NAME.ans and a table, README.md.
Files plain_layout(const std::vector<CorpusEntry>& cases);

/// A problem package in the legacy ICPC format, which Kattis and DOMjudge load.
Files icpc_layout(const std::vector<CorpusEntry>& cases);

/// A judge takes the folder's name for the problem's, which may hold only a to z and digits.
bool has_icpc_name(const std::filesystem::path& folder);

/// Throws std::invalid_argument unless `folder` is missing or an empty folder.
void require_empty(const std::filesystem::path& folder);

/// Even if the process is killed, it leaves no part of the files that could pass for all of them.
void write_files(const Files& files, const std::filesystem::path& folder);

}  // namespace mazecheck
