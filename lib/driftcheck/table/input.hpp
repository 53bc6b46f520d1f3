#pragma once

#include <filesystem>
#include <memory>

#include "driftcheck/table/layout.hpp"
#include "driftcheck/table/memory_rows.hpp"

namespace driftcheck {

/// Where a request's rows come from. The path `-` is standard input.
using TableInput = std::variant<std::filesystem::path, MemoryTable>;

/// The input must outlive the rows. `expected` holds names that help to tell a file's header from a title.
std::unique_ptr<RowSource> open_rows(const TableInput& input, const Names& expected = {},
                                     CsvHeader rule = CsvHeader::required);

}  // namespace driftcheck
