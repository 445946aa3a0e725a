#include <gtest/gtest.h>

#include "base/files.hpp"
#include "verify/program/program.hpp"
#include "verify/test/helpers.hpp"

namespace mazecheck::judge {
namespace {

/// Tries the source on the puzzle with no open cell, whose answer is -1.
Report judged(const std::string& name, const std::string& text, const BuildOptions& build = {},
              Limits limits = {}) {
  const TemporaryFolder folder;
  write_file(folder.path() / name, text);
  VerifyOptions options = test_options();
  options.replay = {Puzzle{}};
  Report report =
      verify_program({.source = folder.path() / name, .build = build, .limits = limits}, options);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
  return report;
}

testing::AssertionResult says(const Report& report, std::string_view part) {
  const std::string text = to_text(report);
  return testing::AssertionResult(text.find(part) != std::string::npos) << text;
}

TEST(Source, InCIsBuiltAsCWithAJudgesMacroAndStack) {
  EXPECT_TRUE(says(judged("my solution.c", R"(
    #include <stdio.h>
    int main() {
    #ifndef ONLINE_JUDGE
      freopen("input.txt", "r", stdin);
    #endif
      volatile char large[30000000];
      int class = 0;
      while (getchar() != EOF) large[class++] = 1;
      printf("%d", class - 250 - large[0]);
    })"),
                   "\npass"));
}

TEST(HeavySource, InCppIsBuiltUnderWhicheverStandardItNeeds) {
  for (const std::string head : {"#include <cstddef>\nusing namespace std; int byte = -1;\n",
                                 "consteval int f() { return -1; } int byte = f();\n"}) {
    EXPECT_TRUE(
        says(judged("a.cc", head + "#include <cstdio>\nint main() { printf(\"%d\", byte); }"),
             "\npass"));
  }
}

TEST(HeavySource, ShowsItsCompileErrorAndGetsNoVerdict) {
  for (const auto& [name, text] : std::map<std::string, std::string>{
           {"a.cpp", "int main() { oops; }"}, {"a.py", "oops(:"}, {"a.java", "class A { oops }"}}) {
    const Report report = judged(name, text);
    EXPECT_EQ(report.verdict, Verdict::inconclusive);
    EXPECT_TRUE(says(report, "did not build"));
    EXPECT_TRUE(says(report, "oops"));
  }
}

TEST(Source, TakesAnotherCompilerAndFlags) {
  const std::string text =
      "#include <cstdio>\nint main() { return puts(ANSWER) < ONLINE_JUDGE - 1; }";
  EXPECT_TRUE(
      says(judged("a.c", text, {.compiler = "g++ -x c++", .flags = R"(-O0 '-DANSWER=" -1"')"}),
           "\npass"));
  EXPECT_TRUE(says(judged("a.c", text, {.compiler = "no-such-compiler"}),
                   "no program called 'no-such-compiler'"));
  EXPECT_THROW(judged("a.c", text, {.flags = "'open"}), std::invalid_argument);
}

TEST(HeavySource, CrashesUnderSanitizersOnAFaultThatIsOtherwiseSilent) {
  for (const auto& [fault, finding] : std::map<std::string, std::string>{
           {"volatile char* p = malloc(5); sink = p[4 + argc];", "heap-buffer-overflow"},
           {"sink = 2147483647; sink += argc;", "signed integer overflow"}}) {
    const std::string text =
        "#include <stdio.h>\n#include <stdlib.h>\nvolatile int sink;\nint main(int argc, char** "
        "argv) {" +
        fault + "puts(\"-1\"); }";
    EXPECT_EQ(judged("a.c", text).verdict, Verdict::pass);
    const Report report = judged("a.c", text, {.flags = "-O0", .sanitize = true});
    EXPECT_EQ(report.verdict, Verdict::crash);
    EXPECT_TRUE(says(report, finding));
  }
  EXPECT_TRUE(says(
      judged("leak.cpp", "#include <cstdio>\nint main() { printf(\"%d\", *new volatile int(-1)); }",
             {.sanitize = true}),
      "\npass"));
}

TEST(Source, InPythonMayAskTheSizeOfItsInput) {
  EXPECT_TRUE(says(judged("a.py", "import os\nprint(len(os.read(0, os.fstat(0).st_size)) - 251)"),
                   "\npass"));
  EXPECT_THROW(judged("a.py", "", {.sanitize = true}), std::invalid_argument);
}

TEST(HeavySource, InJavaRunsWhateverItsClassOrPackageIsCalled) {
  const std::string main = "public static void main(String... a) { System.out.println(-1); }";
  for (const std::string& text :
       {"\xef\xbb\xbfpackage a.b; /* public class No {} */ class Helper { char c = '{'; String s = "
        "\"\\\"{\"; public class Inner {} }\n"
        "// public class Nor\npublic final class Solution_1 { " +
            main + " }",
        "// \xbf\xb9\xc1\xa6\nclass Aide {} class Other<T> { " + main + " }"}) {
    EXPECT_TRUE(says(judged("16985 maze.java", text), "\npass"));
  }
  EXPECT_TRUE(says(judged("A.java", "class A {}"), "no class with a main method"));
}

TEST(HeavySource, InJavaHasTheMemoryLimitAsItsHeap) {
  const std::string text =
      "class A { public static void main(String[] a) { System.out.println(new "
      "byte[99000000][0][0].length); } }";
  EXPECT_EQ(judged("A.java", text, {}, {.memory_bytes = 64 * megabyte}).verdict,
            Verdict::memory_limit);
}

TEST(Source, OfAnUnknownKindOrMissingIsBadInput) {
  EXPECT_THROW(judged("a.rs", "fn main() {}"), std::invalid_argument);
  EXPECT_THROW(verify_program({.source = "/no/such.cpp"}, test_options()), std::system_error);
}

}  // namespace
}  // namespace mazecheck::judge
