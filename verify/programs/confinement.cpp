#include "verify/programs/confinement.hpp"

#include <fcntl.h>
#include <fnmatch.h>
#include <linux/capability.h>
#include <linux/landlock.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/process.hpp"

namespace mazecheck {
namespace {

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
    for (std::size_t bit = 0; bit < 64 * rights.size(); ++bit) {
      Rights more = rights;
      more[bit / 64] |= std::uint64_t{1} << bit % 64;
      if (close(create_ruleset(more)) == 0) rights = more;
    }
    return rights;
  }();
  return known;
}

bool allow(int ruleset, int file, std::uint64_t rights) {
  const landlock_path_beneath_attr rule{.allowed_access = rights, .parent_fd = file};
  return syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0;
}

}  // namespace

bool is_within(const fs::path& path, const fs::path& folder) {
  return (path / "").native().starts_with((folder / "").native());
}

fs::path home_folder() { return variable("HOME", "/root"); }

bool has_landlock() { return known_rights() != Rights{}; }

Confinement::Confinement(bool is_wanted) : is_on_(is_wanted && has_landlock()) {
  admit_matches("/dev", "null zero full random urandom tty");
  for (Place& device : places_) device.rights |= LANDLOCK_ACCESS_FS_WRITE_FILE;
  for (const char* sh : {"/bin/sh", "/usr/bin/sh", "/usr/local/bin/sh"}) admit_installation_of(sh);
  // Most of /etc is left out, since root could read its secrets.
  admit_matches("/etc", "ld.so.* local[et]* timezone java* crypto-* gnutls python* pypy* clang");
  admit_matches("/proc", "cpuinfo loadavg meminfo stat");
  for (auto at : {"/usr/share", "/nix/store", "/proc/sys/vm", "/sys/devices/system"}) admit(at);
}

void Confinement::admit(const fs::path& path) {
  std::error_code missing;
  const fs::path real = fs::canonical(path, missing);
  if (missing || allows(real, false)) return;
  places_.push_back({real,
                     {open(real.c_str(), O_PATH | O_CLOEXEC), "cannot read " + path.string()},
                     read_or_run | (fs::is_directory(real) ? LANDLOCK_ACCESS_FS_READ_DIR : 0)});
}

void Confinement::admit_matches(const fs::path& folder, const std::string& patterns) {
  std::error_code missing;
  const Words wanted = split_words(patterns);
  for (const fs::path& entry : fs::directory_iterator(folder, missing)) {
    for (const std::string& pattern : wanted) {
      if (fnmatch(pattern.c_str(), entry.filename().c_str(), 0) == 0) admit(entry);
    }
  }
}

void Confinement::admit_installation_of(const fs::path& program) {
  std::error_code missing;
  for (const fs::path& file : {program, fs::canonical(program, missing)}) {
    if (file.parent_path().filename() != "bin") continue;
    const fs::path prefix = file.parent_path().parent_path();
    const bool is_home =
        prefix.parent_path() == "/home" || fs::equivalent(prefix, home_folder(), missing);
    if (is_home && prefix != "/") {
      // In a home folder, only what bears a toolchain's name is not the user's own.
      for (const char* part : {"lib", "lib64", "libexec", "include"}) {
        admit_matches(prefix / part, "gcc clang c++ python[23]* pypy* lib*.so*");
      }
      continue;
    }
    admit_matches(prefix,
                  "bin lib lib32 lib64 libexec lib_pypy lib-python include conf jre pyvenv.cfg "
                  "*-linux-* Cellar");
    // Homebrew's packages, each in Cellar/NAME/VERSION, use one another.
    const fs::path cellar = prefix.parent_path().parent_path();
    if (cellar.filename() == "Cellar") admit_installation_of(cellar.parent_path() / "bin/sh");
  }
  admit(program);
}

bool Confinement::allows(const fs::path& real_path, bool writes) const {
  return std::ranges::any_of(places_, [&](const Place& place) {
    return is_within(real_path, place.real_path) &&
           (!writes || (place.rights & LANDLOCK_ACCESS_FS_WRITE_FILE) != 0);
  });
}

std::function<bool()> Confinement::entrance_to(const fs::path& writable) const {
  const std::string action = "cannot confine the program";
  const auto rules = std::make_shared<Descriptor>(create_ruleset(known_rights()), action);
  const auto own = std::make_shared<Descriptor>(open(writable.c_str(), O_PATH | O_CLOEXEC), action);
  if (!allow(rules->number(), own->number(), known_rights()[0])) throw_errno(action);
  for (const Place& place : places_) {
    if (!allow(rules->number(), place.file.number(), place.rights)) throw_errno(action);
  }
  return [rules, own] {
    // Runtimes read their own part of /proc. It stays open, or Linux could drop it with its rule.
    allow(rules->number(), open("/proc/self", O_PATH), read_or_run | LANDLOCK_ACCESS_FS_READ_DIR);
    // Root keeps only its way into other users' folders, where a toolchain may lie.
    for (long power = 0; power <= CAP_LAST_CAP; ++power) {
      if (power != CAP_DAC_OVERRIDE) prctl(PR_CAPBSET_DROP, power);
    }
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    return syscall(SYS_landlock_restrict_self, rules->number(), 0) == 0;
  };
}

}  // namespace mazecheck
