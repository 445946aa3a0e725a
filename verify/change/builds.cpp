#include "verify/change/builds.hpp"

#include <dlfcn.h>

#include <sstream>

#include "base/files.hpp"

namespace mazecheck {

const Build& load_build(const std::filesystem::path& library) {
  void* handle = dlopen(library.c_str(), RTLD_NOW);
  const void* build = handle == nullptr ? nullptr : dlsym(handle, "mazecheck_build");
  if (build == nullptr) throw std::runtime_error(dlerror());
  return *static_cast<const Build*>(build);
}

Callee callee_for(const Build& build) {
  Callee callee = built_in_solver();
  std::vector<Callee> by_target;
  for (std::size_t target = 0; target < callee.simd_targets.size(); ++target) {
    Suspect suspect = suspect_from([=](const Puzzle& one) { return build.solve(one, target); });
    suspect.distance = build.distance;
    by_target.push_back(callee_for(suspect));
  }
  callee.ask = [by_target, linked = callee.ask](const Call& call, const Cancelled& cancelled) {
    const bool is_text = call.question == Question::text;
    return (is_text ? linked : by_target[call.simd_target].ask)(call, cancelled);
  };
  return callee;
}

CountedBuild::CountedBuild(const std::filesystem::path& library,
                           const std::filesystem::path& regions)
    : build_(load_build(library)) {
  Dl_info loaded{};
  dladdr(&build_, &loaded);
  std::istringstream lines(read_file(regions));
  for (std::string line; std::getline(lines, line);) {
    std::vector<Term>& terms = regions_.emplace_back();
    std::istringstream words(line);
    std::ptrdiff_t address = 0;
    for (int sign = 0; words >> address >> sign;) {
      const void* counter = static_cast<const char*>(loaded.dli_fbase) + address;
      terms.push_back({static_cast<const std::int64_t*>(counter), sign});
    }
  }
  totals_.resize(regions_.size());
}

void CountedBuild::make(const Call& call) const {
  if (call.solves_the_puzzle()) build_.solve(call.puzzle, call.simd_target);
  if (call.question == Question::distance) build_.distance(call.puzzle, call.corner);
}

std::vector<std::int64_t> CountedBuild::take_counts() {
  std::vector<std::int64_t> counts(regions_.size());
  for (std::size_t region = 0; region < regions_.size(); ++region) {
    std::int64_t total = 0;
    for (const auto [counter, sign] : regions_[region]) total += sign * *counter;
    counts[region] = total - std::exchange(totals_[region], total);
  }
  return counts;
}

}  // namespace mazecheck
