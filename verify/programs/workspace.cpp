#include "verify/programs/workspace.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <linux/close_range.h>
#include <sys/socket.h>
#include <sys/syscall.h>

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
  fs::create_directories(start());
}

Observed Workspace::run(Command command, std::string_view input, const Limits& limits,
                        const Cancelled& cancelled, bool is_watched) {
  const std::string home = root.path();
  command.folder = start();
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
    copy_in_all(copy);
    if (confinement_.is_on()) note("Seccomp cannot watch it here; pass --unconfined.");
  }
  if (!is_watched) work();
  if (!entry.empty()) observed_.hindrance = "It did not start.";
  if (finished.signal == SIGSYS) note("Only 64-bit programs can be confined; use -- COMMAND.");
  for (std::error_code no_file; const fs::path& path : asked_for_) {
    const std::string name = path.filename();
    if (fs::file_size(path, no_file) == most_bytes) note(name + " was cut off; use -- COMMAND.");
  }
  boost::erase_all(finished.errors, (copy / "").string());
  return observed_;
}

/// A program may expect to start in any folder from its source's up to the submission's root.
fs::path Workspace::original_of(const fs::path& path) const {
  const fs::path relative = path.lexically_relative(start());
  for (fs::path inner = submission_.main; !inner.empty(); inner = inner.parent_path()) {
    const fs::path original = submission_.root / inner.parent_path() / relative;
    if (is_there(original)) return original.lexically_normal();
  }
  const fs::path at_home = home_folder() / path.lexically_relative(root.path());
  return is_within(path, root.path()) && is_there(at_home) ? at_home : "";
}

// The program can make no links, so a path within the root leads nowhere else.
void Workspace::copy_in(const fs::path& path) {
  if (path.empty() || !asked_for_.insert(path).second) return;
  if (is_there(path) && !placeholders_.contains(path)) return;
  const fs::path original = original_of(path);
  if (original.empty() || original == sample) return copy_in(path.parent_path());
  std::string why = submission_.why_withheld(is_within(path, root.path()) ? original : "");
  const bool is_file = fs::is_regular_file(original);
  if (is_file && fs::file_size(original) > 64 * megabyte) why = "is over 64 MB; use -- COMMAND";
  if (!why.empty()) return note(fmt::format("It needs {}, which {}.", original.string(), why));
  fs::create_directories(is_file ? path.parent_path() : path);
  if (!is_file) return;
  fs::copy_file(original, path, fs::copy_options::overwrite_existing);
  observed_.copied_in.push_back(original);
}

void Workspace::add_placeholders(const fs::path& folder) {
  std::error_code missing;
  for (const auto& original : fs::directory_iterator(original_of(folder), missing)) {
    const fs::path path = folder / original.path().filename();
    if (original.path() == sample || !submission_.why_withheld(original).empty()) continue;
    if (asked_for_.contains(path) || is_there(path)) continue;
    placeholders_.insert(path);
    if (original.is_directory()) {
      fs::create_directory(path);
    } else {
      write_file(path, "");
    }
  }
}

void Workspace::copy_in_all(const fs::path& folder) {
  add_placeholders(folder);
  for (const fs::path& path : entries_of(folder)) {
    if (asked_for_.size() > 1000) return note("Its folder holds over 1000 files.");
    copy_in(path);
    if (fs::is_directory(path) && !fs::is_symlink(original_of(path))) copy_in_all(path);
  }
}

/// What a runtime has probed for while starting is no hindrance later either.
void Workspace::note(const std::string& hindrance) {
  if (noted_.insert(hindrance).second && entry.empty()) observed_.hindrance = hindrance;
}

Response Workspace::refuse(const Request& request, int error) {
  note(fmt::format("{}({}) was refused; pass --unconfined.", request.name, request.path.c_str()));
  return {error};
}

