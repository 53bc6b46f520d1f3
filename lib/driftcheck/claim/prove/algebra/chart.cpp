#include "driftcheck/claim/prove/algebra/chart.hpp"

#include <algorithm>
#include <unordered_map>

namespace driftcheck::claims {
namespace {

/// A fact that is ±atom + rest.
struct AtomBound {
  Known known;
  Polynomial end;
};

/// Replaces each atom in turn by coordinates, which are numbered from the first atom that is not in use.
class ConeMaker {
 public:
  ConeMaker(const Problem& problem, Budget& budget)
      : problem_(problem), budget_(budget), bounds_(problem.related_facts()) {
    const MonomialSigns signs(problem);
    std::erase_if(bounds_, [&](const Known& fact) {
      return !fact.is_inequality() || (atoms_in(fact.value).size() > 1 && signs.termwise(fact.value));
    });
    forms_.push_back({problem.gap, 1, {}});
    if (problem.strict) forms_.push_back({Rational(1), 1, {}});
    first_other_ = forms_.size();
    for (const Known& fact : bounds_) forms_.push_back({fact.value, 1, fact});
    cone_.coordinates.push_back({});
  }

  std::variant<Cone, int> run() && {
    for (std::vector<int> open = open_atoms(forms_[0].value); !open.empty();
         open = open_atoms(forms_[0].value)) {
      const int atom = *std::ranges::max_element(open, {}, [&](int one) { return readiness(one); });
      if (!replace(atom)) return atom;
    }
    for (Cone::Coordinate& coordinate : cone_.coordinates) {
      coordinate.ray.resize(cone_.coordinates.size());
      coordinate.ray[&coordinate - cone_.coordinates.data()] = 1;
    }
    const int degree = degree_on_half_lines(forms_[0].value);
    cone_.gap = finished(forms_[0], degree);
    if (problem_.strict) cone_.unit = finished(forms_[1], degree);
    for (std::size_t i = first_other_; i < forms_.size(); ++i) {
      if (!open_atoms(forms_[i].value).empty()) continue;
      ConeForm form = finished(forms_[i], degree_on_half_lines(forms_[i].value));
      if (form.has(-1)) cone_.others.push_back(std::move(form));
    }
    return std::move(cone_);
  }

 private:
  struct Form {
    Polynomial value;
    Expr multiplier;
    Known original;
  };

  [[nodiscard]] std::vector<int> open_atoms(const Polynomial& p) const {
    std::vector<int> atoms = atoms_in(p);
    std::erase_if(atoms, [&](int atom) { return atom >= problem_.atom_count(); });
    return atoms;
  }

  /// The tightest, if they can be compared; else one that is not constant.
  [[nodiscard]] std::optional<AtomBound> bound_on(int atom, int side) const {
    std::optional<AtomBound> best;
    for (const Known& fact : bounds_) {
      if (degrees_of(fact.value)[atom] != 1) continue;
      const std::vector<Polynomial> parts = coefficients_in(fact.value, atom);
      if (!parts[1].is_constant() || parts[1].coefficient().sign() != side) continue;
      const Rational scale = 1 / parts[1].coefficient();
      const AtomBound bound{fact.is_stated ? problem_.stated(fact.value * abs(scale), fact.signs)
                                           : known_constant(abs(scale)) * fact,
                            parts[0] * -scale};
      const Polynomial gain = best ? (bound.end - best->end) * Rational(side) : Rational(1);
      const bool is_better = gain.is_constant()
                                 ? gain.coefficient() > 0 || (gain.is_zero() && fact.is_strict())
                                 : best->end.is_constant() && degree_of(bound.end) == 1;
      if (is_better) best = bound;
    }
    return best;
  }

  /// An atom should go before those in its bounds, and lose few facts.
  [[nodiscard]] std::tuple<bool, int, bool> readiness(int atom) const {
    const auto lower = bound_on(atom, 1);
    const auto upper = bound_on(atom, -1);
    int lost = (lower ? -1 : 0) + (upper ? -1 : 0);
    for (const Known& fact : bounds_) lost += degrees_of(fact.value)[atom] > 0 ? 1 : 0;
    budget_.spend(work_per_polynomial_term * 4 * std::ssize(bounds_));
    return {lower || upper, -lost, lower.has_value()};
  }

  Polynomial add_coordinate(const Known& known, int group) {
    cone_.coordinates.push_back({known, group});
    return Polynomial::atom(problem_.atom_count() + static_cast<int>(cone_.coordinates.size()) - 1);
  }

