#pragma once

#include <deque>
#include <memory>
#include <string>
#include <string_view>

#include "driftcheck/base/text.hpp"
#include "driftcheck/number/rational.hpp"

struct csv_parser;

namespace driftcheck {

inline constexpr std::size_t max_csv_cell_bytes = 1 << 20;
inline constexpr std::size_t max_csv_columns = 100'000;

/// A row that is not blank, with its cells trimmed.
struct CsvRecord {
  Count line = 0;  ///< where it starts, counted from 1
  Names cells;
};

/// Where a line, counted from 1, starts in a text that has it.
std::size_t offset_of_line(std::string_view text, Count line);

/// Turns bytes into records, with libcsv. With a space as the delimiter, a run of them counts as one.
class RecordParser {
 public:
  enum class Quotes { lenient, strict };

  RecordParser(char delimiter, Quotes quotes, Count first_line = 1);
  ~RecordParser();
  RecordParser(const RecordParser&) = delete;
  RecordParser& operator=(const RecordParser&) = delete;

  /// Both add to `ready`. Their InputError starts with the line.
  void feed(std::string_view bytes);
  void finish();

  std::deque<CsvRecord> ready;

 private:
  static void end_cell(void* bytes, std::size_t size, void* self);
  static void end_record(int terminator, void* self);
  [[noreturn]] void refuse(std::string_view cause) const;

  std::unique_ptr<csv_parser> parser_;
  CsvRecord current_;
  Count line_;
  bool after_return_ = false;
};

}  // namespace driftcheck
