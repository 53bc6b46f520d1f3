#pragma once

#include <functional>

#include "driftcheck/base/error.hpp"
#include "driftcheck/parallel/execution.hpp"

namespace driftcheck {

/// V, summed over the rows first, …, end − 1 of a log, is singular in floating point.
struct SingularRows : PrecisionError {
  SingularRows(Count first_row, Count end_row)
      : PrecisionError("V is singular in floating point"), first(first_row), end(end_row) {}

  Count first;
  Count end;
};

/// As for_each_index, but of several SingularRows it throws that of the least index, whatever the threads.
void for_each_gram(Count count, std::string_view task, const Execution& execution,
                   const std::function<void(Count)>& work);

}  // namespace driftcheck
