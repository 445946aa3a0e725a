// What this process was started with, and what it takes to start another.
#pragma once

#include <sys/resource.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

namespace mazecheck {

/// The value of an environment variable.
inline std::string variable(const char* name, const char* if_unset = "") {
  const char* value = std::getenv(name);
  return value != nullptr ? value : if_unset;
}

/// The words as exec takes them, with a null pointer at the end.
inline std::vector<char*> pointers_to(const std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(),
                         [](const std::string& word) { return const_cast<char*>(word.c_str()); });
  return pointers;
}

inline std::string killed_by(int signal) {
  return "killed by signal " + std::to_string(signal) + " (" + strsignal(signal) + ")";
}

inline void forbid_core_dumps() {
  const rlimit one_byte{1, 1};  // A limit of 0 would not stop a dump that is piped to a service.
  setrlimit(RLIMIT_CORE, &one_byte);
}

}  // namespace mazecheck
