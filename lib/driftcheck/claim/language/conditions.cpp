#include <fmt/format.h>

#include "driftcheck/claim/language/formulas.hpp"
#include "driftcheck/claim/language/limits.hpp"

// The part of Formulas that reads comparisons, logic and ranges.
namespace driftcheck::claims {
namespace {

bool is_reversed(const Syntax& sign) { return sign.form == Form::greater || sign.form == Form::at_least; }

}  // namespace

Subscripts Formulas::read_range(const Syntax& range) {
  return {read_size(range.parts[1], "an end of a range"), read_size(range.parts[2], "an end of a range")};
}

TermId Formulas::read_loop(Operator op, const Syntax& range, Offset offset,
                           const std::function<TermId()>& body) {
  return terms_.loop(op, read_range(range), offset, [&](TermId counter) {
    scopes_.locals().emplace_back(range.parts[0].text, counter);
    const TermId term = body();
    scopes_.locals().pop_back();
    return term;
  });
}

TermId Formulas::compare(TermId left, const Syntax& sign, TermId right) {
  // Papers write A ⪰ 0 and x = 0 whatever the shape.
  const auto widened = [&](TermId side, TermId other) {
    const bool is_zero = terms_.value_of(side) == Rational(0) && shape(other) != scalar_shape;
    return is_zero ? terms_.apply(Operator::multiply, {side, other}, sign.offset, shape(other)) : side;
  };
  left = widened(left, right);
  right = widened(right, left);
  need_same_shape(left, right, sign, "compare");
  if (sign.form == Form::equal || sign.form == Form::unequal) {
    const TermId equal = terms_.apply(Operator::equal, {left, right}, sign.offset);
    return sign.form == Form::equal ? equal : terms_.negation(equal, sign.offset);
  }
  if (shape(left).rows != shape(left).columns) {
    refuse(sign, fmt::format("only scalars and symmetric matrices are ordered, but this is {}; "
                             "to compare entries, write forall i in 1..d: x[i] {} y[i]",
                             describe(shape(left)), sign.text));
  }
  if (shape(left) != scalar_shape) program_.loewner_signs.push_back(sign.offset);
  if (is_reversed(sign)) std::swap(left, right);
  const bool strict = sign.form == Form::less || sign.form == Form::greater;
  return terms_.apply(strict ? Operator::less : Operator::at_most, {left, right}, sign.offset);
}

std::vector<Assertion> Formulas::read_chain(const Syntax& chain) {
  const auto& parts = chain.parts;
  const Source& source = program_.sources->at(chain.offset);
  // The syntax of a side omits its outer brackets, so its text is taken from between the relations.
  const auto side_text = [&](std::size_t i) {
    return source.excerpt(i == 0 ? chain.offset : parts[i - 1].end(),
                          i + 1 == parts.size() ? chain.end() : parts[i + 1].offset);
  };
  std::vector<Assertion> comparisons;
  TermId left = read(parts[0]);
  for (std::size_t i = 1; i < parts.size(); i += 2) {
    const Syntax& sign = parts[i];
    if (comparisons.size() == max_links) {
      refuse(sign, fmt::format("more comparisons than the limit of {}", max_links));
    }
    const TermId right = read(parts[i + 1]);
    comparisons.push_back({compare(left, sign, right), is_reversed(sign), sign.offset,
                           fmt::format("{} {} {}", side_text(i - 1), sign.text, side_text(i + 1))});
    left = right;
  }
  return comparisons;
}

TermId Formulas::read_condition(const Syntax& syntax) {
  const TermId term = read_any(syntax);
  if (terms_[term].is_condition) return term;
  const Source& source = program_.sources->at(syntax.offset);
  source.refuse(source.end_of_previous_line(syntax.end()), "expected an operator, or one of < <= == != >= >");
}

TermId Formulas::read_logic(const Syntax& syntax) {
  const auto& parts = syntax.parts;
  const Offset offset = syntax.offset;
  if (syntax.form == Form::negation) return terms_.negation(read_condition(parts[0]), offset);
  if (syntax.form == Form::for_all) {
    return read_loop(Operator::all_over, parts[0], offset, [&] { return read_condition(parts[1]); });
  }
  if (syntax.form == Form::exists) {
    const auto fails = [&] { return terms_.negation(read_condition(parts[1]), offset); };
    return terms_.negation(read_loop(Operator::all_over, parts[0], offset, fails), offset);
  }
  std::vector<TermId> conditions;
  if (syntax.form == Form::chain) {
    for (const Assertion& comparison : read_chain(syntax)) conditions.push_back(comparison.condition);
  } else {
    for (const Syntax& part : parts) conditions.push_back(read_condition(part));
  }
  TermId whole = conditions.front();
  for (const TermId next : std::span(conditions).subspan(1)) {
    whole = syntax.form == Form::any_of ? terms_.disjunction(whole, next, offset)
                                        : terms_.apply(Operator::conjunction, {whole, next}, offset);
  }
  return whole;
}

std::vector<Assertion> Formulas::read_assumptions(const Syntax& syntax) {
  if (syntax.form == Form::chain) return read_chain(syntax);
  return {{read_condition(syntax), false, syntax.offset, text_of(syntax)}};
}

std::vector<Assertion> Formulas::read_links(const Syntax& syntax) {
  std::vector<Assertion> links;
  if (syntax.form == Form::all_of) {
    for (const Syntax& part : syntax.parts) {
      for (Assertion& link : read_links(part)) links.push_back(std::move(link));
    }
    return links;
  }
  if (ends_in_rate(syntax)) return read_rate_chain(syntax);
  if (syntax.form != Form::for_all) return read_assumptions(syntax);
  const Syntax& range = syntax.parts[0];
  const Subscripts ends = read_range(range);
  scopes_.locals().emplace_back(range.parts[0].text, terms_.open_loop(range.offset));
  links = read_links(syntax.parts[1]);
  scopes_.locals().pop_back();
  terms_.close_loop();
  for (Assertion& link : links) {
    link.condition =
        terms_.loop(Operator::all_over, ends, syntax.offset, [&](TermId) { return link.condition; });
    link.text = fmt::format("forall {}: {}", text_of(range), link.text);
  }
  return links;
}

}  // namespace driftcheck::claims
