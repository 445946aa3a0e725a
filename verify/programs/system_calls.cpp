#include "verify/programs/system_calls.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <linux/filter.h>
#include <linux/fs.h>
#include <poll.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <fstream>
#include <future>
#include <map>

#include "verify/programs/process.hpp"

namespace mazecheck {
namespace {

struct SystemCall {
  Action action;
  /// The index of its path among its arguments, or -1. At 1, a folder's descriptor precedes it.
  int path;
  std::string name;
};

const std::map<int, SystemCall> system_calls = [] {
  std::map<int, SystemCall> calls;
  const auto add = [&](Action action, const char* with_path, const char* with_folder,
                       const char* plain = "") {
    for (const auto& [path, names] : {std::pair(0, with_path), {1, with_folder}, {-1, plain}}) {
      for (const std::string& name : split_words(names)) {
        const int number = seccomp_syscall_resolve_name(name.c_str());
        if (number >= 0) calls[number] = {action, path, name};
      }
    }
  };
  add(Action::look, "stat lstat access chdir readlink",
      "newfstatat statx faccessat faccessat2 readlinkat");
  add(Action::open, "open", "openat");
  add(Action::run, "execve", "execveat");
  add(Action::change, "creat mkdir rmdir rename", "mkdirat renameat renameat2");
  add(Action::link, "link", "linkat");
  add(Action::unlink, "unlink", "unlinkat");
  add(Action::set_attribute,
      "chmod chown lchown utime utimes setxattr lsetxattr removexattr lremovexattr",
      "fchmodat fchownat futimesat utimensat", "fchmod fchown fsetxattr fremovexattr");
  add(Action::make_socket, "", "", "socket");
  add(Action::use_address, "", "", "bind connect");
  add(Action::signal, "", "", "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo");
  add(Action::forbidden, "truncate mknod", "mknodat",
      "symlink symlinkat pidfd_send_signal add_key keyctl request_key mq_open mq_unlink msgget "
      "msgctl msgrcv msgsnd semget semctl semop semtimedop shmget shmctl shmat");
  return calls;
}();

std::string compiled_filter(bool watches) {
  const std::shared_ptr<void> filter(seccomp_init(SCMP_ACT_ALLOW), seccomp_release);
  const auto add = [&](std::uint32_t result, int number, auto... tests) {
    const int error = -seccomp_rule_add(filter.get(), result, number, sizeof...(tests), tests...);
    if (error != 0) throw std::system_error(error, std::generic_category(), "seccomp");
  };
  const auto masked = [](unsigned index, scmp_datum_t mask, scmp_datum_t value) {
    return scmp_arg_cmp{index, SCMP_CMP_MASKED_EQ, mask, value};
  };
  constexpr std::uint32_t refuse = SCMP_ACT_ERRNO(EPERM);
  for (const auto& [number, call] : system_calls) {
    if (watches || call.action > Action::unlink) add(watches ? SCMP_ACT_NOTIFY : refuse, number);
    if (watches || call.action != Action::open) continue;
    // Before Linux 6.2, Landlock lets O_TRUNC empty a file that is not opened for writing.
    add(refuse, number, masked(call.path + 1, O_ACCMODE | O_TRUNC, O_RDONLY | O_TRUNC));
    add(refuse, number, masked(call.path + 1, O_ACCMODE | O_TRUNC, O_ACCMODE | O_TRUNC));
  }
  add(refuse, SCMP_SYS(ioctl), masked(1, UINT32_MAX, FS_IOC_SETFLAGS));
  add(refuse, SCMP_SYS(ioctl), masked(1, UINT32_MAX, FS_IOC_FSSETXATTR));
  add(refuse, SCMP_SYS(prlimit64), scmp_arg_cmp{0, SCMP_CMP_NE, 0, 0});
  add(refuse, SCMP_SYS(socketpair), masked(1, SOCK_DGRAM | SOCK_SEQPACKET, SOCK_DGRAM));
  // These newer calls do the same things, and their callers fall back on the older ones. The
  // numbers are fchmodat2, setxattrat, removexattrat and file_setattr, which libseccomp may lack.
  for (const int number : {SCMP_SYS(openat2), SCMP_SYS(io_uring_setup), 452, 463, 466, 469}) {
    add(SCMP_ACT_ERRNO(ENOSYS), number);
  }
  const Descriptor file = file_holding("");
  seccomp_export_bpf(filter.get(), file.number());
  return read_file(fmt::format("/proc/self/fd/{}", file.number()));
}

int load(const std::string& filter, unsigned flags) {
  const sock_fprog program{static_cast<std::uint16_t>(filter.size() / sizeof(sock_filter)),
                           reinterpret_cast<sock_filter*>(const_cast<char*>(filter.data()))};
  flags |= SECCOMP_FILTER_FLAG_SPEC_ALLOW;  // An older kernel would slow the program down.
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  return static_cast<int>(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program));
}

/// A call whose paths cannot be read counts as one to refuse.
Request request_in(const seccomp_notif& notice) try {
  const SystemCall& call = system_calls.at(notice.data.nr);
  const auto* arguments = notice.data.args;
  Request request{call.name, call.action, static_cast<pid_t>(notice.pid)};
  std::copy_n(arguments, request.arguments.size(), request.arguments.begin());
  const std::string process = fmt::format("/proc/{}/", notice.pid);
  const Descriptor memory(open((process + "mem").c_str(), O_RDONLY | O_CLOEXEC), "");
  const auto text_at = [&](std::uint64_t address) {
    std::array<char, PATH_MAX + 1> text{};
    const ssize_t size = pread(memory.number(), text.data(), PATH_MAX, static_cast<off_t>(address));
    return std::string(size > 0 ? text.data() : "");
  };
  const auto path_in = [&](int index, int offset = 0) {
    fs::path path = text_at(arguments[index] + offset);
    const int folder = call.path == 1 ? request.arguments[index - 1] : AT_FDCWD;
    const std::string base = process + (folder == AT_FDCWD ? "cwd" : fmt::format("fd/{}", folder));
    if (path.is_relative() && !path.empty()) path = fs::read_symlink(base) / path;
    return (path / "").lexically_normal().parent_path();
  };
  if (call.path >= 0) request.path = path_in(call.path);
  const bool has_two = call.action == Action::link || call.name.starts_with("rename");
  if (has_two) request.new_path = path_in(2 * call.path + 1);
  if (call.action == Action::use_address && text_at(arguments[1]) == std::string{AF_UNIX}) {
    request.path = path_in(1, sizeof(sa_family_t));
  }
  if (call.action == Action::open) request.open_flags = request.arguments[call.path + 1];
  return request;
} catch (const std::system_error&) {
  return {system_calls.at(notice.data.nr).name, Action::forbidden};
}

void send(int listener, std::uint64_t id, const Response& response) {
  seccomp_notif_resp result{id, 0, -response.error.value_or(0), 0};
  if (const int file = response.file.number(); file >= 0) {
    const seccomp_notif_addfd gift{id, 0, static_cast<std::uint32_t>(file), 0, O_CLOEXEC};
    result.val = ioctl(listener, SECCOMP_IOCTL_NOTIF_ADDFD, &gift);
    if (result.val < 0) result.error = -errno;
  } else if (!response.error) {
    result.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
  }
  ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &result);
}

}  // namespace

