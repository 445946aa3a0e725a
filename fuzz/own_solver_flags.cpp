// libFuzzer's flags, as they apply to a user's solver, whose inputs are whole puzzles.
#include <rapidcheck/shrinkable/Create.h>
#include <rapidcheck/shrinkable/Operations.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <random>
#include <set>

#include "base/files.hpp"
#include "base/process.hpp"
#include "fuzz/own_solver.hpp"
#include "fuzz/target.hpp"
#include "props/generators/shrink.hpp"

namespace mazecheck::fuzz {

OwnRun own_run;

void refuse(const std::string& cause) {
  (void)std::fprintf(stderr, "mazecheck: cannot check this: %s\n", cause.c_str());
  _exit(2);
}

namespace {

namespace fs = std::filesystem;

/// A parent sets it for the workers that it starts. Under -fork, it names a folder.
constexpr const char* worker_variable = "MAZECHECK_FUZZ_WORKER";

struct Flags {
  std::vector<std::string> words;

  /// Empty if the flag is not there. Of several, libFuzzer takes the last.
  [[nodiscard]] std::string value(const std::string& name) const {
    const auto found = std::find_if(words.rbegin(), words.rend(), [&](const std::string& word) {
      return word.starts_with('-' + name + '=');
    });
    return found == words.rend() ? "" : found->substr(name.size() + 2);
  }
  [[nodiscard]] std::uint64_t number(const std::string& name) const {
    return std::strtoull(value(name).c_str(), nullptr, 10);
  }
  void set(const std::string& name, const std::string& text) {
    words.push_back('-' + name + '=' + text);
  }

  [[nodiscard]] std::vector<fs::path> paths() const {
    std::vector<fs::path> found;
    std::copy_if(words.begin() + 1, words.end(), std::back_inserter(found),
                 [](const std::string& word) { return !word.starts_with('-'); });
    return found;
  }
};

int status_of_child(const std::function<void()>& work) {
  const pid_t child = fork();
  if (child == 0) {
    work();
    _exit(0);
  }
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) < 0) throw_errno("cannot run the solver");
  if (WIFEXITED(status) && WEXITSTATUS(status) == 2) refuse("the fuzzer does not start again");
  return status;
}

[[noreturn]] void start_again(const Flags& flags) {
  execv("/proc/self/exe", pointers_to(flags.words).data());
  _exit(2);
}

/// How a copy of this process ends when it checks the puzzle: 0 if it passes.
int status_of_a_copy(const Puzzle& puzzle, const Flags& flags) {
  return status_of_child([&] {
    detach_standard_streams();
    alarm(flags.number("timeout"));
    const std::string text = to_text(puzzle);
    LLVMFuzzerTestOneInput(reinterpret_cast<const std::uint8_t*>(text.data()), text.size());
  });
}

/// The same for a new start of the program. That takes several times as long, but only libFuzzer's
/// own run notices a leak or too much memory.
int status_of_a_new_start(const Puzzle& puzzle, const Flags& flags) {
  const TemporaryFolder folder;
  write_file(folder.path() / "puzzle.in", to_text(puzzle));
  Flags again{{flags.words[0], folder.path() / "puzzle.in"}};
  for (const char* name : {"timeout", "rss_limit_mb", "malloc_limit_mb", "detect_leaks"}) {
    if (!flags.value(name).empty()) again.set(name, flags.value(name));
  }
  again.set("exact_artifact_path", folder.path() / "finding");
  return status_of_child([&] {
    detach_standard_streams();
    start_again(again);
  });
}

/// libFuzzer would look for a shorter file, but every puzzle is as long as any other. So this looks
/// for fewer open cells instead.
void minimize(const Flags& flags) {
  // Naming the frames would take most of each failing run's time.
  setenv("ASAN_OPTIONS", (variable("ASAN_OPTIONS") + ":symbolize=0").c_str(), 1);
  (void)std::signal(SIGCHLD, SIG_DFL);
  if (flags.paths().size() != 1) refuse("-minimize_crash takes one file");
  const fs::path file = flags.paths().front();
  const std::vector<Puzzle> puzzles = read_puzzle_file(file);
  int status = 0;
  const auto failing = std::ranges::find_if(puzzles, [&](const Puzzle& puzzle) {
    return (status = status_of_a_new_start(puzzle, flags)) != 0;
  });
  if (failing == puzzles.end()) refuse("the solver does not fail on " + file.string());
  // 71 is libFuzzer's status for too much memory. Nothing would stop a copy from taking it all.
  const bool is_out_of_memory = WIFEXITED(status) && WEXITSTATUS(status) == 71;
  const int copy_status = is_out_of_memory ? 0 : status_of_a_copy(*failing, flags);
  const auto fails_alike = [&](const Puzzle& puzzle) {
    return copy_status != 0 ? status_of_a_copy(puzzle, flags) == copy_status
                            : status_of_a_new_start(puzzle, flags) == status;
  };

  const std::time_t start = std::time(nullptr);
  const auto has_time = [&, limit = flags.number("max_total_time")](const Puzzle& /*next*/) {
    return limit == 0 || static_cast<std::uint64_t>(std::time(nullptr) - start) < limit;
  };
  const auto simpler = [&](const Puzzle& puzzle) {
    return rc::seq::takeWhile(simpler_puzzles(puzzle), has_time);
  };
  std::set<Puzzle> tried;
  const Puzzle least =
      rc::shrinkable::findLocalMin(
          rc::shrinkable::shrinkRecur(*failing, simpler),
          [&](const Puzzle& puzzle) { return tried.insert(puzzle).second && fails_alike(puzzle); })
          .first;
  std::string result = flags.value("exact_artifact_path");
  if (result.empty()) {
    result = flags.value("artifact_prefix") + "minimized-from-" + file.stem().string() + ".in";
  }
  write_file(result, to_text(least));
  (void)std::fprintf(stderr, "mazecheck: from %d open cells down to %d, in %s\n",
                     failing->open_cells(), least.open_cells(), result.c_str());
}

