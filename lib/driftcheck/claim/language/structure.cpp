#include "driftcheck/claim/language/structure.hpp"

#include <algorithm>
#include <array>
#include <map>

// A matrix is symmetric if it has the same normal form as its transpose. A product is psd if its scalars
// are nonnegative or come in pairs, and its matrices mirror each other around nothing or a psd centre.
namespace driftcheck::claims {
namespace {

/// A longer sum or product is left whole: one built from lets can be exponentially long.
constexpr std::size_t most_pieces = 64;

/// Equal numbers stand for equal values.
using NormalForm = int;

struct Factor {
  TermId term;
  bool transposed;
};

struct Product {
  std::vector<std::pair<Operator, TermId>> scalars;  ///< each multiplies, divides or negates
  std::vector<Factor> word;
};

class StructureFinder {
 public:
  explicit StructureFinder(Program& program)
      : program_(program),
        symmetric_sequences_(program.sequences.size(), true),
        nonnegative_sequences_(program.sequences.size(), true) {}

  /// Induction over the rounds: a recurrence has a property if its definitions keep it.
  void run() {
    do {
      forms_.clear();
      for (TermId id = 0; id < std::ssize(program_.terms); ++id) mark(id);
    } while (withdraw_assumptions());
  }

 private:
  bool withdraw_assumptions() {
    const auto before = std::pair(symmetric_sequences_, nonnegative_sequences_);
    const auto keep_if_kept = [&](int sequence, TermId value) {
      if (!program_.terms[value].symmetric) symmetric_sequences_[sequence] = false;
      if (!program_.terms[value].nonnegative) nonnegative_sequences_[sequence] = false;
    };
    for (const Recurrence& recurrence : program_.recurrences) {
      for (const StartingValue& start : recurrence.starts) keep_if_kept(start.sequence, start.value);
      for (const int sequence : recurrence.sequences)
        keep_if_kept(sequence, program_.sequences[sequence].rule);
    }
    return before != std::pair(symmetric_sequences_, nonnegative_sequences_);
  }

  /// Operands, and the bounds of a variable, come before a term, so they are marked already.
  void mark(TermId id) {
    forms_.push_back({normal_form(id, false), normal_form(id, true)});
    Term& term = program_.terms[id];
    term.symmetric = term.shape.rows == term.shape.columns && forms_[id][0] == forms_[id][1];
    term.nonnegative = term.symmetric && is_nonnegative(id);
  }

  [[nodiscard]] NormalForm form_of(Factor factor) const {
    return forms_[factor.term][factor.transposed ? 1 : 0];
  }
  NormalForm named(Operator op, std::vector<int> parts) {
    parts.push_back(static_cast<int>(op));
    return names_.try_emplace(std::move(parts), std::ssize(names_)).first->second;
  }

  void gather(Factor factor, Product& product, bool outermost) const {
    const Term& term = program_.terms[factor.term];
    const auto operand = [&](std::size_t i) { return Factor{term.operands[i], factor.transposed}; };
    const bool is_scalar = term.shape == scalar_shape;
    const bool has_room = product.scalars.size() + product.word.size() < most_pieces;
    // A row times a column is one scalar, unless it is the product being looked at.
    const bool opens = outermost || (has_room && !term.operands.empty() &&
                                     (!is_scalar || program_.terms[term.operands[0]].shape == scalar_shape));
    if (opens && term.op == Operator::transpose) {
      gather({term.operands[0], !factor.transposed}, product, false);
    } else if (opens && term.op == Operator::multiply) {
      gather(operand(factor.transposed ? 1 : 0), product, false);
      gather(operand(factor.transposed ? 0 : 1), product, false);
    } else if (opens && (term.op == Operator::divide || term.op == Operator::negate)) {
      product.scalars.emplace_back(term.op, term.op == Operator::divide ? term.operands[1] : 0);
      gather(operand(0), product, false);
    } else if (is_scalar) {
      product.scalars.emplace_back(Operator::multiply, factor.term);
    } else {
      product.word.push_back(factor);
    }
  }

  [[nodiscard]] Product product_in(Factor factor) const {
    Product product;
    gather(factor, product, true);
    std::ranges::sort(product.scalars);
    return product;
  }

  NormalForm product_form(Factor factor) {
    const Product product = product_in(factor);
    std::vector<int> parts{static_cast<int>(product.word.size())};
    for (const Factor& letter : product.word) parts.push_back(form_of(letter));
    for (const auto& [op, scalar] : product.scalars)
      parts.insert(parts.end(), {static_cast<int>(op), scalar});
    return named(Operator::multiply, std::move(parts));
  }

