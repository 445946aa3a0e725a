#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <stdexcept>
#include <string>

namespace mazecheck {

/// The entry of a registry that has this name. Throws std::invalid_argument, listing the choices.
template <typename Entry>
const Entry& named(std::span<const Entry> registry, std::string_view name, const char* kind) {
  const auto name_of = std::mem_fn(&std::remove_pointer_t<Entry>::name);
  const auto found = std::ranges::find(registry, name, name_of);
  if (found != registry.end()) return *found;
  std::string choices;
  for (const Entry& one : registry) (choices += choices.empty() ? "" : ", ") += name_of(one);
  throw std::invalid_argument(std::string("there is no ") + kind + " called '" + std::string(name) +
                              "'; choose from " + choices);
}

}  // namespace mazecheck
