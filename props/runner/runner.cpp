#include "props/runner/runner.hpp"

#include <sched.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <csignal>
#include <deque>
#include <utility>

#include "props/checks/crash_note.hpp"
#include "props/puzzles/random.hpp"

namespace mazecheck {
namespace {

// The cases are cut into this many parts on every machine, so a seed gives the same cases anywhere.
constexpr std::int64_t part_count = 64;

/// Runs a function in a child process, since RapidCheck cannot draw on two threads.
class Child {
 public:
  /// `work` writes its report to the stream, and returns whether the property held.
  explicit Child(const std::function<bool(std::ostream&)>& work) {
    std::array<int, 2> ends{};
    (void)std::fflush(nullptr);
    pid_ = pipe(ends.data()) == 0 ? fork() : -1;
    if (pid_ < 0) {
      throw std::system_error(errno, std::generic_category(), "cannot start a process");
    }
    if (pid_ == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      std::ostringstream report;
      const bool held = work(report);
      _exit(dprintf(ends[1], "%s", report.str().c_str()) >= 0 && held ? 0 : 1);
    }
    close(ends[1]);
    report_ = ends[0];
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    close(report_);
    if (pid_ != 0 && kill(pid_, SIGKILL) == 0) waitpid(pid_, nullptr, 0);
  }

  /// Waits for the child. If a signal killed it, the same signal ends this process.
  std::pair<bool, std::string> result() {
    std::string report;
    std::array<char, 4096> chunk{};
    for (ssize_t count = 0; (count = read(report_, chunk.data(), chunk.size())) > 0;) {
      report.append(chunk.data(), count);
    }
    int status = -1;
    waitpid(std::exchange(pid_, 0), &status, 0);
    if (WIFSIGNALED(status)) (void)std::raise(WTERMSIG(status));
    return {status == 0, report};
  }

 private:
  pid_t pid_ = 0;
  int report_ = -1;
};

/// A success is reported as one line for each tag, with its count first, and a failure in words.
bool describe(const rc::detail::TestResult& result, const std::string& id,
              std::int64_t cases_before, std::ostream& out) {
  if (rc::detail::SuccessResult success; result.match(success)) {
    out << success.numSuccess << '\n';
    for (const auto& [tags, count] : success.distribution) {
      out << count;
      for (const std::string& tag : tags) out << (&tag == tags.data() ? " " : ", ") << tag;
      out << '\n';
    }
    return true;
  }
  if (rc::detail::FailureResult failure; result.match(failure)) {
    failure.numSuccess += static_cast<int>(cases_before);
    rc::detail::printResultMessage(failure, out);
    rc::detail::Configuration reproducing;
    reproducing.reproduce = {{id, failure.reproduce}};
    out << "\nTo reproduce it, run with:\nRC_PARAMS=\""
        << rc::detail::configToMinimalString(reproducing) << "\"\n";
  } else {
    rc::detail::printResultMessage(result, out);
  }
  return false;
}

void add_success(const std::string& report, rc::detail::SuccessResult& total) {
  std::istringstream lines(report);
  int count = 0;
  lines >> count;
  total.numSuccess += count;
  for (std::string tag; lines >> count && std::getline(lines >> std::ws, tag);) {
    total.distribution[{tag}] += count;
  }
}

/// RC_PARAMS as RapidCheck reads it, but with the property's own number of cases as the default.
rc::detail::TestParams parameters_for(std::string_view property) {
  rc::detail::Configuration defaults = rc::detail::configuration();
  defaults.testParams.maxSuccess = cases_for(property);
  const char* setting = std::getenv("RC_PARAMS");
  return rc::detail::configFromString(setting == nullptr ? "" : setting, defaults).testParams;
}

std::size_t core_count() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

/// GoogleTest alone would pass with a mistyped filter, or with every property skipped.
class RefusesAnEmptyRun : public testing::EmptyTestEventListener {
  // NOLINTNEXTLINE(readability-identifier-naming): GoogleTest's name.
  void OnTestProgramEnd(const testing::UnitTest& tests) override {
    if (tests.successful_test_count() + tests.failed_test_count() > 0) return;
    std::cerr << "No property ran. --gtest_list_tests gives their names.\n";
    std::exit(1);
  }
};

[[maybe_unused]] const bool is_listening =
    (testing::UnitTest::GetInstance()->listeners().Append(new RefusesAnEmptyRun), true);

}  // namespace

void check_on_all_cores(const rc::detail::Property& property) {
  const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
  const rc::detail::TestMetadata metadata{std::string(test.test_suite_name()) + '/' + test.name(),
                                          test.name()};
  const rc::detail::TestParams whole = parameters_for(test.test_suite_name());

  // RapidCheck would let either of these pass without running a case.
  ASSERT_GT(whole.maxSuccess, 0) << "RC_PARAMS asks for no cases";
  if (const auto& reproduce = rc::detail::configuration().reproduce; !reproduce.empty()) {
    if (!reproduce.contains(metadata.id)) GTEST_SKIP() << "RC_PARAMS reproduces another property";
    // It stays in this process, where a debugger can follow it.
    std::ostringstream report;
    ASSERT_TRUE(
        describe(rc::detail::checkProperty(property, metadata, whole), metadata.id, 0, report))
        << report.str();
    return;
  }

  // Each property has its own cases, and --gtest_repeat goes on to new ones.
  static std::map<std::string, Random> seeds;
  std::uint64_t first_seed = whole.seed;
  for (const char letter : metadata.id) first_seed = Random(first_seed + letter).next();
  Random& part_seeds = seeds.try_emplace(metadata.id, first_seed).first->second;

  const std::int64_t parts = std::min<std::int64_t>(part_count, whole.maxSuccess);
  std::deque<Child> running;
  rc::detail::SuccessResult total{};
  for (std::int64_t next = 0; next < parts || !running.empty(); running.pop_front()) {
    for (; next < parts && running.size() <= core_count(); ++next) {
      const std::int64_t before = whole.maxSuccess * next / parts;
      rc::detail::TestParams part = whole;
      part.seed = part_seeds.next();
      part.maxSuccess = static_cast<int>(whole.maxSuccess * (next + 1) / parts - before);
      running.emplace_back([&](std::ostream& report) {
        note_seed_for_a_crash(whole.seed);
        return describe(rc::detail::checkProperty(property, metadata, part), metadata.id, before,
                        report);
      });
    }
    const auto [held, report] = running.front().result();
    if (!held) FAIL() << report;
    add_success(report, total);
  }
  ASSERT_EQ(total.numSuccess, whole.maxSuccess) << "a process ended before its cases did";
  rc::detail::printResultMessage(total, std::cout);
  if (total.distribution.empty()) std::cout << '\n';
}

}  // namespace mazecheck
