#include "verify/programs/confinement.hpp"

#include <fcntl.h>
#include <fnmatch.h>
#include <linux/close_range.h>
#include <linux/landlock.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>

namespace mazecheck {
namespace {

namespace fs = std::filesystem;

/// The kernel's landlock_ruleset_attr: a bit for each right over files, the network and other
/// processes. An older header knows only the first.
using Rights = std::array<std::uint64_t, 3>;

constexpr std::uint64_t read_or_run = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_EXECUTE;

int create_ruleset(const Rights& denied) {
  return static_cast<int>(syscall(SYS_landlock_create_ruleset, &denied, sizeof denied, 0));
}

/// The kernel refuses a right that it does not know, so each is tried in turn.
const Rights& known_rights() {
  static const Rights known = [] {
    Rights rights{};
    for (std::size_t kind = 0; kind < rights.size(); ++kind) {
      for (std::uint64_t bit = 1; bit != 0; bit <<= 1) {
        Rights one{};
        one[kind] = bit;
        const int ruleset = create_ruleset(one);
        if (ruleset < 0) break;
        close(ruleset);
        rights[kind] |= bit;
      }
    }
    return rights;
  }();
  return known;
}

bool allow(int ruleset, int file, std::uint64_t rights) {
  const landlock_path_beneath_attr rule{.allowed_access = rights, .parent_fd = file};
  return syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0;
}

void add_matches(Paths& paths, const fs::path& folder,
                 std::initializer_list<const char*> patterns) {
  std::error_code missing;
  for (const fs::path& entry : fs::directory_iterator(folder, missing)) {
    const auto matches = [&](const char* pattern) {
      return fnmatch(pattern, entry.filename().c_str(), 0) == 0;
    };
    if (std::ranges::any_of(patterns, matches)) paths.push_back(entry);
  }
}

/// Never the whole prefix, which may be a home folder.
void add_installed(Paths& paths, const fs::path& prefix) {
  add_matches(paths, prefix,
              {"bin", "lib", "lib32", "lib64", "libexec", "lib_pypy", "lib-python", "include",
               "conf", "pyvenv.cfg", "*-linux-*"});
}

/// Most of /etc is left out, since root could read its secrets.
const Paths& system_paths() {
  static const Paths all = [] {
    Paths paths{"/usr/share",  "/nix/store",    "/dev/zero",
                "/dev/random", "/dev/urandom",  "/proc/cpuinfo",
                "/proc/stat",  "/proc/meminfo", "/sys/devices/system/cpu"};
    for (const char* prefix : {"/", "/usr", "/usr/local"}) add_installed(paths, prefix);
    add_matches(paths, "/etc",
                {"ld.so.*", "localtime", "java*", "crypto-policies", "python*", "pypy*", "clang"});
    return paths;
  }();
  return all;
}

}  // namespace

bool has_landlock() { return known_rights() != Rights{}; }

Paths installation_of(const fs::path& program) {
  Paths paths{program};
  std::error_code missing;
  for (const fs::path& folder :
       {program.parent_path(), fs::canonical(program, missing).parent_path()}) {
    if (folder.filename() == "bin") add_installed(paths, folder.parent_path());
  }
  return paths;
}

Ruleset::Ruleset(const Confinement& confinement) : file_bytes_(confinement.file_bytes) {
  if (!confinement.uses_landlock) return;
  rules_ = {create_ruleset(known_rights()), "cannot confine the program"};
  const auto add = [&](const fs::path& path, std::uint64_t rights) {
    const int number = open(path.c_str(), O_PATH | O_CLOEXEC);
    if (number < 0) return;  // What is missing stays out of reach.
    if (!allow(rules_.number(), Descriptor(number, "").number(), rights)) {
      throw_errno("cannot let the program use " + path.string());
    }
  };
  // With a device of its own, root could read a whole disk.
  add(confinement.writable,
      known_rights()[0] & ~(LANDLOCK_ACCESS_FS_MAKE_BLOCK | LANDLOCK_ACCESS_FS_MAKE_CHAR));
  add("/dev/null", LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE);
  for (const Paths* paths : {&system_paths(), &confinement.readable}) {
    for (const fs::path& path : *paths) {
      std::error_code missing;
      add(path, read_or_run | (fs::is_directory(path, missing) ? LANDLOCK_ACCESS_FS_READ_DIR : 0));
    }
  }
}

bool Ruleset::enter() const {
  rlimit size{};
  getrlimit(RLIMIT_FSIZE, &size);
  size.rlim_cur = size.rlim_max = std::min<rlim_t>(file_bytes_, size.rlim_max);
  setrlimit(RLIMIT_FSIZE, &size);
  // Landlock does not apply to a file that is already open, such as one that a shell handed down.
  syscall(SYS_close_range, 3, ~0U, CLOSE_RANGE_CLOEXEC);
  if (rules_.number() < 0) return true;
  // Runtimes read their own part of /proc. It stays open, or Linux could drop it with its rule.
  allow(rules_.number(), open("/proc/self", O_PATH), read_or_run | LANDLOCK_ACCESS_FS_READ_DIR);
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         syscall(SYS_landlock_restrict_self, rules_.number(), 0) == 0;
}

}  // namespace mazecheck
