#include "fuzz/driver.hpp"

#include "base/escape.hpp"
#include "fuzz/target.hpp"

namespace mazecheck::fuzz {

// Crashes and hangs are left to libFuzzer.
Driver::Driver(Callee callee, Oracle oracle, std::optional<std::uint64_t> seed)
    : callee_(std::move(callee)),
      oracle_(std::move(oracle)),
      isolation_(callee_, {.seed = seed}),
      checker_{callee_, oracle_, oracle_.trusts_solver, isolation_} {}

CaseResult Driver::require(const Property& property, const Case& values,
                           std::optional<std::size_t> simd_target,
                           const std::function<std::string(const Finding&)>& claim) {
  CaseResult result = checker_.check(property, values, simd_target);
  if (!result.failure) return result;
  const Finding finding =
      investigate(checker_, *result.failure,
                  is_fuzzing ? InvestigationOptions() : InvestigationOptions{"", 0, 0});
  const std::filesystem::path& file = finding.saved.path;
  fail(claim(finding), describe(finding, callee_) +
                           (file.empty() ? "" : "saved     " + printable(file.string()) + '\n') +
                           "puzzle: " + to_digits(finding.puzzle()));
}

}  // namespace mazecheck::fuzz
