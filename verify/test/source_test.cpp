// Compilers and JVMs are slow to start, so each source is built once and run as seldom as can be.
#include <gtest/gtest.h>

#include <map>

#include "base/files.hpp"
#include "verify/programs/program.hpp"

namespace mazecheck {
namespace {

/// A source in a folder of its own, in which nothing else may appear.
class Source {
 public:
  Source(const std::string& name, const std::string& text) : path_(folder_.path() / name) {
    write_file(path_, text);
  }
  ~Source() {
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder_.path()), {}), 1);
  }

  [[nodiscard]] Callee built(const BuildOptions& build = {}, Limits limits = {}) const {
    return prepare({.source = path_, .build = build, .limits = limits}).callee;
  }

  [[nodiscard]] StartError build_error(const BuildOptions& build = {}) const {
    try {
      (void)built(build);
    } catch (const StartError& error) {
      return error;
    }
    throw std::logic_error(path_.string() + " was built");
  }

 private:
  TemporaryFolder folder_;
  std::filesystem::path path_;
};

Reply run(const Callee& suspect, const Puzzle& puzzle = {}) {
  return suspect.ask({puzzle}, never_cancelled);
}

testing::AssertionResult prints_no_route(const Callee& suspect, const Puzzle& puzzle = {}) {
  const Reply reply = run(suspect, puzzle);
  return testing::AssertionResult(reply.verdict == Verdict::pass && reply.answer == no_route)
         << reply.actual << '\n'
         << run_behind(reply).errors;
}

testing::AssertionResult holds(const std::string& text, std::string_view part) {
  return testing::AssertionResult(text.find(part) != std::string::npos) << text;
}

TEST(Source, InCIsBuiltAsCWithAJudgesMacroAndStack) {
  EXPECT_TRUE(prints_no_route(Source("my solution.c", R"(
    #include <stdio.h>
    int main() {
    #ifndef ONLINE_JUDGE
      freopen("input.txt", "r", stdin);
    #endif
      volatile char large[30000000];
      int class = 0;
      while (getchar() != EOF) large[class++] = 1;
      printf("%d", class - 250 - large[0]);
    })")
                                  .built()));
}

TEST(HeavySource, InCppIsBuiltUnderWhicheverStandardItNeeds) {
  for (const std::string head :
       {"#include <cstddef>\nusing namespace std; int byte = -1;\n",
        "consteval int f() { return -1; } int byte = f();\n",
        "#include <span>\nstruct A : std::span<int> {};\nint byte = -1;\n"}) {
    const Source source("a.cc", head + "#include <cstdio>\nint main() { printf(\"%d\", byte); }");
    EXPECT_TRUE(prints_no_route(source.built()));
  }
}

TEST(HeavySource, ThatDoesNotBuildGivesItsFirstErrorInOneLineAndTheRestApart) {
  for (const auto& [name, text] : std::map<std::string, std::string>{
           {"a.cpp", "int main() { oops }"}, {"a.py", "oops(:"}, {"a.java", "class A { oops }"}}) {
    const StartError error = Source(name, text).build_error();
    EXPECT_TRUE(holds(error.what(), "did not build"));
    EXPECT_TRUE(holds(error.what(), name == "a.py" ? "SyntaxError: " : "error: "));
    EXPECT_FALSE(holds(error.what(), "\n"));
    EXPECT_TRUE(holds(error.output, "oops"));
  }
}

TEST(Source, TakesAnotherCompilerAndFlags) {
  const Source source("a.c",
                      "#include <cstdio>\nint main() { return puts(ANSWER) < ONLINE_JUDGE - 1; }");
  EXPECT_TRUE(prints_no_route(
      source.built({.compiler = "g++ -x c++", .flags = R"(-O0 '-DANSWER=" -1"')"})));
  EXPECT_TRUE(holds(source.build_error({.compiler = "no-such-compiler"}).what(),
                    "no program called 'no-such-compiler'"));
  EXPECT_THROW((void)source.built({.flags = "'open"}), std::invalid_argument);
}

TEST(HeavySource, CrashesUnderSanitizersOnABugThatIsOtherwiseSilentButNotOnALeak) {
  // The first two cells choose the bug.
  const Source source("a.cpp", R"(
    #include <cstdio>
    volatile int sink, first, second;
    int main(int argc, char**) {
      if (scanf("%d %d", &first, &second) != 2) return 1;
      volatile char* leaked = new char[5];
      if (first) sink = leaked[4 + argc];
      if (second) { sink = 2147483647; sink += argc; }
      leaked = nullptr;
      puts("-1");
    })");
  const Callee plain = source.built();
  const Callee sanitized = source.built({.flags = "-O0", .sanitize = true});
  for (const auto& [first_plate, finding] : std::map<Plate, std::string>{
           {0b01, "heap-buffer-overflow"}, {0b10, "signed integer overflow"}}) {
    const Puzzle puzzle{{first_plate}};
    EXPECT_TRUE(prints_no_route(plain, puzzle));
    const Reply reply = run(sanitized, puzzle);
    EXPECT_EQ(reply.verdict, Verdict::crash);
    EXPECT_TRUE(holds(run_behind(reply).errors, finding));
  }
  EXPECT_TRUE(prints_no_route(sanitized));
}

TEST(Source, InPythonMayAskTheSizeOfItsInput) {
  const Source source("a.py", "import os\nprint(len(os.read(0, os.fstat(0).st_size)) - 251)");
  EXPECT_TRUE(prints_no_route(source.built()));
  EXPECT_THROW((void)source.built({.sanitize = true}), std::invalid_argument);
}

TEST(HeavySource, InJavaRunsWhateverItsClassOrPackageIsCalled) {
  const Source source(
      "16985 maze.java",
      "\xef\xbb\xbfpackage a.b; /* public class No {} */ class Helper { char c = '{'; String s = "
      "\"\\\"{\"; public class Inner {} }\n"
      "// public class Nor\npublic final class Solution_1 { "
      "public static void main(String... a) { System.out.println(-1); } }");
  EXPECT_TRUE(prints_no_route(source.built()));
  EXPECT_TRUE(
      holds(Source("A.java", "class A {}").build_error().what(), "no class with a main method"));
}

TEST(HeavySource, InJavaMayHaveAnOldEncodingAndHasTheMemoryLimitAsItsHeap) {
  // It takes 400 MB if the first cell is open.
  const Source source("16985 maze.java",
                      "// \xbf\xb9\xc1\xa6\nclass Aide {} class Other<T> { "
                      "public static void main(String[] a) throws Exception { "
                      "int size = System.in.read() == '1' ? 99000000 : 0; "
                      "System.out.println(new byte[size][0][0].length - 1); } }");
  const Callee suspect = source.built({}, {.memory_bytes = 64 * megabyte});
  EXPECT_TRUE(prints_no_route(suspect));
  EXPECT_EQ(run(suspect, Puzzle{{1}}).verdict, Verdict::memory_limit);
}

TEST(Source, OfAnUnknownKindOrMissingIsBadInput) {
  EXPECT_THROW((void)Source("a.rs", "fn main() {}").built(), std::invalid_argument);
  EXPECT_THROW(prepare({.source = "/no/such.cpp"}), std::system_error);
}

}  // namespace
}  // namespace mazecheck
