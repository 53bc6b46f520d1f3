#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>

#include "driftcheck/base/error.hpp"
#include "driftcheck/table/reader.hpp"

/// A table is refused with a message, or else its fast and its exact reading of each cell agree.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace driftcheck;
  static const int file = memfd_create("table", 0);
  if (ftruncate(file, 0) != 0 || pwrite(file, data, size, 0) != static_cast<ssize_t>(size)) std::abort();
  try {
    CsvReader reader("/dev/fd/" + std::to_string(file), size % 2 == 0 ? Names{"x"} : Names{});
    const ColumnIndices columns = reader.number_columns();
    while (reader.next()) {
      for (const std::size_t column : columns) {
        const double fast = reader.number(column);
        if (std::isnormal(fast) && fast != to_double(reader.exact(column))) std::abort();
      }
      reader.require_norm_within(columns, 1000);
    }
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
