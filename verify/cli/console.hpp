// Standard output, standard error and Ctrl-C.
#pragma once

#include <string_view>

#include "base/stopwatch.hpp"

namespace mazecheck::cli {

/// Results. They are buffered; a failed write throws std::system_error.
void print(std::string_view text);
void flush();
bool prints_in_colour();

/// One line on standard error, after the results so far.
void note(std::string_view text);

/// A line on standard error that rewrites itself on a terminal, and is silent elsewhere.
class ProgressLine {
 public:
  ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  [[nodiscard]] bool is_visible() const { return visible_; }
  /// Whether `show` would print now, which spares formatting a line for every case.
  [[nodiscard]] bool is_due() const { return visible_ && since_shown_.seconds() >= 0.05; }
  void show(std::string_view text);

 private:
  bool visible_;
  Stopwatch since_shown_;
};

/// From now on, the signals that would end the process only set `interrupted`.
void catch_interrupts();
bool interrupted();

}  // namespace mazecheck::cli
