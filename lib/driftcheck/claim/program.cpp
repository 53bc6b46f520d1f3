#include "driftcheck/claim/program.hpp"

#include <fmt/format.h>

#include <span>

#include "driftcheck/claim/formulas.hpp"
#include "driftcheck/claim/limits.hpp"

namespace driftcheck::claims {
namespace {

/// The domain that a declaration gives to each of its names.
Variable read_domain(Form line, std::span<const Syntax> parts, Formulas& formulas) {
  const auto end = [&](const Syntax& syntax) { return formulas.read_scalar(syntax, "an end of a range"); };
  if (line == Form::int_line) {
    return {.kind = VariableKind::integer, .lower = end(parts[0]), .upper = end(parts[1])};
  }
  if (line == Form::real_line) {
    return {.lower = end(parts[1]),
            .upper = end(parts[2]),
            .open_below = parts[0].form == Form::open_end,
            .open_above = parts[3].form == Form::open_end};
  }
  const TermId dim = formulas.read_extent(parts[0]);
  const TermId norm = formulas.read_scalar(parts.back(), "a bound on a norm");
  if (line == Form::vector_line) return {.kind = VariableKind::vector, .upper = norm, .shape = {.rows = dim}};
  Variable matrix{.kind = VariableKind::matrix, .upper = norm, .shape = {dim, dim}};
  if (parts[1].form == Form::psd) matrix.symmetry = Symmetry::psd;
  if (parts[1].form == Form::symmetric) matrix.symmetry = Symmetry::symmetric;
  return matrix;
}

void apply_pin(const Pin& pin, Variable& variable, Program& program, Formulas& formulas) {
  const TermId value = formulas.constant(pin.value, variable.offset);
  const auto keep = [&](TermId end, TermId smaller, bool open, TermId larger) {
    if (!program.terms[end].varies) return;
    program.assumptions.push_back({smaller, open ? Relation::less : Relation::at_most, larger, false,
                                   variable.offset, "the range of " + variable.name});
  };
  keep(variable.lower, variable.lower, variable.open_below, value);
  keep(variable.upper, value, variable.open_above, variable.upper);
  variable.lower = variable.upper = value;
  variable.open_below = variable.open_above = false;
}

void read_declaration(const Syntax& line, const std::optional<Pin>& pin, Program& program,
                      Formulas& formulas) {
  const std::span parts(line.parts);
  const auto names = std::ranges::count(parts, Form::declared, &Syntax::form);
  const Variable domain = read_domain(line.form, parts.subspan(names), formulas);
  for (const Syntax& declared : parts.first(names)) {
    Variable variable = domain;
    variable.name = declared.parts[0].text;
    variable.offset = declared.offset;
    variable.is_array = declared.parts.size() > 1;
    if (variable.is_array) {
      variable.first = formulas.read_size(declared.parts[1], "a subscript");
      variable.last = formulas.read_size(declared.parts[2], "a subscript");
    }
    if (pin && pin->name == variable.name) apply_pin(*pin, variable, program, formulas);
    formulas.declare(declared.parts[0], std::move(variable));
  }
}

/// The text of the side that follows or precedes a relation. Its own syntax omits outer brackets.
std::string side_text(const Syntax& chain, std::size_t side, const Source& source) {
  const auto end_of = [](const Syntax& syntax) { return syntax.offset + syntax.text.size(); };
  return source.excerpt(side == 0 ? chain.offset : end_of(chain.parts[side - 1]),
                        side + 1 == chain.parts.size() ? end_of(chain) : chain.parts[side + 1].offset);
}

void read_chain(const Syntax& chain, const Source& source, Formulas& formulas,
                std::vector<Comparison>& into) {
  const auto side = [&](std::size_t i) {
    return formulas.read_scalar(chain.parts[i],
                                "a side of a comparison (for matrices, write eigmin(B - A) >= 0)");
  };
  TermId left = side(0);
  for (std::size_t i = 1; i < chain.parts.size(); i += 2) {
    const Syntax& sign = chain.parts[i];
    if (into.size() >= max_links) {
      source.refuse(sign.offset, fmt::format("more comparisons than the limit of {}", max_links));
    }
    const TermId right = side(i + 1);
    const bool swapped = sign.form == Form::greater || sign.form == Form::at_least;
    const bool strict = sign.form == Form::less || sign.form == Form::greater;
    const Relation weak = sign.form == Form::equal ? Relation::equal : Relation::at_most;
    into.push_back({swapped ? right : left, strict ? Relation::less : weak, swapped ? left : right, swapped,
                    sign.offset,
                    fmt::format("{} {} {}", side_text(chain, i - 1, source), sign.text,
                                side_text(chain, i + 1, source))});
    left = right;
  }
}

}  // namespace

Program compile(Source source, const std::optional<Pin>& pin) {
  Program program{std::move(source)};
  const Syntax file = read_syntax(program.source);
  Formulas formulas(program);
  for (const Syntax& line : file.parts) {
    if (line.form == Form::title) {
      if (!program.title.empty()) program.source.refuse(line.offset, "a file holds only one claim");
      program.title = one_line(trimmed(line.text));
    } else if (line.form == Form::let_line) {
      formulas.define(line);
    } else if (line.form == Form::assume_line || line.form == Form::show_line) {
      auto& comparisons = line.form == Form::show_line ? program.links : program.assumptions;
      for (const Syntax& chain : line.parts) read_chain(chain, program.source, formulas, comparisons);
    } else {
      read_declaration(line, pin, program, formulas);
    }
  }
  if (program.links.empty()) {
    program.source.refuse(program.source.end_of_previous_line(program.source.text().size()),
                          "there is nothing to check; add a line such as: show x <= 1");
  }
  if (program.title.empty()) program.title = program.source.name();
  return program;
}

}  // namespace driftcheck::claims