  /// Each summand is twice its form, plus one if it is subtracted.
  void gather_summands(Factor factor, bool subtracted, std::vector<int>& summands) const {
    const Term& term = program_.terms[factor.term];
    for (std::size_t i = 0; i < 2; ++i) {
      const Factor part{term.operands[i], factor.transposed};
      const bool minus = subtracted != (i == 1 && term.op == Operator::subtract);
      const Operator op = program_.terms[part.term].op;
      if ((op == Operator::add || op == Operator::subtract) && summands.size() < most_pieces) {
        gather_summands(part, minus, summands);
      } else {
        summands.push_back(2 * form_of(part) + (minus ? 1 : 0));
      }
    }
  }

  NormalForm normal_form(TermId id, bool transposed) {
    using enum Operator;
    const Term& term = program_.terms[id];
    const auto whole = [&](bool symmetric) {
      return named(variable, {id, transposed && !symmetric ? 1 : 0});
    };
    if (term.shape == scalar_shape || term.op == identity) return whole(true);
    if (term.op == variable) return whole(program_.variables[term.variable].is_symmetric());
    if (term.op == sequence) return whole(symmetric_sequences_[term.sequence]);
    if (term.op == transpose) return form_of({term.operands[0], !transposed});
    if (term.op == multiply || term.op == divide || term.op == negate) return product_form({id, transposed});
    std::vector<int> parts;
    if (term.op == add || term.op == subtract) {
      gather_summands({id, transposed}, false, parts);
      std::ranges::sort(parts);
      return named(add, std::move(parts));
    }
    if (term.op == literal && term.shape.rows == term.shape.columns) {
      const auto dim =
          numerator(program_.constants[program_.terms[term.shape.rows].constant]).convert_to<int>();
      for (int i = 0; i < dim * dim; ++i)
        parts.push_back(term.operands[transposed ? i % dim * dim + i / dim : i]);
      return named(literal, std::move(parts));
    }
    const bool commutes_with_transposing = term.op == inverse || term.op == Operator::power ||
                                           term.op == choice || term.op == sum_over || term.op == pick_over ||
                                           term.op == expectation;
    if (!commutes_with_transposing) return whole(false);
    parts.push_back(term.level);
    for (const TermId operand : term.operands) parts.push_back(form_of({operand, transposed}));
    return named(term.op, std::move(parts));
  }

  [[nodiscard]] bool product_is_nonnegative(TermId id) const {
    const auto [scalars, word] = product_in({id, false});
    for (std::size_t i = 0; i < scalars.size(); ++i) {
      if (i + 1 < scalars.size() && scalars[i] == scalars[i + 1]) {
        ++i;
      } else if (scalars[i].first == Operator::negate || !program_.terms[scalars[i].second].nonnegative) {
        return false;
      }
    }
    for (std::size_t i = 0; i < word.size() / 2; ++i) {
      const Factor& mirror = word[word.size() - 1 - i];
      if (form_of(word[i]) != form_of({mirror.term, !mirror.transposed})) return false;
    }
    return word.size() % 2 == 0 || program_.terms[word[word.size() / 2].term].nonnegative;
  }

  [[nodiscard]] bool is_nonnegative(TermId id) const {
    using enum Operator;
    const Term& term = program_.terms[id];
    const auto holds_for = [&](std::size_t i) { return program_.terms[term.operands[i]].nonnegative; };
    const auto is_among = [&](std::initializer_list<Operator> ops) {
      return std::ranges::count(ops, term.op) > 0;
    };
    if (term.op == constant) return program_.constants[term.constant] >= 0;
    if (term.op == sequence) return nonnegative_sequences_[term.sequence];
    if (term.op == variable) {
      const Variable& declared = program_.variables[term.variable];
      return declared.is_psd() || (declared.lower && program_.terms[declared.lower->value].nonnegative);
    }
    if (term.op == Operator::power) {
      const Term& exponent = program_.terms[term.operands[1]];
      const bool is_even = exponent.op == constant && is_whole(program_.constants[exponent.constant] / 2);
      return holds_for(0) || (is_even && program_.terms[term.operands[0]].symmetric);
    }
    if (is_among({multiply, divide})) return product_is_nonnegative(id);
    if (is_among({add, Operator::min})) return holds_for(0) && holds_for(1);
    if (term.op == Operator::max) return holds_for(0) || holds_for(1);
    if (term.op == expectation) return holds_for(0) || program_.terms[term.operands[0]].is_condition;
    if (term.op == choice) return holds_for(1) && holds_for(2);
    if (is_among({transpose, inverse, Operator::determinant, trace, eigmin, eigmax})) return holds_for(0);
    if (is_among({sum_over, min_over, max_over, pick_over})) return holds_for(2);
    return is_among({pi, identity, Operator::sqrt, Operator::exp, Operator::abs, Operator::norm});
  }

  Program& program_;
  std::vector<bool> symmetric_sequences_;
  std::vector<bool> nonnegative_sequences_;
  std::vector<std::array<NormalForm, 2>> forms_;  ///< of each term, and of its transpose
  std::map<std::vector<int>, NormalForm> names_;
};

}  // namespace

void mark_structure(Program& program) { StructureFinder(program).run(); }

}  // namespace driftcheck::claims
