// ./dev check makes several builds of the search, each a library of its own, so that they can be
// loaded side by side. This is the way into one.
#pragma once

#include <dlfcn.h>

#include <mazecheck/solver/solve.hpp>
#include <span>
#include <stdexcept>

namespace mazecheck {

struct Build {
  /// It uses none of the solver's types, so it also serves for an old build with other headers.
  int (*answer)(const std::uint32_t* plates, std::int64_t& work);
  Solution (*solve)(const Puzzle&, std::size_t simd_target);
  int (*distance)(const Cube&, Cell entrance);
  /// In the counted build, how often each edge of the control flow has been taken, modulo 256.
  std::span<std::uint8_t> edges{};
};

/// It stays loaded. Throws std::runtime_error.
inline const Build& load_build(const char* library) {
  void* handle = dlopen(library, RTLD_NOW);  // NOLINT(*Taint): ./dev check names its own builds.
  const void* build = handle == nullptr ? nullptr : dlsym(handle, "mazecheck_build");
  if (build == nullptr) throw std::runtime_error(dlerror());
  return *static_cast<const Build*>(build);
}

}  // namespace mazecheck
