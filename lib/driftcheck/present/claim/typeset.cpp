#include "driftcheck/present/claim/typeset.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/base/text.hpp"
#include "driftcheck/claim/language/files.hpp"
#include "driftcheck/present/claim/formula_setter.hpp"
#include "driftcheck/present/claim/math_builders.hpp"

namespace driftcheck {
namespace {

using claims::Form;
using claims::Syntax;
using Role = TypesetLine::Role;

/// A witness with more values is left to the listing.
constexpr std::size_t most_values_typeset = 40;

class ClaimSetter {
 public:
  ClaimSetter(const Claim& claim, std::span<const LinkResult> results) : claim_(claim), results_(results) {
    for (const Link& link : claim.links()) {
      for (const claims::Offset sign : link.program().loewner_signs) formulas_.loewner_signs.insert(sign);
    }
  }

  Typeset set() && {
    add_statements(claim_.files().first().syntax.parts);
    return std::move(lines_);
  }

 private:
  void add_statements(std::span<const Syntax> statements) {
    for (const Syntax& statement : statements) {
      const Form form = statement.form;
      if (form >= Form::int_line && form <= Form::matrix_line) add_given("For", declaration(statement));
      if (form == Form::random_line) add_given("Draw", draws(statement));
      if (form == Form::let_line) add_given("Let", definition(statement));
      if (form == Form::seq_line) add_recurrence(statement);
      if (form == Form::include_line) include(statement);
      if (form == Form::lemma) add_lemma(statement);
      for (const Syntax& condition : statement.parts) {
        if (form == Form::assume_line) add_given("Assume", formulas_.set(condition));
        if (form == Form::show_line) add_links(condition, {});
      }
    }
  }

  /// Short lines of one kind run together.
  void add_given(const std::string& lead, const Math& math) {
    constexpr std::size_t widest_joined = 70;
    const bool runs_on =
        !lines_.empty() && lines_.back().role == Role::given && lines_.back().lead == lead &&
        lines_.back().lemma == lemma_ &&
        (lead == "For" || math::width_of(lines_.back().math) + math::width_of(math) <= widest_joined);
    if (!runs_on) return lines_.push_back({.lead = lead, .math = math, .lemma = lemma_});
    lines_.back().math = math::row({lines_.back().math, math::symbol(";"), math::text("  "), math});
  }

  void include(const Syntax& include_line) {
    const claims::ParsedFile& file = claim_.files().included_by(include_line);
    if (!included_.emplace(&file, lemma_).second || (lemma_ != 0 && included_.contains({&file, 0}))) return;
    if (!file.source->name().starts_with(claims::standard_folder)) return add_statements(file.syntax.parts);
    lines_.push_back({Role::heading, "With the proved lemmas of " + file.source->name()});
  }

  void add_lemma(const Syntax& block) {
    const bool has_title = block.parts.size() > 1 && block.parts[1].form == Form::title;
    const std::size_t outer_names = formulas_.declared.size();
    const std::size_t outer = std::exchange(lemma_, ++lemmas_);
    lines_.push_back(
        {.role = Role::heading, .lead = one_line(block.parts[has_title ? 1 : 0].text), .lemma = lemma_});
    add_statements(std::span(block.parts).subspan(1));
    lemma_ = outer;
    formulas_.declared.resize(outer_names);
  }

  /// The names that a line declares, and the parts that follow them.
  std::pair<Math, std::span<const Syntax>> names_in(const Syntax& line) {
    const auto count = std::ranges::count(line.parts, Form::declared, &Syntax::form);
    std::vector<Math> names;
    for (const Syntax& declared : std::span(line.parts).first(count)) {
      const auto& parts = declared.parts;
      const auto end = [&](std::size_t first) {
        std::vector<Math> subscripts;
        for (std::size_t i = first; i < parts.size(); i += 2) subscripts.push_back(formulas_.set(parts[i]));
        return math::with_subscript(math::name(parts[0].text), math::listed(subscripts, math::symbol(",")));
      };
      names.push_back(parts.size() == 1 ? math::name(parts[0].text)
                                        : math::listed({end(1), math::symbol("…"), end(2)}));
      formulas_.declared.push_back(parts[0].text);
    }
    return {math::listed(names), std::span(line.parts).subspan(count)};
  }

  Math scalar_domain(bool is_whole, std::span<const Syntax> bounds) {
    if (bounds.empty()) return math::row({math::sign("∈"), math::word(is_whole ? "ℤ" : "ℝ")});
    if (bounds[0].form == Form::one_bound) {
      return math::row({FormulaSetter::relation(bounds[0].parts[0]), formulas_.set(bounds[0].parts[1]),
                        is_whole ? math::text(" whole") : Math()});
    }
    const Syntax& lower = bounds[0].parts[1];
    const Syntax& upper = bounds[1].parts[0];
    if (is_whole) return math::row({math::sign("∈"), formulas_.span(lower, upper)});
    return math::row(
        {math::sign("∈"), math::fenced(bounds[0].parts[0].form == Form::open_end ? "(" : "[",
                                       math::listed({formulas_.set(lower), formulas_.set(upper)}),
                                       bounds[1].parts[1].form == Form::open_end ? ")" : "]")});
  }

