#pragma once

#include "driftcheck/claim/prove/words/scope.hpp"

// A goal is closed by a sum of columns that cancels. Each is a multiple of a fact, and is not negative.
namespace driftcheck::claims::words {

struct Column {
  Poly value;
  bool is_strict = false;
  int cost = 0;
  std::function<std::optional<Line>()> line;  ///< asked for only if the column is used
  bool needs_known_rows = false;              ///< it is too far-fetched to bring in new monomials
};

/// Whether matrices and sums are looked into, or taken for scalars of which only the facts at hand speak.
enum class Opening { scalars, everything };

/// A monomial that some column should have with this sign.
struct Request {
  Powers monomial;
  int sign = 1;
  std::function<bool(const Powers&)> is_row = [](const Powers&) { return true; };  ///< of the linear program
};

/// The multiples of one fact that answer a request.
void add_multiples(Scope& scope, const Source& source, const Request& request, std::vector<Column>& columns);
/// Those of every fact.
void add_columns(Scope& scope, const Request& request, Opening opening, std::vector<Column>& columns);
/// The sums of those inside up to `depth` nested sums.
void add_sums(Scope& scope, const Request& request, int depth, std::vector<Column>& columns);

/// Squares of two terms that have `cross` as their mixed term, and one of `rows` as another. A row comes with
/// its coefficient in the target, or 0.
void add_squares(Scope& scope, const Request& cross, const std::map<Powers, Rational>& rows,
                 std::vector<Column>& columns);

}  // namespace driftcheck::claims::words
