#pragma once

#include <functional>
#include <map>
#include <set>
#include <span>
#include <string_view>

#include "driftcheck/claim/language/scopes.hpp"
#include "driftcheck/claim/language/syntax.hpp"
#include "driftcheck/claim/language/terms.hpp"

namespace driftcheck {
struct Lemma;
}

namespace driftcheck::claims {

struct Builtin;

inline bool is_order_symbol(std::string_view name) { return name == "O" || name == "O~" || name == "Õ"; }

/// Turns the syntax of formulas into the terms of a Program, checking names and shapes. Its members are
/// defined by topic: formulas.cpp, subscripts.cpp, conditions.cpp, names.cpp, calls.cpp, rates.cpp,
/// recurrences.cpp, randomness.cpp and uses.cpp.
class Formulas {
 public:
  Formulas(Program& program, std::vector<std::string>& warnings);

  TermWriter& terms() { return terms_; }
  Scopes& scopes() { return scopes_; }

  /// A scalar, a vector or a matrix. `role` says what it is for, in a message.
  TermId read(const Syntax& syntax);
  TermId read_scalar(const Syntax& syntax, std::string_view role);
  /// A scalar that depends on plain ints alone. Those become sizes.
  TermId read_size(const Syntax& syntax, std::string_view role);
  /// A size that does not change within a loop, in the form by which shapes are compared.
  TermId read_extent(const Syntax& syntax);
  /// The sign of `inf` or `-inf`, and 0 for anything else.
  [[nodiscard]] int infinity_in(const Syntax& syntax) const;

  /// A chain gives one assumption for each of its comparisons.
  std::vector<Assertion> read_assumptions(const Syntax& syntax);
  /// A chain gives a link for each of its comparisons, under `and` and `forall` too.
  std::vector<Assertion> read_links(const Syntax& syntax);

  /// It may name `previous`, or a lemma before that.
  Use read_use(const Syntax& use_line, const Lemma* previous);

  void declare(const Syntax& name, Variable variable);
  void declare_random(const Syntax& random_line);
  /// The range of each subscript of a name that is being declared.
  std::vector<Subscripts> read_ranges(const Syntax& declared);
  void define(const Syntax& let_line);
  void define_recurrence(const Syntax& seq_line);

 private:
  using Member = std::function<TermId(std::vector<TermId> subscripts)>;
  /// A member of the recurrence that is being defined.
  struct Pending {
    const Syntax* rule = nullptr;
    bool has_shape = false;
    bool is_read = false;
  };

  [[noreturn]] void refuse(const Syntax& at, std::string_view message) const;
  [[nodiscard]] std::string text_of(const Syntax& syntax) const;
  [[nodiscard]] Shape shape(TermId term) const { return terms_.shape(term); }
  [[nodiscard]] std::string describe(Shape shape) const;
  void need_square(TermId term, const Syntax& at, std::string_view role) const;
  void need_same_shape(TermId left, TermId right, const Syntax& at, std::string_view action) const;
  void make_size(TermId term, const Syntax& at, std::string_view role);
  TermId constant_extent(Count length, const Syntax& at);

  /// A formula or a condition.
  TermId read_any(const Syntax& syntax);
  TermId read_form(const Syntax& syntax);
  TermId read_rows(const Syntax& rows);
  TermId read_power(const Syntax& power);
  TermId combine(TermId left, const Syntax& sign, TermId right);

  TermId read_suffixed(const Syntax& syntax);
  TermId read_index(const Syntax& syntax);
  /// `member` at the subscripts. One that is not a size picks among the values in its range.
  TermId at_subscripts(std::vector<TermId> subscripts, std::span<const Subscripts> ranges, Offset offset,
                       const Member& member);
  TermId read_entry(TermId matrix, const Syntax& subscript);
  [[nodiscard]] const std::vector<Subscripts>& ranges_of(const Meaning& array) const;
  TermId read_member(const Meaning& array, const Syntax& suffixed, std::size_t& next_part);
  TermId read_sequence_member(int sequence, const Syntax& name, const Syntax& subscript);
  Subscripts range_of_index(TermId index, const Syntax& at);

  TermId read_condition(const Syntax& syntax);
  TermId read_logic(const Syntax& syntax);
  std::vector<Assertion> read_chain(const Syntax& chain);
  [[nodiscard]] bool ends_in_rate(const Syntax& syntax) const;
  std::vector<Assertion> read_rate_chain(const Syntax& chain);
  TermId compare(TermId left, const Syntax& sign, TermId right);
  Subscripts read_range(const Syntax& range);
  /// A loop over `range`, whose body is `body()` with the counter in scope.
  TermId read_loop(Operator op, const Syntax& range, Offset offset, const std::function<TermId()>& body);

  void check_names(const Syntax& syntax);
  TermId read_name(const Syntax& name);
  TermId read_call(const Syntax& call);
  [[noreturn]] void refuse_unknown(const Syntax& name) const;

  TermId read_builtin(const Builtin& builtin, const Syntax& call);
  TermId read_builtin_loop(const Builtin& builtin, const Syntax& call);
  TermId read_matrix_function(const Builtin& builtin, const Syntax& call);
  TermId read_weighted_norm(const Syntax& call);
  TermId read_choice(const Syntax& call);
  TermId read_divergence(const Syntax& call);
  TermId read_unit(const Syntax& call);

  RandomVariable read_law(const Syntax& law);
  TermId read_expectation(const Builtin& builtin, const Syntax& call);

  /// Without an equation, the variable must be one that both lemmas share.
  TermId read_given_value(const Variable& wanted, const Syntax* equation, const Syntax& use_line);

  void read_rule(int sequence);
  void give_shape(int sequence, TermId value, const Syntax& at);

  Program& program_;
  std::vector<std::string>& warnings_;
  TermWriter terms_;
  Scopes scopes_;
  std::map<TermId, std::string> extent_names_;
  std::set<TermId> sizes_;
  std::map<int, Pending> pending_;
  std::vector<int> rules_being_read_;
  int depth_ = 0;
  int visits_ = 0;
};

}  // namespace driftcheck::claims
