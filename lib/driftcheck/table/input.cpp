#include "driftcheck/table/input.hpp"

#include "driftcheck/table/reader.hpp"

namespace driftcheck {

std::unique_ptr<RowSource> open_rows(const TableInput& input, const Names& expected, CsvHeader rule) {
  if (const auto* table = std::get_if<MemoryTable>(&input)) return std::make_unique<MemoryRows>(*table);
  return std::make_unique<CsvReader>(std::get<std::filesystem::path>(input), expected, rule);
}

}  // namespace driftcheck
