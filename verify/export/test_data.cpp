#include "verify/export/test_data.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <set>

#include "base/files.hpp"
#include "props/puzzles/edits.hpp"
#include "props/puzzles/named.hpp"
#include "props/puzzles/oracle.hpp"
#include "verify/mutants/mutants.hpp"

namespace mazecheck {
namespace {

namespace fs = std::filesystem;

constexpr const char* statement_tex =
#include "statement.inc"
    ;
constexpr const char* validator_source =
#include "validate.inc"
    ;
constexpr const char* accepted_source =
#include "accepted.inc"
    ;

/// Knows only the little LaTeX that the statement uses.
std::string as_plain_text(std::string tex) {
  boost::replace_all(tex, "\\times", "x");
  for (const char* markup : {"\\problemname{", "\\section*{", "}", "$"}) {
    boost::replace_all(tex, markup, "");
  }
  return tex;
}

void add_case(Files& files, const std::string& stem, const Puzzle& puzzle, int answer) {
  files[stem + ".in"] = to_text(puzzle);
  files[stem + ".ans"] = fmt::format("{}\n", answer);
}

}  // namespace

// The corpus has its most revealing puzzles first, so each need is met by the first that will do.
std::vector<CorpusEntry> pick_test_cases() {
  std::vector<const CorpusEntry*> picked;
  const auto take = [&](const CorpusEntry& entry) {
    if (std::ranges::count(picked, &entry) == 0) picked.push_back(&entry);
  };
  const auto has_new_answer = [&](const CorpusEntry& entry) {
    return std::ranges::count(picked, entry.answer, &CorpusEntry::answer) == 0;
  };
  const auto catch_mutant = [&](const Mutant& mutant, std::size_t times) {
    std::set<const CorpusEntry*> tried;
    std::set<const CorpusEntry*> failed;
    const auto try_entry = [&](const CorpusEntry& entry) {
      if (failed.size() == times || !tried.insert(&entry).second) return;
      if (mutant.answer(entry.puzzle) != entry.answer) failed.insert(&entry);
    };
    // A mutant takes far longer on a dense puzzle.
    std::vector<const CorpusEntry*> sparse_first = picked;
    std::ranges::stable_sort(sparse_first, {},
                             [](const CorpusEntry* entry) { return entry->puzzle.open_cells(); });
    for (const CorpusEntry* entry : sparse_first) try_entry(*entry);
    // Each answer needs a case anyway.
    for (const CorpusEntry& entry : corpus()) {
      if (has_new_answer(entry)) try_entry(entry);
    }
    std::ranges::for_each(corpus(), try_entry);
    if (failed.size() < times) throw std::logic_error("too few puzzles catch " + mutant.name);
    for (const CorpusEntry* entry : failed) take(*entry);
  };

  for (std::size_t index = 0; const CorpusEntry& entry : corpus()) {
    const bool every_pass_needs_it = index++ < required_puzzles().size();
    const bool takes_much_work =
        entry.name.starts_with("haystack-") || entry.name == "dense-slowest";
    if (every_pass_needs_it || takes_much_work) take(entry);
  }
  for (const Mutant& mutant : mutants()) {
    if (mutant.is_wrong) catch_mutant(mutant, 2);
  }
  // Only the middle plate keeps its layer when a stacking is reversed, so no symmetry makes up
  // for a turn that is lost there.
  for (int plate = 1; plate <= side; ++plate) {
    for (int turns = 0; turns < turn_count; ++turns) {
      const auto name = fmt::format("middle-plate-{}-lacks-turn-{}@half-the-orders", plate, turns);
      catch_mutant(mutant_named(name), 1);
    }
  }
  for (const CorpusEntry& entry : corpus()) {
    if (has_new_answer(entry)) take(entry);
  }
  if (picked.size() > max_test_cases) throw std::logic_error("too many test cases are needed");
  for (const CorpusEntry& entry : corpus()) {
    if (picked.size() < max_test_cases) take(entry);
  }

  std::vector<CorpusEntry> cases;
  cases.reserve(picked.size());
  for (const CorpusEntry* entry : picked) {
    if (reference_answer_from(entry->puzzle, cube_corners[cases.size() % 8]) != entry->answer) {
      throw std::logic_error("the reference contradicts the corpus on " + entry->name);
    }
    cases.push_back(*entry);
    cases.back().name = fmt::format("{:02}-{}", cases.size(), entry->name);
  }
  return cases;
}

Files plain_layout(const std::vector<CorpusEntry>& cases) {
  Files files;
  std::string table =
      "# Test data\n\n| Case | Answer | Open cells | What it is for |\n|---|---|---|---|\n";
  for (const auto& [name, answer, purpose, puzzle, exposes] : cases) {
    add_case(files, name, puzzle, answer);
    table += fmt::format("| {} | {} | {} | {} |\n", name, answer, puzzle.open_cells(), purpose);
  }
  files["README.md"] = table;
  return files;
}

Files icpc_layout(const std::vector<CorpusEntry>& cases) {
  Files files{{"problem.yaml",
               "name: Five Plates\nuuid: 0610e015-1c73-48ff-bc1b-9c99e5dba6e4\nsource: After "
               "problem 16985 on acmicpc.net\nlimits:\n  memory: 512\n"},
              // The legacy problem.yaml has no key for the time limit. DOMjudge reads either of
              // these files, and problemtools reads the first when it typesets the statement.
              {".timelimit", "2\n"},
              {"domjudge-problem.ini", "timelimit = 2\n"},
              // Problemtools reads only LaTeX, and DOMjudge only PDF, HTML or text.
              {"problem_statement/problem.en.tex", statement_tex},
              {"problem_statement/problem.txt", as_plain_text(statement_tex)},
              {"input_validators/validate.cpp", validator_source},
              {"submissions/accepted/solution.cpp", accepted_source}};
  // A judge refuses a sample that is among the secret cases too.
  for (int number = 0; const char* name : {"twins-4", "answer-18", "near-miss-1"}) {
    const Puzzle sample =
        turned(named(named_puzzles(), name, "puzzle").puzzle, Turns{{0, 1, 0, 0, 0}});
    add_case(files, fmt::format("data/sample/{}", ++number), sample,
             confirmed_solution(sample).answer);
  }
  for (const auto& [name, answer, purpose, puzzle, exposes] : cases) {
    add_case(files, "data/secret/" + name, puzzle, answer);
    files["data/secret/" + name + ".desc"] = purpose + '\n';
  }
  return files;
}

bool has_icpc_name(const fs::path& folder) {
  const fs::path path = (fs::absolute(folder) / "").lexically_normal();
  const std::string name = path.parent_path().filename();
  return name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789") == std::string::npos;
}

void require_empty(const fs::path& folder) {
  if (folder.empty()) throw std::invalid_argument("the folder's name is empty");
  if (!fs::exists(folder)) return;
  if (!fs::is_directory(folder)) throw std::invalid_argument(folder.string() + " is not a folder");
  // The entry is named, since it may be the hidden draft of an export that was killed.
  if (const fs::directory_iterator first(folder); first != end(first)) {
    throw std::invalid_argument(folder.string() + " is not empty: it holds " +
                                first->path().filename().string());
  }
}

void write_files(const Files& files, const fs::path& folder) {
  const fs::path target = fs::weakly_canonical(fs::absolute(folder));
  require_empty(target);
  fs::path existing = target;
  while (!fs::exists(existing)) existing = existing.parent_path();
  const TemporaryFolder draft(existing);
  for (const auto& [name, text] : files) {
    const fs::path file = draft.path() / (target / name).lexically_relative(existing);
    fs::create_directories(file.parent_path());
    write_file(file, text);
  }
  // A new folder appears in one step. An existing one may be a mount or a shell's current folder,
  // so it is filled and not replaced. Until it is whole, a file that is no puzzle stops a replay.
  const fs::path warning = target / "unfinished.in";
  if (existing == target) write_file(warning, "This export was cut short. Export it again.\n");
  for (const fs::path& top : entries_of(draft.path())) fs::rename(top, existing / top.filename());
  fs::remove(warning);
}

}  // namespace mazecheck
