// One report on several suspects, as for a class.
#pragma once

#include <mazecheck/props/report.hpp>
#include <span>

namespace mazecheck {

/// The heading of a table with one `table_row` for each suspect.
std::string table_heading(std::size_t name_width);
/// The suspect's notes follow its row, indented.
std::string table_row(const Report& report, std::size_t name_width);

std::string to_json(std::span<const Report> reports);
std::string to_junit(std::span<const Report> reports);

}  // namespace mazecheck
