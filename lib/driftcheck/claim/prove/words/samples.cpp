#include "driftcheck/claim/prove/words/samples.hpp"

#include <Eigen/Eigenvalues>
#include <Eigen/LU>
#include <algorithm>
#include <numbers>

#include "driftcheck/claim/prove/words/forms.hpp"
#include "driftcheck/random/stream.hpp"

namespace driftcheck::claims::words {
namespace {

constexpr std::size_t wanted_samples = 8;
constexpr int sample_draws = 100;
constexpr int largest_sampled_dim = 5;
constexpr double longest_sampled_range = 30;
constexpr int deepest_sampled_recurrence = 60;
constexpr double sample_tolerance = 1e-7;
constexpr Count work_per_sampled_atom = 400;

using Block = Eigen::MatrixXd;

/// Thrown where a point is too large, or its numbers have no meaning.
struct NoSample {};

Block block_of(double x) { return Block::Constant(1, 1, x); }
Block times(const Block& a, const Block& b) {
  return a.size() == 1 ? Block(a(0) * b) : (b.size() == 1 ? Block(a * b(0)) : Block(a * b));
}
Eigen::VectorXd eigenvalues_of(const Block& m) {
  return Eigen::SelfAdjointEigenSolver<Block>((m + m.transpose()) / 2, Eigen::EigenvaluesOnly).eigenvalues();
}

}  // namespace

class Sample {
 public:
  Sample(const Goal& goal, std::uint64_t seed) : lemma_(goal.lemma), reader_(goal.reader), seed_(seed) {}

  [[nodiscard]] bool has_index(const Atom& index) const { return indices_.contains(index); }
  [[nodiscard]] std::shared_ptr<Sample> with_index(const Atom& index, double value) const {
    auto sample = std::make_shared<Sample>(*this);
    sample->indices_[index] = value;
    sample->own_.clear();
    return sample;
  }

  /// Nothing if it cannot be told.
  std::optional<bool> truth_of(const Atom& proposition, Budget& budget) {
    std::optional<bool> truth;
    try {
      truth = value(proposition)(0) > 0;
    } catch (const NoSample&) {
      counters_.clear();
      depth_ = 0;
    }
    budget.spend(work_per_sampled_atom * std::exchange(visits_, 0));
    return truth;
  }

 private:
  int size_of(const Dim& dim) {
    const double size = dim ? value(*dim)(0) : 1;
    if (size > largest_sampled_dim) throw NoSample{};
    return static_cast<int>(size);
  }

  /// Adds the magnitudes of its terms to `scale`.
  Block value(const Poly& poly, double* scale = nullptr) {
    const int rows = size_of(poly.dims().rows);
    Block total = Block::Zero(rows, size_of(poly.dims().columns));
    for (const auto& [monomial, coefficient] : poly.terms()) {
      double factor = coefficient.convert_to<double>();
      for (const auto& [base, exponent] : monomial.powers)
        factor *= std::pow(value(base)(0), static_cast<double>(exponent) / whole_power);
      Block term = factor * Block::Identity(rows, rows);
      for (const Letter& letter : monomial.word)
        term = term * (letter.transposed ? Block(value(letter.atom).transpose()) : value(letter.atom));
      total += term;
      if (scale != nullptr) *scale += term.norm();
    }
    if (!total.allFinite()) throw NoSample{};
    return total;
  }

  double number(const Poly& poly) { return value(poly)(0); }

  Block value(const Atom& atom) {
    ++visits_;
    if (atom->kind == Kind::counter) return block_of(counters_[atom->number]);
    if (atom->counters > fixed_variables) return compute(atom);
    auto& cache = atom->counters == 0 ? *shared_ : own_;
    const auto known = cache.find(atom);
    return known != cache.end() ? known->second : cache.emplace(atom, compute(atom)).first->second;
  }

