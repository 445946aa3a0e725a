// What the formats of a report share, and the report on a class. All of it is printable.
#pragma once

#include <span>

#include "verify/report/drawing.hpp"

namespace mazecheck {

std::string headline(const Report& report);

/// Expected, actual and, where known, the detail and the cause, as lines of at most `width`.
std::vector<std::string> facts_of(const Report& report, std::size_t width);

/// The plates as given, and then the illustration or else the best stacking.
std::vector<Figure> figures_of(const Counterexample& found);

/// Cuts between words, into lines of at most `width` characters.
std::vector<std::string> wrapped(std::string_view text, std::size_t width);

/// The cases by property and by answer, which --verbose adds to `to_text`.
std::string counts_text(const Report& report);

/// The heading of a table with one `table_row` for each suspect.
std::string table_heading(std::size_t name_width);
/// The suspect's notes follow its row, indented.
std::string table_row(const Report& report, std::size_t name_width);

std::string to_json(std::span<const Report> reports);
std::string to_junit(std::span<const Report> reports);

}  // namespace mazecheck
