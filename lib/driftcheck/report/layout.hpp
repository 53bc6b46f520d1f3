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

}  // namespace driftcheck