/// tmpfile and semaphores ignore TMPDIR. Their files are made elsewhere, and handed to the program.
std::optional<Response> Workspace::use_scratch(const Request& request) {
  static const std::set<fs::path> shared{"/tmp", "/dev/shm"};
  const fs::path& path = request.path;
  const int flags = request.open_flags;
  const bool is_nameless = (flags & O_TMPFILE) == O_TMPFILE && shared.contains(path);
  if (!is_nameless && (!shared.contains(path.parent_path()) || is_there(path))) return {};
  if (!scratch_) scratch_.emplace();
  const fs::path file = scratch_->path() / (is_nameless ? "" : path.filename());
  const fs::path other = scratch_->path() / request.new_path.filename();
  if ((flags & O_CREAT) == 0 && !is_there(file)) return {};
  if (request.action == Action::open) return opened(open(file.c_str(), flags | O_CLOEXEC, 0600));
  if (request.action == Action::unlink) return Response{unlink(file.c_str()) == 0 ? 0 : errno};
  const bool links =
      request.action == Action::link && shared.contains(request.new_path.parent_path());
  return links ? Response{link(file.c_str(), other.c_str()) == 0 ? 0 : errno} : refuse(request);
}

bool Workspace::landlock_will_refuse(const Request& request, const fs::path& path) const {
  const std::string leader = fmt::format("/proc/{}", leader_);
  const bool is_itself = holds_any(path.native(), {"/proc/self", "/proc/net/", leader + '/'}) &&
                         is_there(fmt::format("{}/task/{}", leader, request.thread));
  const bool is_stream = path.native().starts_with("/dev/std") || is_within(path, "/dev/fd");
  if (path.empty() || is_itself || is_stream || request.action == Action::look) return false;
  const bool writes = request.action > Action::run || (request.open_flags & O_ACCMODE) != O_RDONLY;
  std::error_code unreachable;
  const fs::path real = fs::weakly_canonical(path, unreachable);
  return is_there(writes ? real.parent_path() : real) && !is_within(real, root.path()) &&
         !confinement_.allows(real, writes);
}

Response Workspace::respond(const Request& request) try {
  const auto& [name, action, thread, arguments, path, new_path, flags] = request;
  if (leader_ == 0) leader_ = thread;
  if (path == entry && action != Action::look) entry.clear();
  const bool overwrites = (flags & O_TRUNC) != 0 && asked_for_.insert(path).second;
  copy_in(overwrites ? path.parent_path() : path);
  copy_in(new_path);
  if ((flags & O_DIRECTORY) != 0 && is_within(path, copy)) add_placeholders(path);
  if (!confinement_.is_on()) return {};

  const bool is_own = is_within(path, root.path());
  const auto [first, second, third] = arguments;
  // shutil.copy and the like only need to hear that a mode or a time was set.
  if (action == Action::set_attribute && (is_own || path.empty())) return refuse(request, 0);
  // Runtimes probe for a network. A local socket satisfies them, and reaches nothing by itself.
  if (action == Action::make_socket && first == AF_INET6) return {EAFNOSUPPORT};
  if (action == Action::make_socket && (second & ~(SOCK_CLOEXEC | SOCK_NONBLOCK)) == SOCK_STREAM) {
    return opened(socket(AF_UNIX, second | SOCK_CLOEXEC, 0));
  }
  if (action == Action::use_address && is_own) return {};
  if (action == Action::use_address && !path.empty() && !is_there(path)) return {ENOENT};
  if (action == Action::signal && (first == 0 || getsid(std::abs(first)) == leader_)) return {};
  if (action == Action::signal && first > 0 && getsid(first) < 0) return {ESRCH};
  if (action > Action::unlink) return refuse(request);

  if (std::optional<Response> response = use_scratch(request)) return *std::move(response);
  // Landlock makes the refusal itself, so it is only noted.
  for (const fs::path& either : {path, new_path}) {
    if (landlock_will_refuse(request, either)) refuse(request);
  }
  const bool writes = (flags & O_ACCMODE) == O_WRONLY || (flags & O_ACCMODE) == O_RDWR;
  return (flags & O_TRUNC) != 0 && !writes ? refuse(request) : Response{};
} catch (const std::system_error& error) {
  note(error.what());
  return {error.code().value()};
}

}  // namespace mazecheck
