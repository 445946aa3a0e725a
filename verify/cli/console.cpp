#include "verify/cli/console.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <utility>

#include "base/escape.hpp"
#include "base/files.hpp"
#include "base/process.hpp"

namespace mazecheck::cli {
namespace {

std::string unwritten;
std::atomic<bool> got_signal = false;

bool is_terminal(int stream) { return isatty(stream) != 0 && variable("TERM") != "dumb"; }

void write_error(const std::string& text) { (void)std::fputs(text.c_str(), stderr); }

}  // namespace

void print(std::string_view text) {
  unwritten += text;
  if (unwritten.size() >= 65536) flush();
}

void flush() { write_all(STDOUT_FILENO, std::exchange(unwritten, {}), "standard output"); }

bool prints_in_colour() { return is_terminal(STDOUT_FILENO) && variable("NO_COLOR").empty(); }

void note(std::string_view text) {
  flush();
  write_error(printable(text) + '\n');
}

ProgressLine::ProgressLine() : visible_(is_terminal(STDERR_FILENO)) {}

ProgressLine::~ProgressLine() {
  if (visible_) write_error("\r\x1b[K");
}

void ProgressLine::show(std::string_view text) {
  if (!visible_) return;
  // A line that wrapped could not be rewritten, so wrapping is turned off for it.
  write_error("\r\x1b[K\x1b[?7l" + printable(text) + "\x1b[?7h");
  since_shown_ = {};
}

void catch_interrupts() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE}) {
    // Under nohup, a hang-up is meant to change nothing.
    if (std::signal(number, [](int) { got_signal = true; }) == SIG_IGN && number == SIGHUP) {
      (void)std::signal(number, SIG_IGN);
    }
  }
}

bool interrupted() { return got_signal; }

}  // namespace mazecheck::cli