  Math declaration(const Syntax& line) {
    const auto [names, rest] = names_in(line);
    if (line.form == Form::int_line || line.form == Form::real_line)
      return math::row({names, scalar_domain(line.form == Form::int_line, rest)});
    Math dim = formulas_.set(rest[0]);
    if (line.form == Form::matrix_line && !rest[0].parts.empty()) dim = math::fenced("(", dim, ")");
    std::vector parts{names, math::sign("∈"),
                      math::with_superscript(math::word("ℝ"), line.form == Form::matrix_line
                                                                  ? math::row({dim, math::symbol("×"), dim})
                                                                  : dim)};
    if (line.form == Form::simplex_line) parts.push_back(math::text(" in the simplex"));
    for (const Syntax& property : rest.subspan(1)) {
      if (property.form == Form::pd) parts.push_back(math::text(" positive definite"));
      if (property.form == Form::psd) parts.push_back(math::text(" positive semidefinite"));
      if (property.form == Form::symmetric) parts.push_back(math::text(" symmetric"));
      if (property.form == Form::norm_bound)
        parts.insert(parts.end(), {math::text(" of norm at most "), formulas_.set(property.parts[0])});
    }
    return math::row(parts);
  }

  Math draws(const Syntax& line) {
    const auto [names, rest] = names_in(line);
    const auto& law = rest[0].parts;
    const std::string name = lower_case(law[0].text);
    std::vector<Math> parameters;
    for (const Syntax& parameter : std::span(law).subspan(1)) parameters.push_back(formulas_.set(parameter));
    if (name == "normal") parameters[1] = math::row({math::text("s.d. "), parameters[1]});
    return math::row({names, math::sign("∼"), math::word(name),
                      parameters.empty() ? Math() : math::fenced("(", math::listed(parameters), ")"),
                      names.kind == Math::Kind::row ? math::text(" independently") : Math()});
  }

  Math definition(const Syntax& let_line) {
    const auto& parts = let_line.parts;
    const std::size_t outer_names = formulas_.declared.size();
    std::vector<Math> parameters;
    for (std::size_t i = 1; i + 1 < parts.size(); ++i) {
      parameters.push_back(math::name(parts[i].text));
      formulas_.declared.push_back(parts[i].text);
    }
    const Math body = formulas_.set(parts.back());
    formulas_.declared.resize(outer_names);
    formulas_.declared.push_back(parts[0].text);
    const bool is_condition = parts.back().form >= Form::negation && parts.back().form <= Form::chain;
    return math::row({math::name(parts[0].text),
                      parameters.empty() ? Math() : math::fenced("(", math::listed(parameters), ")"),
                      is_condition ? math::text(" mean that ") : math::sign("="), body});
  }

  void add_recurrence(const Syntax& seq_line) {
    for (const Syntax& equation : seq_line.parts) formulas_.declared.push_back(equation.parts[0].text);
    for (const Syntax& equation : seq_line.parts) {
      const auto& parts = equation.parts;
      add_given("Let",
                math::row({math::with_subscript(math::name(parts[0].text), formulas_.set(parts[1].parts[0])),
                           math::sign("="), formulas_.set(parts[2])}));
    }
  }

  /// The links are those that reading the claim makes.
  void add_links(const Syntax& condition, const Math& quantifiers) {
    if (condition.form == Form::all_of) {
      for (const Syntax& part : condition.parts) add_links(part, quantifiers);
    } else if (condition.form == Form::for_all) {
      add_links(condition.parts[1], math::row({quantifiers, formulas_.quantifier(condition)}));
      formulas_.declared.pop_back();
    } else if (condition.form == Form::chain) {
      for (std::size_t i = 1; i < condition.parts.size(); i += 2)
        add_link(condition.parts[i].offset, math::row({quantifiers, formulas_.comparison(condition, i)}));
    } else {
      add_link(condition.offset, math::row({quantifiers, formulas_.set(condition)}));
    }
  }

  void add_link(claims::Offset offset, const Math& math) {
    TypesetLine& line =
        lines_.emplace_back(TypesetLine{.role = Role::link, .lead = "Claim", .math = math, .lemma = lemma_});
    const auto result = std::ranges::find_if(results_, [&](const LinkResult& any) {
      return &any.claim.files() == &claim_.files() && any.link().assertion->offset == offset;
    });
    if (result == results_.end()) return;
    line.verdict = result->verdict;
    const Witness* point = result->witness ? &result->witness->values : nullptr;
    if (result->verdict == Verdict::rejected && result->simulation) point = &result->simulation->point;
    if (point != nullptr && !point->empty() && point->size() <= most_values_typeset)
      line.witness = math::of(*point);
  }

  const Claim& claim_;
  std::span<const LinkResult> results_;
  FormulaSetter formulas_;
  Typeset lines_;
  std::set<std::pair<const claims::ParsedFile*, std::size_t>> included_;
  std::size_t lemma_ = 0;
  std::size_t lemmas_ = 0;
};

}  // namespace

Typeset typeset(const Claim& claim, std::span<const LinkResult> results) {
  return ClaimSetter(claim, results).set();
}

}  // namespace driftcheck
