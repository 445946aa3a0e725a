#include "verify/programs/workspace.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <linux/close_range.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <boost/algorithm/string/erase.hpp>
#include <csignal>

namespace mazecheck {
namespace {

bool is_there(const fs::path& path) { return access(path.c_str(), F_OK) == 0; }

Response opened(int file) { return file < 0 ? Response{errno} : Response{.file = {file, ""}}; }

}  // namespace

Workspace::Workspace(Submission submission, const Confinement& confinement, long depth)
    : root(fs::canonical(fs::temp_directory_path())),
      submission_(std::move(submission)),
      confinement_(confinement) {
  while (depth-- > 0) copy /= "source";
  fs::create_directories(copy / submission_.main.parent_path());
}

Observed Workspace::run(Command command, std::string_view input, const Limits& limits,
                        const Cancelled& cancelled, bool is_watched) {
  const std::string home = root.path();
  command.folder = copy / submission_.main.parent_path();
  command.environment = command.environment + Words{"HOME=" + home, "TMPDIR=" + home};
  const auto confine = confinement_.is_on() ? confinement_.entrance_to(home) : command.prepare;
  const auto filter = confinement_.is_on() ? refusal_of_unguarded_calls() : command.prepare;
  const auto most_bytes = static_cast<rlim_t>(limits.file_bytes);
  command.prepare = [&, size = rlimit{most_bytes, most_bytes}] {
    setrlimit(RLIMIT_FSIZE, &size);
    // Landlock does not apply to a file that is already open, such as one that a shell handed down.
    syscall(SYS_close_range, 3, ~0U, CLOSE_RANGE_CLOEXEC);
    return confine() && (is_watched || filter());
  };
  Finished& finished = observed_;
  const auto work = [&] { finished = run_process(command, input, limits, cancelled); };
  leader_ = 0;
  if (is_watched && !watch(work, std::bind_front(&Workspace::respond, this))) {
    is_watched = false;
    entry.clear();
    list(copy, true);
    if (confinement_.is_on())
      note("Seccomp cannot tell here what it was refused; pass --unconfined.");
  }
  if (!is_watched) work();
  if (!entry.empty()) observed_.hindrance = "It did not start.";
  if (finished.signal == SIGSYS) note("Only 64-bit programs can be confined; use -- COMMAND.");
  for (std::error_code no_file; const fs::path& path : asked_for_) {
    if (fs::file_size(path, no_file) != most_bytes) continue;
    note(path.filename().string() + " was cut off at the limit for a file; use -- COMMAND.");
  }
  boost::erase_all(finished.errors, (copy / "").string());
  return observed_;
}

/// A program may expect to start in any folder from its source's up to the submission's root.
fs::path Workspace::original_of(const fs::path& path) const {
  const fs::path relative = path.lexically_relative(copy / submission_.main.parent_path());
  for (fs::path start = submission_.main; !start.empty(); start = start.parent_path()) {
    const fs::path original = submission_.root / start.parent_path() / relative;
    if (is_there(original)) return original.lexically_normal();
  }
  const fs::path at_home = home_folder() / path.lexically_relative(root.path());
  return is_within(path, root.path()) && is_there(at_home) ? at_home : "";
}

// The program can make no links, so a path within the root leads nowhere else.
void Workspace::bring(const fs::path& path) {
  if (path.empty() || !asked_for_.insert(path).second) return;
  if (is_there(path) && !placeholders_.contains(path)) return;
  const fs::path original = original_of(path);
  if (original.empty() || original == sample) return bring(path.parent_path());
  std::string why = submission_.why_withheld(is_within(path, root.path()) ? original : "");
  const bool is_file = fs::is_regular_file(original);
  if (is_file && fs::file_size(original) > 64 * megabyte) why = "is over 64 MB; use -- COMMAND";
  if (!why.empty()) return note(fmt::format("It needs {}, which {}.", original.string(), why));
  observed_.was_helped = true;
  fs::create_directories(is_file ? path.parent_path() : path);
  if (is_file)
    fs::copy_file(observed_.brought.emplace_back(original), path,
                  fs::copy_options::overwrite_existing);
}

void Workspace::list(const fs::path& folder, bool brings_all) {
  std::error_code missing;
  for (const auto& original : fs::directory_iterator(original_of(folder), missing)) {
    const fs::path path = folder / original.path().filename();
    if (original.path() == sample || !submission_.why_withheld(original).empty()) continue;
    if (brings_all) {
      bring(path);
      if (!original.is_symlink()) list(path, true);
    } else if (!asked_for_.contains(path) && !is_there(path) && placeholders_.insert(path).second) {
      original.is_directory() ? (void)fs::create_directory(path) : write_file(path, "");
    }
  }
}

void Workspace::note(const std::string& hindrance) {
  if (noted_.insert(hindrance).second && entry.empty()) observed_.hindrance = hindrance;
}

Response Workspace::refuse(const Request& request, int error) {
  note(fmt::format("It was refused {}({}); pass --unconfined.", request.name,
                   request.path.string()));
  return {error};
}

/// tmpfile and semaphores ignore TMPDIR. Their files are made elsewhere, and handed to the program.
std::optional<Response> Workspace::use_scratch(const Request& request) {
  const auto is_shared = [](const fs::path& folder) {
    return folder == "/tmp" || folder == "/dev/shm";
  };
  const bool is_nameless = (request.open_flags & O_TMPFILE) == O_TMPFILE && is_shared(request.path);
  if (!is_nameless && (!is_shared(request.path.parent_path()) || is_there(request.path))) return {};
  if (!scratch_) scratch_.emplace();
  const fs::path file = scratch_->path() / (is_nameless ? "" : request.path.filename());
  if ((request.open_flags & O_CREAT) == 0 && !is_there(file)) return {};
  observed_.was_helped = true;
  if (request.action == Action::open)
    return opened(open(file.c_str(), request.open_flags | O_CLOEXEC, 0600));
  if (request.action == Action::unlink) return Response{unlink(file.c_str()) == 0 ? 0 : errno};
  if (request.action != Action::link || !is_shared(request.new_path.parent_path()))
    return refuse(request);
  const fs::path other = scratch_->path() / request.new_path.filename();
  return Response{link(file.c_str(), other.c_str()) == 0 ? 0 : errno};
}

/// Landlock does the refusing, by the same rules.
void Workspace::note_refusal(const Request& request, const fs::path& path) {
  const bool is_leader = is_there(fmt::format("/proc/{}/task/{}", leader_, request.thread));
  const bool is_stream = path.native().starts_with("/dev/std") || is_within(path, "/dev/fd") ||
                         is_within(path, "/proc/self/fd");
  const bool is_itself =
      is_within(path, "/proc/self") || is_within(path, fmt::format("/proc/{}", leader_));
  if (path.empty() || is_stream || (is_itself && is_leader)) return;
  const bool writes = request.action > Action::run || (request.open_flags & O_ACCMODE) != O_RDONLY;
  std::error_code unreachable;
  const fs::path real = fs::weakly_canonical(path, unreachable);
  if (is_within(real, root.path()) || confinement_.allows(real, writes)) return;
  if (is_there(writes ? real.parent_path() : real)) {
    note(fmt::format("It may not {} {}; pass --unconfined.", writes ? "change" : "read",
                     path.string()));
  }
}

Response Workspace::respond(const Request& request) try {
  if (leader_ == 0) leader_ = request.thread;
  if (request.path == entry && request.action != Action::look) entry.clear();
  const int flags = request.open_flags;
  const bool overwrites = (flags & O_TRUNC) != 0 && asked_for_.insert(request.path).second;
  bring(overwrites ? request.path.parent_path() : request.path);
  bring(request.new_path);
  if ((flags & O_DIRECTORY) != 0 && is_within(request.path, copy)) list(request.path, false);
  if (!confinement_.is_on()) return {};

  const bool is_own = is_within(request.path, root.path());
  const auto [first, second, third] = request.arguments;
  observed_.was_helped |= request.action > Action::unlink && entry.empty();
  switch (request.action) {
    case Action::stamp:  // Modes, times and owners. shutil.copy only needs to hear of success.
      return refuse(request, is_own || request.path.empty() ? 0 : EPERM);
    case Action::socket:  // Runtimes probe for a network. A local socket satisfies them.
      if (first == AF_INET6) return {EAFNOSUPPORT};
      if ((second & ~(SOCK_CLOEXEC | SOCK_NONBLOCK)) != SOCK_STREAM) return refuse(request);
      return opened(socket(AF_UNIX, second | SOCK_CLOEXEC, 0));
    case Action::dial:
      if (is_own) return {};
      return request.path.empty() || is_there(request.path) ? refuse(request) : Response{ENOENT};
    case Action::signal:
      if (first > 0 && getsid(first) < 0) return {ESRCH};
      return first == 0 || getsid(std::abs(first)) == leader_ ? Response{} : refuse(request);
    case Action::other:
      return refuse(request);
    default:
      if (std::optional<Response> response = use_scratch(request)) return *std::move(response);
      if (request.action == Action::look) return {};
      for (const fs::path& path : {request.path, request.new_path}) note_refusal(request, path);
      const bool writes = (flags & O_ACCMODE) == O_WRONLY || (flags & O_ACCMODE) == O_RDWR;
      return (flags & O_TRUNC) != 0 && !writes ? refuse(request) : Response{};
  }
} catch (const std::system_error& error) {
  note(error.what());
  return {error.code().value()};
}

}  // namespace mazecheck
