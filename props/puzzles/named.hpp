#pragma once

#include <functional>
#include <span>
#include <stdexcept>
#include <string>

namespace mazecheck {

/// The entry of a registry that has this name. Throws std::invalid_argument, listing the choices.
template <typename Entry>
const Entry& named(std::span<const Entry> registry, std::string_view name, const char* kind) {
  std::string choices;
  for (const Entry& entry : registry) {
    const std::string_view its_name = std::invoke(&std::remove_pointer_t<Entry>::name, entry);
    if (its_name == name) return entry;
    choices.append(choices.empty() ? "" : ", ").append(its_name);
  }
  throw std::invalid_argument(std::string("there is no ") + kind + " called '" + std::string(name) +
                              "'; choose from " + choices);
}

}  // namespace mazecheck
