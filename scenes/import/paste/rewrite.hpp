// Notations that tokens alone cannot read are first rewritten as ones that they can. Lines keep their
// numbers.
#pragma once

#include <string>
#include <string_view>

#include "scenes/import/paste/report.hpp"

namespace sat::paste {

// Typographic minus signs, blanks, quotes and brackets become ASCII; colour codes and escapes go.
std::string with_plain_characters(std::string_view text);

// Each row under a header that names an x and a y column becomes {x: 1, y: 2}.
std::string with_tables_as_records(std::string_view text, Report& report);

// SVG path data of straight lines becomes lists of points.
std::string with_paths_as_lists(std::string_view text, Report& report);

}  // namespace sat::paste