  bool replace(int atom) {
    const auto lower = bound_on(atom, 1);
    const auto upper = bound_on(atom, -1);
    if (!lower && !upper) return false;
    std::erase_if(bounds_, [&](const Known& fact) { return degrees_of(fact.value)[atom] > 0; });
    Known width = known_constant(0);
    if (lower && upper) {
      width = lower->known + upper->known;
      const auto plain = problem_.plainly_signed(width.value);
      if (plain && plain->is_strict()) width = *plain;
      if (!plain) bounds_.push_back(width);
    }
    // The atom is top/bottom.
    Polynomial top;
    Polynomial bottom = Rational(1);
    if (width.is_strict()) {
      const Polynomial above = add_coordinate(lower->known, ++groups_);
      const Polynomial below = add_coordinate(upper->known, groups_);
      top = lower->end * below + upper->end * above;
      bottom = above + below;
    } else {
      top =
          lower ? lower->end + add_coordinate(lower->known, 0) : upper->end - add_coordinate(upper->known, 0);
      width = {};
    }
    const std::size_t gap_degree = degrees_of(forms_[0].value)[atom];
    for (std::size_t i = 0; i < forms_.size(); ++i) {
      std::vector<Polynomial> parts = coefficients_in(forms_[i].value, atom);
      if (i < first_other_) parts.resize(gap_degree + 1);
      Polynomial sum = parts.back();
      Polynomial scale = Rational(1);
      for (std::size_t k = parts.size() - 1; k-- > 0;) {
        scale = scale * bottom;
        sum = sum * top + parts[k] * scale;
        budget_.spend(work_per_polynomial_term * (4 + sum.length()));
      }
      forms_[i].value = sum;
      forms_[i].multiplier = forms_[i].multiplier * raised(width.expr, static_cast<int>(parts.size()) - 1);
    }
    return true;
  }

  [[nodiscard]] int degree_on_half_lines(const Monomial& monomial) const {
    int degree = 0;
    for (std::size_t i = 1; i < cone_.coordinates.size(); ++i)
      degree += cone_.coordinates[i].group == 0 ? monomial[problem_.atom_count() + i] : 0;
    return degree;
  }

  [[nodiscard]] int degree_on_half_lines(const Polynomial& p) const {
    int degree = 0;
    for (const auto& term : rounded_terms(p)) degree = std::max(degree, degree_on_half_lines(term.first));
    return degree;
  }

  [[nodiscard]] ConeForm finished(const Form& form, int degree) const {
    ConeForm result{{}, content_of(form.value), form.multiplier, form.original};
    for (const auto& [monomial, coefficient] : terms_of(form.value)) {
      Monomial own{};
      std::copy(monomial.begin() + problem_.atom_count(), monomial.end(), own.begin());
      own[0] = static_cast<std::uint8_t>(degree - degree_on_half_lines(monomial));
      result.terms[own] = numerator(coefficient / result.scale);
    }
    return result;
  }

  const Problem& problem_;
  Budget& budget_;
  std::vector<Known> bounds_;  ///< the facts whose atoms are all still open
  std::vector<Form> forms_;
  std::size_t first_other_ = 0;
  Cone cone_;  ///< its first coordinate is 1, in the group of the half-lines
  int groups_ = 0;
};

template <class Change>
void change_forms(Cone& cone, const Change& change) {
  change(cone.gap);
  if (cone.unit) change(*cone.unit);
  std::ranges::for_each(cone.others, change);
}

}  // namespace

bool ConeForm::has(int sign) const {
  return std::ranges::any_of(terms, [&](const auto& term) { return term.second.sign() == sign; });
}

std::map<Monomial, Integer> after_cut(const std::map<Monomial, Integer>& terms, int larger, int smaller) {
  // A Taylor shift by 1, along each line of terms with the same degree in the two coordinates together.
  std::unordered_map<Monomial, std::vector<Integer>, MonomialHash> lines;
  for (const auto& [monomial, coefficient] : terms) {
    Monomial end = monomial;
    end[smaller] = static_cast<std::uint8_t>(end[smaller] + std::exchange(end[larger], 0));
    std::vector<Integer>& line = lines[end];
    line.resize(std::max<std::size_t>(line.size(), monomial[larger] + 1));
    line[monomial[larger]] = coefficient;
  }
  std::map<Monomial, Integer> shifted;
  for (auto& [end, line] : lines) {
    Monomial monomial = end;
    for (std::size_t i = 0; i < line.size(); ++i, ++monomial[larger], --monomial[smaller]) {
      for (std::size_t j = line.size() - 1; j-- > i;) line[j] += line[j + 1];
      if (line[i] != 0) shifted.emplace(monomial, std::move(line[i]));
    }
  }
  return shifted;
}

void Cone::cut(int larger, int smaller, const Known& difference) {
  change_forms(*this, [&](ConeForm& form) { form.terms = after_cut(form.terms, larger, smaller); });
  std::erase_if(others, [](const ConeForm& form) { return !form.has(-1); });
  coordinates[larger].known = difference;
  std::vector<double>& ray = coordinates[smaller].ray;
  std::ranges::transform(ray, coordinates[larger].ray, ray.begin(), std::plus());
}

void Cone::stretch(int coordinate) {
  change_forms(*this, [&](ConeForm& form) {
    unsigned degree = 0;
    for (const auto& term : form.terms) degree = std::max<unsigned>(degree, term.first[coordinate]);
    for (auto& [monomial, coefficient] : form.terms) coefficient <<= degree - monomial[coordinate];
    form.scale /= power(Rational(2), degree);
  });
  coordinates[coordinate].known = known_constant(2) * coordinates[coordinate].known;
  for (double& entry : coordinates[coordinate].ray) entry /= 2;
}

std::variant<Cone, int> cone_around(const Problem& problem, Budget& budget) {
  return ConeMaker(problem, budget).run();
}

}  // namespace driftcheck::claims
