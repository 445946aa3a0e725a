// A failure in words that can be read without the source.
#include <algorithm>
#include <mazecheck/solver/text.hpp>

#include "props/checks/check.hpp"

namespace mazecheck {
namespace detail {

// <mazecheck/props/rapidcheck.hpp> prints a puzzle with this too.
std::string side_by_side(const Puzzle& puzzle) {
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

}  // namespace detail

namespace {

std::string line(std::string label, const std::string& text) {
  label.resize(10, ' ');
  return label + text + '\n';
}

std::string answer_in_words(int answer) {
  return std::to_string(answer) + (answer == no_route ? " (no route)" : "");
}

std::string reply_in_words(const Call& call) {
  const bool has_answer = call.outcome.verdict == Verdict::pass && call.ability != Ability::text;
  return (has_answer ? answer_in_words(call.outcome.answer) : call.outcome.actual) +
         (call.simd_target.empty() ? "" : ", with SIMD target " + std::string(call.simd_target)) +
         (call.is_concurrent ? ", while other threads were solving" : "");
}

std::string numbers(const std::array<int, side>& values) {
  std::string text;
  for (const int value : values) text += (text.empty() ? "" : " ") + std::to_string(value);
  return text;
}

std::string values_in_words(const Case& given, Property::Takes takes) {
  const auto [layer, row, column] = given.cell;
  return (takes.turns ? line("turns", numbers(given.turns)) : "") +
         (takes.order ? line("order", numbers(given.order)) : "") +
         (takes.corner ? line("corner", corner_name(given.corner)) : "") +
         (takes.cell
              ? line("cell", "plate " + std::to_string(layer + 1) + ", row " +
                                 std::to_string(row + 1) + ", column " + std::to_string(column + 1))
              : "");
}

std::string earlier_in_words(const std::vector<Puzzle>& earlier) {
  if (earlier.empty()) return "";
  return "A sequence of " + std::to_string(earlier.size() + 1) +
         " puzzles. The first:" + detail::side_by_side(earlier.front()) + "The last:";
}

}  // namespace

std::string corner_name(Cell corner) {
  return std::string(corner.layer == 0 ? "bottom " : "top ") +
         (corner.row == 0 ? "north" : "south") + (corner.column == 0 ? "-west" : "-east") +
         " corner";
}

std::string describe(const Failure& failure) {
  std::string text =
      earlier_in_words(failure.given.earlier) + detail::side_by_side(failure.puzzle());
  if (!failure.wrong_call) {
    return text + values_in_words(failure.given, failure.property->takes) +
           "No reply of the solver is wrong, so the claim or the reference is:\n" +
           failure.assertion + '\n';
  }
  text += line("actual", reply_in_words(failure.wrong()));
  if (failure.wrong().ability != Ability::text) {
    text += line("expected", answer_in_words(failure.expected));
  }
  if (!failure.detail.empty()) text += line("detail", failure.detail);
  if (failure.needs_earlier_calls) {
    text += line("detail", "earlier calls matter: asked alone, it is right on the last puzzle");
  }
  return text;
}

}  // namespace mazecheck