  Block draw(const Atom& atom, Stream& stream) {
    const Program& program = lemma_->program;
    const auto declared = std::ranges::find(program.variables, atom->name, &Variable::name);
    const Variable variable = declared != program.variables.end() ? *declared : Variable{};
    const auto end = [&](const std::optional<Bound>& bound) {
      return bound ? std::optional(number(reader_->read(bound->value).value)) : std::nullopt;
    };
    const auto lower = end(variable.lower);
    const auto upper = end(variable.upper);
    if (atom->whole) {
      const double least = lower ? std::ceil(*lower) : std::min(0.0, std::floor(upper.value_or(0)) - 2);
      const bool is_extent = std::ranges::any_of(program.terms, [&](const Term& term) {
        return program.terms[term.shape.rows].variable == declared - program.variables.begin();
      });
      const double most = std::min(least + (is_extent ? 2 : 6), std::floor(upper.value_or(least + 6)));
      return block_of(least + std::floor(stream.uniform() * (most - least + 1)));
    }
    if (lower && upper) return block_of(*lower + stream.uniform() * (*upper - *lower));
    if (lower || (upper && variable.is_scalar()))
      return block_of(lower ? *lower + std::exp(stream.gaussian()) : *upper - std::exp(stream.gaussian()));
    Block block = Block::NullaryExpr(size_of(atom->dims.rows), size_of(atom->dims.columns),
                                     [&] { return stream.gaussian(); });
    if (variable.constraint == Constraint::simplex) return block.cwiseAbs() / block.cwiseAbs().sum();
    if (atom->signs != Signs::any) block = Block(block * block.transpose());
    if (atom->symmetric) block = Block(block + block.transpose());
    return upper ? Block(block * *upper * std::min(1.0, 2 * stream.uniform()) / block.norm()) : block;
  }

  Block member_at(const Atom& atom) {
    if (const auto index = indices_.find(atom); index != indices_.end()) return block_of(index->second);
    if (atom->name.starts_with('@') || (atom->name.starts_with('$') && atom->whole)) throw NoSample{};
    Node member = *atom;
    for (Poly& subscript : member.arguments) subscript = Rational(std::round(number(subscript)));
    const Atom fixed(member);
    if (fixed != atom) return value(fixed);
    Stream stream(seed_, atom->hash >> 16U, Purpose::search);
    if (std::ranges::count(lemma_->program.sequences, atom->name, &Sequence::name) == 0)
      return draw(atom, stream);
    ++depth_;
    if (depth_ > deepest_sampled_recurrence) throw NoSample{};
    const Inference rule = reader_->rule_for(atom);
    Block result = value(rule.condition)(0) > 0 ? value(atom - rule.conclusion[0]) : value(0 * Poly(atom));
    --depth_;
    return result;
  }

  Block over_range(const Atom& loop) {
    const double first = std::round(number(loop[1]));
    const double last = std::round(number(loop[2]));
    if (last - first > longest_sampled_range) throw NoSample{};
    const int counter = (*loop[0].atom())->number;
    const double outer = counters_[counter];
    Block total = loop->kind == Kind::for_all ? block_of(1) : value(0 * Poly(loop));
    double best = 0;
    for (int step = 0; step <= last - first; ++step) {
      counters_[counter] = first + step;
      const Block next = value(loop[3]);
      if (loop->kind == Kind::sum) total += next;
      if (loop->kind == Kind::for_all) total *= next(0);
      if (loop->kind == Kind::argmax && (step == 0 || next(0) > best))
        std::tie(best, total(0)) = std::pair(next(0), first + step);
    }
    counters_[counter] = outer;
    return total;
  }

  /// A near tie counts as true, unless it is plainly a tie and must be strict.
  bool compare(const Atom& comparison) {
    double scale = 0;
    const Block gap = value(comparison[0], &scale);
    if (comparison->kind == Kind::zero) return gap.norm() <= sample_tolerance * scale + 1e-12;
    const double least = gap.size() == 1 ? gap(0) : eigenvalues_of(gap)(0);
    return least >= -sample_tolerance * scale - 1e-12 && (comparison->kind == Kind::at_least || least != 0);
  }

