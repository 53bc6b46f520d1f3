#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "driftcheck/finding/finding.hpp"

// What the formats for readers share.
namespace driftcheck {

/// The labelled columns of a table, as text.
struct Grid {
  std::vector<std::string> header;
  std::vector<bool> numeric;  ///< for each column: align it right
  std::vector<std::vector<std::string>> rows;
};

Grid to_grid(const Table& table, int digits);

/// `text` made safe between HTML or SVG tags, and inside a quoted attribute.
std::string escape_markup(std::string_view text);

const Finding& part_of(const Finding& finding, std::string_view id);
/// The false links of a claim, and what is given to them.
Typeset lines_against(const Typeset& claim);
/// The links of a repair, or the last if they are many, and what is given to them but not to the broken
/// claim.
Typeset lines_of_repair(const Typeset& repair, const Typeset& broken);

}  // namespace driftcheck
