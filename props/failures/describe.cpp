// A failure in words that can be read without the source.
#include "base/escape.hpp"
#include "props/failures/investigation.hpp"

namespace mazecheck {

std::string detail::side_by_side(const Puzzle& puzzle) {
  std::string text = "\n";
  for (int row = 0; row < side; ++row) {
    for (int plate = 0; plate < side; ++plate) {
      text += "  ";
      for (int column = 0; column < side; ++column) {
        text += puzzle.is_open({plate, row, column}) ? " ." : " #";
      }
    }
    text += '\n';
  }
  return text + "   five plates, # is blocked; for mazecheck solve:\n   " + to_digits(puzzle) +
         '\n';
}

namespace {

std::string line(std::string label, const std::string& text) {
  label.resize(std::max<std::size_t>(label.size() + 1, 10), ' ');
  return label + text + '\n';
}

std::string answer_in_words(int answer) {
  return std::to_string(answer) + (answer == no_route ? " (no route)" : "");
}

std::string wrong_call_in_words(const WrongCall& wrong, const Callee& callee) {
  const std::string simd_target(callee.simd_targets.at(wrong.call.simd_target));
  const Reply& reply = wrong.reply;
  std::string text = detail::side_by_side(wrong.call.puzzle);
  text +=
      line("actual", (reply.answer ? answer_in_words(*reply.answer) : printable(reply.actual)) +
                         (simd_target.empty() ? "" : ", with SIMD target " + simd_target) +
                         (wrong.call.is_concurrent ? ", while other threads were solving" : ""));
  if (wrong.call.question != Question::text) {
    text += line("expected", answer_in_words(wrong.expected));
  }
  return text + (wrong.detail.empty() ? "" : line("detail", wrong.detail));
}

/// Each argument as RapidCheck prints it or, if it cannot, as it is saved.
std::string values_in_words(const Failure& failure) {
  std::string text = "\n";
  for (std::size_t place = 0; place < failure.values.size(); ++place) {
    const Parameter& parameter = failure.property->parameters[place];
    const std::string shown = parameter.show(failure.values[place]);
    // It prints a one-byte integer as a character, and an unknown type as question marks.
    const auto is_text = [](unsigned char byte) { return byte == '\n' || std::isprint(byte) != 0; };
    if (std::ranges::all_of(shown, is_text) && shown.find("<\?\?\?>") == std::string::npos) {
      text += shown + '\n';
      continue;
    }
    SavedValues saved;
    parameter.write(failure.values[place], saved);
    while (!saved.lines.empty()) {
      const std::string key = saved.lines.front().key;
      text += key == "puzzle" ? detail::side_by_side(saved.take_puzzle())
                              : line(key, saved.take_text(key));
    }
  }
  return text;
}

}  // namespace

std::string describe(const Finding& finding, const Callee& callee) {
  std::string text;
  if (const auto* sequence = argument_in<Sequence>(finding.values)) {
    text = "A sequence of " + std::to_string(sequence->earlier.size() + 1) + " puzzles.";
    if (!sequence->earlier.empty()) {
      text += " The first:" + detail::side_by_side(sequence->earlier.front()) + "The last:";
    }
  }
  if (finding.wrong) {
    text += wrong_call_in_words(*finding.wrong, callee);
  } else {
    text += values_in_words(finding);
    if (finding.property->takes_solver) {
      text += "No reply of the solver is wrong, so the claim or the reference is:\n";
    }
    text += finding.assertion + '\n';
  }

  if (finding.needs_earlier_calls) {
    text += line("detail", "earlier calls matter: asked alone, it is right on the last puzzle");
  } else if (finding.when_asked_again && finding.wrong) {
    text += line("detail", "asked again, it gave " + printable(finding.when_asked_again->actual));
  } else if (finding.when_asked_again) {
    text += line("detail",
                 "it passes when run again from its saved values: either earlier cases matter, or "
                 "an argument's write and read do not match");
  }
  const SavedFile& saved = finding.saved;
  return text +
         (saved.why_not_saved.empty() ? "" : line("not saved", printable(saved.why_not_saved)));
}

}  // namespace mazecheck