  Block compute(const Atom& atom) {
    using enum Kind;
    if (atom->kind == Kind::variable) return member_at(atom);
    if (is_loop(atom->kind)) return over_range(atom);
    if (is_comparison(atom->kind)) return block_of(compare(atom) ? 1 : 0);
    if (atom->kind == all)
      return block_of(
          std::ranges::all_of(atom->arguments, [&](const Poly& part) { return number(part) > 0; }) ? 1 : 0);
    const Block a = value(atom[0]);
    const Block b = atom->arguments.size() > 1 ? value(atom[1]) : a;
    switch (atom->kind) {
      case Kind::trace: return block_of(a.trace());
      case Kind::square: return block_of(std::max(0.0, times(times(a.transpose(), b), a)(0)));
      case positive: return block_of(a(0) > 0 ? a(0) : 1);
      case Kind::exp: return block_of(std::exp(a(0)));
      case Kind::log: return block_of(std::log(a(0)));
      case Kind::min: return a.cwiseMin(b);
      case Kind::max: return a.cwiseMax(b);
      case Kind::floor: return block_of(std::floor(a(0) + 1e-12));
      case unit:
        return a(0) >= 1 && a(0) <= static_cast<double>(b.rows()) ? Block(b.col(std::lround(a(0)) - 1))
                                                                  : Block(0 * b.col(0));
      case inverse: return a.inverse();
      case Kind::determinant: return block_of(a.determinant());
      case Kind::norm: return block_of(std::sqrt(eigenvalues_of(a.transpose() * a).maxCoeff()));
      case eigmax: return block_of(eigenvalues_of(a).maxCoeff());
      case Kind::implies: return block_of(1 - a(0) + a(0) * b(0));
      default: return block_of(1 - a(0));
    }
  }

  const Lemma* lemma_;
  std::shared_ptr<Reader> reader_;
  std::uint64_t seed_;
  std::map<Atom, double> indices_;
  std::map<int, double> counters_;
  std::shared_ptr<std::map<Atom, Block>> shared_ = std::make_shared<std::map<Atom, Block>>();
  std::map<Atom, Block> own_;  ///< of the atoms that depend on a fixed variable
  Count visits_ = 0;
  int depth_ = 0;
};

namespace {

bool meets_all(Sample& sample, std::span<const Atom> facts, Budget& budget) {
  return std::ranges::all_of(facts,
                             [&](const Atom& fact) { return sample.truth_of(fact, budget).value_or(false); });
}

}  // namespace

Samples::Samples(const Goal& goal, Budget& budget) {
  for (int draw = 0; draw < sample_draws && points_.size() < wanted_samples; ++draw) {
    auto sample = std::make_shared<Sample>(goal, draw);
    if (meets_all(*sample, goal.facts, budget)) points_.push_back(std::move(sample));
  }
}

Samples::Samples(const Samples& outer, std::span<const Atom> facts, Budget& budget) {
  std::optional<Atom> index;
  for (const Atom& fact : facts) {
    for (const Atom& atom : closed_atoms(fact, Kind::variable)) {
      if (atom->whole && atom->name.starts_with('$') && !outer.points_.empty() &&
          !outer.points_[0]->has_index(atom))
        index = atom;
    }
  }
  constexpr int values = 11;
  for (int shift = 0; const auto& point : outer.points_) {
    const std::size_t enough = points_.size() + (outer.points_.size() < wanted_samples + 2 ? 2 : 1);
    for (int i = 0; i < (index ? values : 1) && points_.size() < enough; ++i) {
      auto sample = index ? point->with_index(*index, (shift + 4 * i) % values - 1) : point;
      if (meets_all(*sample, facts, budget)) points_.push_back(std::move(sample));
    }
    ++shift;
  }
}

bool Samples::seem_to_break(const Atom& proposition, Budget& budget) const {
  return std::ranges::any_of(
      points_, [&](const auto& point) { return !point->truth_of(proposition, budget).value_or(true); });
}

}  // namespace driftcheck::claims::words
