#include "driftcheck/claim/symbolic/obligations.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/claim/symbolic/ring.hpp"

namespace driftcheck::claims {
namespace {

/// The largest matrix whose determinant is written out.
constexpr int max_expanded_dim = 4;
constexpr Count max_visits = 200'000;

using Entries = std::function<Expr(int, int)>;
using Lines = std::vector<int>;

Lines lines_but(int dim, int left_out = -1) {
  Lines lines;
  for (int line = 0; line < dim; ++line) {
    if (line != left_out) lines.push_back(line);
  }
  return lines;
}

Expr minor_of(const Entries& entry, const Lines& rows, const Lines& columns) {
  if (rows.size() > max_expanded_dim) throw PastLimit("a matrix is too large to write out");
  Expr sum = rows.empty() ? 1 : 0;
  for (int j = 0; j < std::ssize(columns); ++j) {
    Lines others = columns;
    others.erase(others.begin() + j);
    const Expr term = entry(rows[0], columns[j]) * minor_of(entry, {rows.begin() + 1, rows.end()}, others);
    sum = j % 2 == 0 ? sum + term : sum - term;
  }
  return sum;
}

/// A symmetric matrix is psd just if every principal minor is ≥ 0, and pd just if each is > 0.
void add_minors(const Entries& entry, int dim, Signs signs, std::vector<Fact>& facts) {
  if (dim > max_expanded_dim) throw PastLimit("a matrix is too large to write out");
  for (int subset = 1; subset < 1 << dim; ++subset) {
    Lines lines = lines_but(dim);
    std::erase_if(lines, [&](int line) { return (subset >> line & 1) == 0; });
    facts.push_back({minor_of(entry, lines, lines), signs});
  }
}

/// Reads a tape as expressions. What cannot be expressed throws PastLimit when it is asked for.
class TapeReader {
 public:
  explicit TapeReader(const Instance& instance) : tape_(instance.tape), values_(instance.tape.steps.size()) {
    for (const Element& element : instance.elements) name_entries(instance, element);
    for (Slot slot = 0; slot < tape_.size(); ++slot) {
      try {
        if (!values_[slot]) values_[slot] = read(slot);
      } catch (const PastLimit&) {
        values_[slot].reset();
      }
    }
  }

  Sequent given;

  [[nodiscard]] const Expr& at(Slot slot) const {
    if (!values_[slot]) throw PastLimit("a formula is too large, or has the spectrum of a large matrix");
    return *values_[slot];
  }

  /// Facts that are equivalent to the comparison, where it is defined.
  void add_comparison(const Condition& condition, std::vector<Fact>& facts) const {
    const Signs signs = condition.relation == Relation::equal
                            ? Signs::zero
                            : (condition.relation == Relation::less ? Signs::positive : Signs::nonnegative);
    const Step& gap = tape_.steps[condition.gap];
    const Step& last = tape_.steps[gap.b];
    if (signs == Signs::zero || gap.kind != StepKind::scalar || gap.op != Op::subtract ||
        last.kind != StepKind::matrix || tape_.matrices[last.index].op != MatrixOp::eigmax) {
      facts.push_back({at(condition.gap), signs});
      return;
    }
    const MatrixStep& matrix = tape_.matrices[last.index];
    const auto entry = [&](int i, int j) { return (i == j ? at(gap.a) : 0) - entries(matrix)(i, j); };
    add_minors(entry, matrix.dim, signs, facts);
  }

  /// Facts that make the slot defined, if `sufficient`; and otherwise facts that follow from its being so.
  void add_needs(Slot need, bool sufficient, std::set<Slot>& seen, std::vector<Fact>& facts, int depth = 0) {
    std::set<Slot> reached;
    for (std::vector<Slot> open{need}; !open.empty();) {
      const Slot slot = open.back();
      open.pop_back();
      if (++visits_ > max_visits || depth > max_atoms) throw PastLimit("a formula is too large");
      const Quantity* fixed = tape_.fixed_value(slot);
      if ((fixed != nullptr && fixed->is_known()) || !seen.insert(slot).second) continue;
      reached.insert(slot);
      const Step& step = tape_.steps[slot];
      if (step.kind == StepKind::scalar) open.insert(open.end(), {step.a, step.b});
      if (step.kind == StepKind::select) open.push_back(step.condition);
      if (step.kind == StepKind::further_result) open.push_back(slot - 1);
      if (step.kind == StepKind::matrix)
        std::ranges::copy(tape_.matrices[step.index].operands, std::back_inserter(open));
    }
    for (const Slot slot : reached) {
      const Step& step = tape_.steps[slot];
      if (step.kind != StepKind::select) {
        add_own_need(step, sufficient, facts);
        continue;
      }
      for (const auto& [branch, taken] :
           {std::pair(step.a, at(step.condition)), {step.b, 1 - at(step.condition)}}) {
        std::set<Slot> seen_there;
        std::vector<Fact> there;
        add_needs(branch, sufficient, seen_there, there, depth + 1);
        for (const auto& [expr, signs] : there)
          facts.push_back({taken * expr + (signs == Signs::zero ? 0 : 1 - taken), signs});
      }
    }
  }

