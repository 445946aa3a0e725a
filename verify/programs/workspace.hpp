// The private folder of a build or of one case, and what becomes of a program's requests there.
//
// It starts all but empty. Under watch, each of the submission's files is copied in at the moment
// when the program asks for it, and whatever the program has to do without is noted.
#pragma once

#include "verify/programs/confinement.hpp"
#include "verify/programs/process.hpp"
#include "verify/programs/submission.hpp"
#include "verify/programs/system_calls.hpp"

namespace mazecheck {

struct Observed : Finished {
  /// The originals of the files that it was given.
  Paths copied_in;
  /// The last thing that it did not get, and what would help.
  std::string hindrance;
};

class Workspace {
 public:
  /// The copy lies `depth` folders below the root, which leaves room for a name such as ../in.txt.
  Workspace(Submission submission, const Confinement& confinement, long depth = 1);

  /// The main source's folder in the copy.
  [[nodiscard]] fs::path start() const { return copy / submission_.main.parent_path(); }
  /// Runs a command there. Only the root may be changed.
  Observed run(Command command, std::string_view input, const Limits& limits,
               const Cancelled& cancelled, bool is_watched);

  const TemporaryFolder root;
  /// It stands for the submission's root.
  fs::path copy = root.path();
  /// Until this file is opened the runtime is starting, and what it probes for is no hindrance.
  fs::path entry;
  /// A file of the submission's that is treated as absent.
  fs::path sample;

 private:
  Response respond(const Request& request);
  /// The file or folder that a path in the copy stands for. Empty if there is none.
  [[nodiscard]] fs::path original_of(const fs::path& path) const;
  void copy_in(const fs::path& path);
  /// Gives a folder's entries as empty files, which are filled once they are asked for.
  void add_placeholders(const fs::path& folder);
  void copy_in_all(const fs::path& folder);
  std::optional<Response> use_scratch(const Request& request);
  [[nodiscard]] bool landlock_will_refuse(const Request& request, const fs::path& path) const;
  void note(const std::string& hindrance);
  Response refuse(const Request& request, int error = EPERM);

  const Submission submission_;
  const Confinement& confinement_;
  /// Stands for /tmp and /dev/shm. It is out of the program's own reach.
  std::optional<TemporaryFolder> scratch_;
  std::set<fs::path> asked_for_;
  std::set<fs::path> placeholders_;
  std::set<std::string> noted_;
  Observed observed_;
  /// The program's first process.
  pid_t leader_ = 0;
};

}  // namespace mazecheck
