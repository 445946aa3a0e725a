// The commands and their arguments. Each returns the exit code.
#pragma once

#include "verify/families/hunt.hpp"
#include "verify/programs/program.hpp"
#include "verify/run/verify.hpp"

namespace mazecheck::cli {

inline constexpr int exit_done = 0;
inline constexpr int exit_failure = 1;
inline constexpr int exit_bad_input = 2;
inline constexpr int exit_no_verdict = 3;
inline constexpr int exit_interrupted = 130;

struct SolveArguments {
  std::vector<std::string> files;
  std::string solver = "fast";
  std::string svg;
  bool explain = false;
  bool strict = false;
  bool json = false;
};

struct VerifyArguments {
  /// How this program was called, for the replay command.
  std::string self;
  std::vector<std::string> sources;
  /// Its source is filled in from `sources`, one at a time.
  Program program;
  RunOptions options;
  std::string mutant;
  std::string replay;
  std::string junit;
  std::string svg;
  bool project = false;
  bool list = false;
  bool verbose = false;
  bool json = false;
};

struct GenArguments {
  std::string family;
  std::int64_t count = 1;
  std::uint64_t seed = 0;
};

struct HuntArguments {
  std::string goal;
  double seconds = 30;
  std::uint64_t seed = 0;
  int jobs = 1;
};

struct MutantsArguments {
  int seeds = 1;
  int jobs = 1;
  bool json = false;
};

struct ExportArguments {
  std::string folder;
  std::string format = "plain";
};

/// Runs the command that the words name, the program's own name first. Throws
/// std::invalid_argument for bad arguments.
int parse_and_run(std::vector<std::string> words);

int run_solve(const SolveArguments& arguments);
int run_verify(const VerifyArguments& given);
int run_list();
int run_gen(const GenArguments& arguments);
int run_hunt(const HuntArguments& arguments);
int run_mutants(const MutantsArguments& arguments);
int run_export(const ExportArguments& arguments);

}  // namespace mazecheck::cli