 private:
  void name_entries(const Instance& instance, const Element& element) {
    const Variable& variable = instance.variable_of(element);
    std::string stem = instance.name_of(element);
    std::erase(stem, ' ');
    for (int i = 0; i < element.block.rows; ++i) {
      for (int j = 0; j < (variable.is_symmetric() ? i + 1 : element.block.columns); ++j) {
        std::string name = stem;
        if (variable.kind == VariableKind::vector) name += fmt::format("[{}]", i + j + 1);
        if (variable.kind == VariableKind::matrix) name += fmt::format("[{},{}]", i + 1, j + 1);
        if (!names_.insert(name).second) throw PastLimit("two variables have one name");
        if (variable.kind == VariableKind::integer) given.whole.insert(name);
        values_[element.block.at(i, j)] = Expr::variable(name);
      }
    }
    if (!variable.is_psd() || element.block.rows != 2) return;  // its domain has only the least eigenvalue
    add_minors([&](int i, int j) { return at(element.block.at(i, j)); }, 2,
               variable.constraint == Constraint::pd ? Signs::positive : Signs::nonnegative, given.facts);
  }

  [[nodiscard]] Entries entries(const MatrixStep& matrix) const {
    return [this, &matrix](int i, int j) { return at(matrix.operands[i * matrix.dim + j]); };
  }

  [[nodiscard]] Expr determinant_of(const MatrixStep& matrix) const {
    return minor_of(entries(matrix), lines_but(matrix.dim), lines_but(matrix.dim));
  }

  [[nodiscard]] std::optional<Expr> read(Slot slot) const {
    const Step& step = tape_.steps[slot];
    if (step.kind == StepKind::constant) return tape_.constants[step.index];
    if (step.kind == StepKind::pi) return Expr::pi();
    if (step.kind == StepKind::input || step.kind == StepKind::expectation) return {};
    if (step.kind == StepKind::failure || (step.kind == StepKind::scalar && step.op == Op::both)) return 0;
    if (step.kind == StepKind::select)
      return at(step.condition) * at(step.a) + (1 - at(step.condition)) * at(step.b);
    if (step.kind == StepKind::scalar) {
      const Expr& b = at(step.b);
      // A tape orders factors by age; people write 2*x*y.
      if (step.op == Op::multiply && (b.constant() != nullptr || b.is(Op::multiply))) return b * at(step.a);
      return step.op == Op::same ? at(step.a) : Expr::apply(step.op, at(step.a), b);
    }
    Slot first = slot;
    while (tape_.steps[first].kind == StepKind::further_result) --first;
    const MatrixStep& matrix = tape_.matrices[tape_.steps[first].index];
    if (matrix.dim > max_expanded_dim) return {};
    if (matrix.op == MatrixOp::determinant) return determinant_of(matrix);
    if (matrix.op != MatrixOp::inverse) return {};
    const auto [i, j] = std::div(slot - first, matrix.dim);
    const Expr minor = minor_of(entries(matrix), lines_but(matrix.dim, j), lines_but(matrix.dim, i));
    return ((i + j) % 2 == 0 ? minor : -minor) / determinant_of(matrix);
  }

  void add_own_need(const Step& step, bool sufficient, std::vector<Fact>& facts) const {
    const Fact impossible{0, Signs::positive};
    if (step.kind == StepKind::failure || (step.kind == StepKind::expectation && sufficient))
      facts.push_back(impossible);
    if (step.kind == StepKind::matrix) {
      const MatrixStep& matrix = tape_.matrices[step.index];
      if (matrix.op == MatrixOp::inverse) facts.push_back({determinant_of(matrix), Signs::nonzero});
      if (matrix.op == MatrixOp::power && sufficient) facts.push_back(impossible);
    }
    if (step.kind != StepKind::scalar || traits_of(step.op).undefined_for.empty()) return;
    const Expr& a = at(step.a);
    const Expr& b = at(step.b);
    if (step.op == Op::divide) {
      facts.push_back({b, Signs::nonzero});
    } else if (step.op == Op::sqrt || step.op == Op::log) {
      facts.push_back({a, step.op == Op::log ? Signs::positive : Signs::nonnegative});
    } else if (step.op == Op::same) {
      facts.push_back({a - b, Signs::zero});
    } else if (step.op == Op::power && b.constant() != nullptr) {
      const Signs base = is_whole(*b.constant()) ? Signs::any : Signs::nonnegative;
      if (base != Signs::any || *b.constant() < 0)
        facts.push_back({a, *b.constant() < 0 ? base & Signs::nonzero : base});
    } else if (step.op == Op::power && sufficient) {
      if (!given.is_whole(b)) facts.push_back({a});
      facts.push_back({Expr::apply(Op::max, Expr::apply(Op::abs, a), 1 - Expr::apply(Op::positive, -b)),
                       Signs::positive});
    } else if (sufficient) {
      facts.push_back(step.op == Op::factorial && given.is_whole(a) ? Fact{a} : impossible);
    }
  }

