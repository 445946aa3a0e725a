// What the harness costs a user.
#include <benchmark/benchmark.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>

#include "base/files.hpp"
#include "base/stopwatch.hpp"
#include "verify/families/families.hpp"
#include "verify/programs/program.hpp"
#include "verify/run/verify.hpp"

namespace mazecheck {
namespace {

constexpr const char* trivial_program = "/bin/echo";

/// Any right program is slower to start than echo, which would flatter the harness. So echo is run
/// in full, and its answer is then put right.
Callee trivial_suspect() {
  const Callee echo = PreparedProgram({.command = {trivial_program, "12"}}).callee();
  return {.ask = [echo](const Call& call, const Cancelled& cancelled) {
    Reply reply = echo.ask(call, cancelled);
    reply.answer = solve(call.puzzle).answer;
    return reply;
  }};
}

/// Starts the program on a file and waits for it, and nothing else.
double bare_loop_seconds(int cases) {
  const TemporaryFolder folder;
  const std::filesystem::path input = folder.path() / "input";
  write_file(input, to_text(generate(families().front(), 1, 0).puzzle));
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, input.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  std::string name = trivial_program;
  std::string answer = "12";
  const std::array<char*, 3> arguments{name.data(), answer.data(), nullptr};
  const Stopwatch stopwatch;
  for (int count = 0; count < cases; ++count) {
    pid_t pid = 0;
    if (posix_spawn(&pid, trivial_program, &actions, nullptr, arguments.data(), environ) != 0) {
      std::abort();
    }
    waitpid(pid, nullptr, 0);
  }
  posix_spawn_file_actions_destroy(&actions);
  return stopwatch.seconds();
}

void rate_against_a_bare_loop(benchmark::State& state) {
  RunOptions options{{.cases = default_cases, .out = ""}};
  double bare = 0;
  double harness = 0;
  for (; state.KeepRunning(); ++options.seed) {
    bare += bare_loop_seconds(static_cast<int>(options.cases));
    const Report report = run_verification(trivial_suspect(), options);
    if (report.verdict != Verdict::pass) state.SkipWithError("the suspect did not pass");
    harness += report.seconds;
  }
  state.counters["cases_a_second"] =
      static_cast<double>(options.cases * state.iterations()) / harness;
  state.counters["share_of_bare_rate"] = bare / harness;
}
BENCHMARK(rate_against_a_bare_loop)->Iterations(8)->Unit(benchmark::kMillisecond);

/// The time includes compiling it.
void catch_shrink_and_explain(benchmark::State& state) {
  const TemporaryFolder folder;
  const std::filesystem::path source = folder.path() / "solution.cpp";
  write_file(source, read_file(MAZECHECK_ROOT "/docs/examples/solution.cpp") +
                         "#include <unistd.h>\nint three_more_milliseconds = usleep(3000);\n");
  while (state.KeepRunning()) {
    const Report report =
        run_verification(PreparedProgram({.source = source}).callee(), {{.out = ""}});
    if (!report.counterexample || report.counterexample->likely_cause.empty()) {
      state.SkipWithError("not explained");
    }
  }
}
BENCHMARK(catch_shrink_and_explain)->Iterations(3)->Unit(benchmark::kMillisecond);

void memory_from_500_to_5000_cases(benchmark::State& state) {
  std::map<std::int64_t, double> resident_pages;
  RunOptions options{{.cases = 5000, .out = ""}};
  options.on_progress = [&](Step, std::int64_t cases) {
    double size = 0;
    if (cases <= 500 || cases == 5000) {
      std::ifstream("/proc/self/statm") >> size >> resident_pages[cases > 500 ? 5000 : 500];
    }
  };
  while (state.KeepRunning()) run_verification(trivial_suspect(), options);
  state.counters["growth"] = resident_pages[5000] / resident_pages[500];
}
BENCHMARK(memory_from_500_to_5000_cases)->Iterations(1)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace mazecheck
