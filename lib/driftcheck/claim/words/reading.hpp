#pragma once

#include <set>

#include "driftcheck/claim/language/program.hpp"
#include "driftcheck/claim/words/functions.hpp"

namespace driftcheck::claims::words {

/// Wherever `need` holds and the variables lie in their domains, the term is defined and has this value.
struct Reading {
  Poly value;
  Atom need = all_of({});
};

/// If the condition holds, so does the conclusion.
struct Inference {
  Atom condition;
  Atom conclusion;
};

/// Reads the terms of a lemma as normal forms. What these cannot express throws PastLimit.
class Reader {
 public:
  /// The variables stand for themselves.
  explicit Reader(const Program& program);
  /// The variables take these values. That of an array is a family, for each of its subscripts.
  Reader(const Program& program, std::span<const Poly> values);

  Reading read(TermId id);
  /// Reads a term in which the counters have these values, from a level on.
  Reading read_at(TermId id, const std::vector<Poly>& counters, int level = 0);
  /// Enough for the assertion to be defined and true.
  Atom enough_for(const Assertion& assertion);
  /// What follows from its being defined and true.
  Atom following_from(const Assertion& assertion);
  /// Enough for the hypotheses to be met; and some of what follows from that.
  Atom enough_for_hypotheses();
  Atom following_from_hypotheses();
  /// Enough for every declaration to have a meaning.
  Atom enough_for_meaning();
  /// The squares and quadratic forms among the terms before this one are not negative.
  Atom squares_before(TermId end);
  /// The rule of a recurrence, at one member.
  Inference rule_for(const Atom& member);
  [[nodiscard]] const Poly& value_of(int variable) const;

 private:
  enum class Role { enough, following, meaning };
  /// The first subscript that has a value, and the first round of the rules.
  struct Beginning {
    Rational subscript;
    Rational round;
  };

  Dim dim(TermId id, std::vector<Poly>& needs);
  Poly declared(const Variable& variable, Node member);
  Atom domain_of(const Variable& variable, const Poly& value, Role role, std::size_t subscript = 0);
  Poly value_of(const Term& term, std::vector<Poly>& needs);
  Poly reciprocal(TermId id, std::vector<Poly>& needs);
  Poly value_of_loop(const Term& term, std::vector<Poly>& needs);
  Poly value_of_member(const Term& term, std::vector<Poly>& needs);
  Poly member_of(int sequence, const Poly& subscript);
  [[nodiscard]] bool stays_positive(int sequence) const;
  Beginning beginning_of(int sequence);
  Poly needed(TermId id, std::vector<Poly>& needs);
  std::string unique(std::string name);

  const Program& program_;
  std::vector<std::optional<Poly>> values_;
  std::map<int, Node> sequences_;
  std::set<std::string> names_;
  std::map<int, Poly> counters_;
  std::map<std::pair<TermId, std::vector<Poly>>, Reading> memo_;
  std::optional<std::pair<int, Poly>> rule_;  ///< the sequence whose rule is being read, and the round
};

}  // namespace driftcheck::claims::words