/// libFuzzer calls the solver on the main thread. Linux sets aside room for that stack when a
/// program starts, so the program starts again under the limit that the judge has.
void set_stack_limit(char** argv) {
  constexpr rlim_t megabyte = 1 << 20;
  rlimit stack{};
  getrlimit(RLIMIT_STACK, &stack);
  if (stack.rlim_max < 8 * megabyte) refuse("ulimit -Hs leaves the solver under 8 MB of stack");
  const rlimit wanted{std::min(256 * megabyte, stack.rlim_max), stack.rlim_max};
  if (stack.rlim_cur == wanted.rlim_cur) return;
  if (setrlimit(RLIMIT_STACK, &wanted) == 0) {
    execv(fs::read_symlink("/proc/self/exe").c_str(), argv);
  }
  throw_errno("cannot give the solver its stack");
}

/// Under -fork, libFuzzer drops a seed that fails, goes on after a time-out, and does not look at
/// how its last workers end. So the seeds are run first, and a worker that fails leaves a file.
void let_no_worker_fail_unseen(Flags& flags) {
  for (const char* name : {"ignore_timeouts", "ignore_ooms"}) {
    if (flags.value(name).empty()) flags.set(name, "0");
  }
  if (!std::ranges::all_of(flags.paths(),
                           [](const fs::path& path) { return fs::is_empty(path); })) {
    Flags seeds = flags;
    for (const char* name : {"fork", "jobs", "runs"}) seeds.set(name, "0");
    if (status_of_child([&] { start_again(seeds); }) != 0) _exit(1);
  }
  static std::optional<TemporaryFolder> unfinished(std::in_place);
  setenv(worker_variable, unfinished->path().c_str(), 1);
  (void)std::atexit([] {
    if (fs::is_empty(unfinished->path())) return;
    unfinished.reset();
    (void)std::fputs("mazecheck: a worker has failed, and has saved its input\n", stderr);
    _exit(1);
  });
}

void adapt(Flags& flags) {
  // A puzzle that is cut short cannot be checked, and every one has the same length anyway.
  if (flags.number("max_len") > 0) flags.set("max_len", "0");
  own_run.replays_files =
      !flags.paths().empty() && std::ranges::all_of(flags.paths(), [](const fs::path& path) {
        return fs::is_regular_file(path);
      });
  const char* folder = std::getenv(worker_variable);
  own_run.is_worker = folder != nullptr;
  if (flags.number("jobs") > 0) return (void)setenv(worker_variable, "", 1);
  if (flags.number("fork") > 0) return let_no_worker_fail_unseen(flags);
  if (folder != nullptr && *folder != '\0') {
    static const fs::path running = fs::path(folder) / std::to_string(getpid());
    write_file(running, "");
    (void)std::atexit([] { fs::remove(running); });
  }

  // The seed is settled here, so that a crash can name it. Workers are all handed their parent's.
  std::random_device random;
  if (flags.number("seed") == 0 || own_run.is_worker) {
    flags.set("seed", std::to_string(random() / 2 + 1));
  }
  own_run.seed = flags.number("seed");
  if (flags.value("artifact_prefix").empty() && flags.value("exact_artifact_path").empty()) {
    flags.set("exact_artifact_path", "finding-" + std::to_string(random()) + ".in");
  }
  // A merge only sorts inputs, and passes no verdict.
  if (flags.number("merge_inner") > 0) return;
  (void)std::atexit([] {
    if (own_run.inputs > 0 && own_run.puzzles_checked == 0) refuse("no input was a puzzle");
  });
}

}  // namespace
}  // namespace mazecheck::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) try {
  using namespace mazecheck::fuzz;
  static Flags flags{{*argv, *argv + *argc}};
  // libFuzzer's own default would let a hang stall the run for 20 minutes.
  if (flags.value("timeout").empty()) flags.set("timeout", "20");
  set_stack_limit(*argv);
  if (flags.number("minimize_crash") > 0) {
    minimize(flags);
    _exit(0);
  }
  adapt(flags);
  static std::vector<char*> pointers = mazecheck::pointers_to(flags.words);
  *argc = static_cast<int>(flags.words.size());
  *argv = pointers.data();
  return 0;
} catch (const std::runtime_error& error) {
  mazecheck::fuzz::refuse(error.what());
}
