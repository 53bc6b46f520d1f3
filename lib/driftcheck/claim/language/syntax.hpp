#pragma once

#include <string_view>
#include <vector>

#include "driftcheck/claim/language/source.hpp"

namespace driftcheck::claims {

/// What a piece of syntax is. A comment lists its parts.
enum class Form {
  file,
  title,
  include_line,  // path
  lemma,         // name, (title), statement...
  expect_line,   // name
  int_line,      // declared..., bound...
  real_line,     // declared..., bound...
  vector_line,   // declared..., dim, (norm)
  simplex_line,  // declared..., dim
  matrix_line,   // declared..., dim, (pd, psd or symmetric), (norm)
  random_line,   // declared..., law
  law,           // name, parameter...
  let_line,      // name, parameter..., body
  seq_line,      // equation...
  assume_line,   // condition...
  show_line,     // condition...
  use_line,      // name, equation..., (range)
  declared,      // name, then first and last for each subscript
  lower_bound,   // open_end or closed_end, formula
  upper_bound,   // formula, open_end or closed_end
  one_bound,     // relation, formula
  norm_bound,    // formula
  equation,      // name, (subscript), formula
  negation,      // condition
  for_all,       // range, condition
  exists,        // range, condition
  // These, up to `suffixed`, give way to their part if they have only one.
  any_of,       // condition...
  all_of,       // condition...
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
  path,
  plus,
  minus,
  times,
  over,
  prime,
  less,
  at_most,
  equal,
  unequal,
  at_least,
  greater,
  open_end,
  closed_end,
  pd,
  psd,
  symmetric,
};

struct Syntax {
  Form form = Form::file;
  Offset offset = 0;
  std::string_view text;  ///< points into the Source
  std::vector<Syntax> parts;

  [[nodiscard]] Offset end() const { return offset + text.size(); }
};

/// Throws InputError at the first thing that does not fit the grammar.
Syntax read_syntax(const Source& source);

/// The same for equations between commas, such as `n = 3, z = [1, 1, 2]`.
Syntax read_equations(const Source& source);

}  // namespace driftcheck::claims