  const Tape& tape_;
  std::vector<std::optional<Expr>> values_;
  std::set<std::string> names_;
  Count visits_ = 0;
};

/// Makes whole variables of the sizes from `next` on, and leaves out what needs their values. Returns whether
/// the link is left. A use that this misses is no risk: `instantiate` then refuses the size.
bool free_sizes(Program& program, Sizes& sizes, int next, TermId link) {
  std::vector<bool> open(program.terms.size());
  std::vector<bool> lost(program.terms.size());
  const auto is_open = [&](TermId id) -> bool { return open[id] || lost[id]; };
  const auto is_lost = [&](const Variable& variable) {
    return is_open(variable.shape.rows) || is_open(variable.shape.columns) ||
           (variable.lower && lost[variable.lower->value]) ||
           (variable.upper && lost[variable.upper->value]) ||
           std::ranges::any_of(variable.ranges,
                               [&](auto ends) { return is_open(ends.first) || is_open(ends.last); });
  };
  const auto mark = [&](TermId id) {
    const Term& term = program.terms[id];
    const bool is_variable = term.op == Operator::variable;
    const bool is_loop = term.level != unused && term.op != Operator::counter;
    const bool takes_subscripts = is_variable || term.op == Operator::entry;
    open[id] = std::ranges::any_of(term.operands, is_open);
    lost[id] = std::ranges::any_of(term.operands, [&](TermId operand) -> bool { return lost[operand]; }) ||
               is_open(term.shape.rows) || is_open(term.shape.columns) || (takes_subscripts && open[id]) ||
               (is_loop && (is_open(term.operands[0]) || is_open(term.operands[1]))) ||
               (is_variable && is_lost(program.variables[term.variable])) ||
               (term.op == Operator::sequence && next < std::ssize(sizes));
    if (is_variable && term.variable >= next && program.variables[term.variable].is_size) open[id] = true;
  };
  for (std::pair<std::vector<bool>, std::vector<bool>> before; before != std::pair(open, lost);) {
    before = {open, lost};
    for (TermId id = 0; id < std::ssize(program.terms); ++id) mark(id);
  }
  std::erase_if(program.assumptions, [&](const Assertion& one) -> bool { return lost[one.condition]; });
  for (int number = next; number < std::ssize(sizes); ++number) {
    Variable& variable = program.variables[number];
    // A size that has no value declares nothing, and leaves any use of it undefined.
    const bool is_left_out = is_lost(variable);
    if (is_left_out) variable = {.name = variable.name};
    variable.is_size = is_left_out;
    sizes[number] = no_size;
  }
  return !lost[link];
}

Obligations read_instance(const Instance& instance) {
  TapeReader reader(instance);
  Obligations link;
  std::set<Slot> seen;
  for (const Condition& goal : instance.goals) {
    reader.add_needs(goal.need, true, seen, link.defined);
    reader.add_comparison(goal, link.holds);
  }
  seen.clear();
  for (const Condition& hypothesis : instance.hypotheses) {
    try {
      reader.add_needs(hypothesis.need, false, seen, reader.given.facts);
      reader.add_comparison(hypothesis, reader.given.facts);
    } catch (const PastLimit&) {
      continue;  // it is safe to know less
    }
  }
  link.given = std::move(reader.given);
  return link;
}

}  // namespace

std::optional<Obligations> obligations_of(const Link& link, const Sizes& sizes, int next,
                                          Count most_operations) {
  Lemma lemma = *link.lemma;
  Sizes known = sizes;
  if (!free_sizes(lemma.program, known, next, link.assertion->condition)) return {};
  try {
    return read_instance(instantiate({&lemma, link.assertion}, known, fill_entries(), most_operations));
  } catch (const InputError&) {
    return {};
  }
}

Premises premises(const steps::Symbolic& step, const Obligations& link) {
  std::vector<Sequent> open;
  open.reserve(step.parts.size());
  Sequent known = link.given;
  for (const Fact& part : step.parts) {
    open.push_back(known.aiming_at(part));
    known = known.with(part);
  }
  std::optional<Ring> ring;
  const auto is_met = [&](const Fact& fact) {
    if (std::ranges::find(known.facts, fact) != known.facts.end()) return true;
    if (!ring) ring.emplace(known.facts);
    return ring->is_evident(fact);
  };
  if (!std::ranges::all_of(link.defined, is_met) || !std::ranges::all_of(link.holds, is_met)) return {};
  return open;
}

}  // namespace driftcheck::claims
