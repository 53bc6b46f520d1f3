#pragma once

#include <string_view>
#include <vector>

#include "driftcheck/claim/source.hpp"

namespace driftcheck::claims {

/// What a piece of syntax is. A comment lists its parts.
enum class Form {
  file,
  title,
  int_line,     // declared..., lower, upper
  real_line,    // declared..., bracket, lower, upper, bracket
  vector_line,  // declared..., dim, norm
  matrix_line,  // declared..., dim, (psd or symmetric), norm
  let_line,     // name, parameter..., body
  assume_line,  // chain...
  show_line,    // chain
  declared,     // name, (first, last)
  chain,        // side, relation, side, ...
  terms,        // operand, operator, operand, ...
  factors,      // operand, operator, operand, ...
  signed_term,  // (sign), operand
  power,        // base, exponent
  suffixed,     // operand, then subscripts and primes
  call,         // name, argument...
  range,        // name, first, last
  subscript,    // index...
  rows,         // row...
  row,          // entry...
  // The rest have no parts.
  number,
  name,
  plus,
  minus,
  times,
  over,
  prime,
  less,
  at_most,
  equal,
  at_least,
  greater,
  open_end,
  closed_end,
  psd,
  symmetric,
};

struct Syntax {
  Form form = Form::file;
  Offset offset = 0;
  std::string_view text;  ///< points into the Source
  std::vector<Syntax> parts;
};

/// Throws InputError at the first thing that does not fit the grammar.
Syntax read_syntax(const Source& source);

}  // namespace driftcheck::claims
