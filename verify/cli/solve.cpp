#include <fmt/format.h>
#include <unistd.h>

#include "base/files.hpp"
#include "props/puzzles/oracle.hpp"
#include "verify/cli/commands.hpp"
#include "verify/cli/console.hpp"
#include "verify/explain/explain.hpp"
#include "verify/report/drawing.hpp"

namespace mazecheck::cli {
namespace {

std::string in_words(const Puzzle& puzzle, const Solution& solution) {
  if (solution.answer == no_route) return "No route: " + why_no_route(puzzle) + ".";
  return fmt::format("The best stacking has a route of {} moves.", solution.answer);
}

void print_solution(const Puzzle& puzzle, const SolveArguments& arguments, bool by_reference) {
  const bool needs_route = arguments.explain || arguments.json || !arguments.svg.empty();
  const Solution solution = !by_reference ? solve(puzzle)
                            : needs_route
                                ? confirmed_solution(puzzle)
                                : Solution{.answer = reference_answer(puzzle), .route = {}};
  print(arguments.json ? solution_json(solution) : std::to_string(solution.answer) + '\n');
  if (arguments.explain) {
    print(fmt::format("{}\n{}\n", in_words(puzzle, solution),
                      draw_text(figure_of(puzzle, solution))));
  }
  if (!arguments.svg.empty()) {
    write_file(arguments.svg,
               draw_svg(in_words(puzzle, solution), {}, {figure_of(puzzle, solution)}));
  }
}

}  // namespace

int run_solve(const SolveArguments& arguments) {
  const bool by_reference = arguments.solver == "reference";
  if (arguments.files.empty() && isatty(STDIN_FILENO) != 0) {
    note("Paste 25 rows, then press Ctrl-D.");
  }
  bool is_first = true;
  for (const std::string& file :
       arguments.files.empty() ? std::vector<std::string>{"-"} : arguments.files) {
    // Whoever feeds a pipe may be waiting for the last answer before sending more.
    const auto source = [read = open_source(file)](std::span<char> buffer) {
      flush();
      return read(buffer);
    };
    PuzzleReader reader(source, {file == "-" ? "<stdin>" : file, arguments.strict, note});
    for (; const std::optional<Puzzle> puzzle = reader.next(); is_first = false) {
      if (!is_first && !arguments.svg.empty()) {
        throw std::invalid_argument(
            "--svg draws one puzzle, but there are more; it shows the first");
      }
      print_solution(*puzzle, arguments, by_reference);
      if (by_reference) flush();
    }
  }
  return exit_done;
}

}  // namespace mazecheck::cli
