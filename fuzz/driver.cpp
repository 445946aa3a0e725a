#include "fuzz/driver.hpp"

#include "base/escape.hpp"
#include "fuzz/target.hpp"

namespace mazecheck::fuzz {

CaseResult Driver::require(const Property& property, const Case& values,
                           std::optional<std::size_t> simd_target,
                           const std::function<std::string(const Finding&)>& claim) const {
  CaseResult result = checker.check(property, values, simd_target);
  if (!result.failure) return result;
  const Finding finding =
      investigate(checker, *result.failure,
                  is_fuzzing ? InvestigationOptions() : InvestigationOptions{"", 0, 0});
  const std::filesystem::path& file = finding.saved.path;
  fail(claim(finding), describe(finding, callee) +
                           (file.empty() ? "" : "saved     " + printable(file.string()) + '\n') +
                           "puzzle: " + to_digits(finding.puzzle()));
}

}  // namespace mazecheck::fuzz