std::function<bool()> refusal_of_unguarded_calls() {
  static const std::string filter = compiled_filter(false);
  return [] { return load(filter, 0) == 0; };
}

bool watch(const std::function<void()>& work,
           const std::function<Response(const Request&)>& respond) {
  static const std::string filter = compiled_filter(true);
  static const bool is_new_enough = seccomp_api_get() >= 6;
  int yama = 0;  // From 2 on, the memory of a child may not be read.
  std::ifstream("/proc/sys/kernel/yama/ptrace_scope") >> yama;
  if (yama >= 2 || !is_new_enough) return false;
  // A filter holds for one thread and the processes that it starts, so the work gets its own.
  std::promise<std::pair<int, std::uint32_t>> listening;
  std::future<void> done = std::async(std::launch::async, [&] {
    const int number = load(filter, SECCOMP_FILTER_FLAG_NEW_LISTENER);
    listening.set_value({number, gettid()});
    if (number >= 0) work();
  });
  const auto [number, worker] = listening.get_future().get();
  if (number < 0) return false;
  const Descriptor listener(number, "");
  // Since Linux 6.6 this lets both sides take turns on one processor, which is much quicker.
  ioctl(number, SECCOMP_IOW(4, std::uint64_t), 1);
  while (done.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
    pollfd called{number, POLLIN, 0};
    seccomp_notif notice{};
    if (poll(&called, 1, 20) <= 0 || called.revents != POLLIN) continue;
    if (ioctl(number, SECCOMP_IOCTL_NOTIF_RECV, &notice) != 0) continue;
    // The worker's own calls go through as they are.
    const auto request = notice.pid == worker ? std::nullopt : std::optional(request_in(notice));
    if (seccomp_notify_id_valid(number, notice.id) != 0) continue;  // The caller has died.
    send(number, notice.id, request ? respond(*request) : Response{});
  }
  done.get();
  return true;
}

}  // namespace mazecheck
