#include <fmt/format.h>

#include "driftcheck/claim/language/builtins.hpp"
#include "driftcheck/claim/language/formulas.hpp"

// The part of Formulas that reads f = O(g).
namespace driftcheck::claims {

bool Formulas::ends_in_rate(const Syntax& syntax) const {
  if (syntax.form != Form::chain || syntax.parts.back().form != Form::call) return false;
  const Syntax& name = syntax.parts.back().parts[0];
  return is_order_symbol(name.text) && !scopes_.look_up(name) && syntax.parts.end()[-2].form == Form::equal;
}

std::vector<Assertion> Formulas::read_rate_chain(const Syntax& chain) {
  const auto& parts = chain.parts;
  const Syntax& call = parts.back();
  const Syntax& sign = parts.end()[-2];
  if (!scopes_.locals().empty())
    refuse(call, "a rate cannot stand under forall; declare the counter as an int instead");
  if (call.parts.size() != 2) refuse(call, fmt::format("write {}(g), with one formula", call.parts[0].text));

  std::vector<Assertion> links;
  if (parts.size() > 3) {
    links = read_chain({Form::chain,
                        chain.offset,
                        chain.text.substr(0, sign.offset - chain.offset),
                        {parts.begin(), parts.end() - 2}});
  }
  const TermId f = read_scalar(parts.end()[-3], "the left side of a rate");
  const TermId g = read_scalar(call.parts[1], "a rate");
  if (terms_[f].has_expectation || terms_[g].has_expectation)
    refuse(call, "a rate cannot hold P or E; claim a bound with a constant instead");
  const Notation write(terms_, sign.offset);
  const TermId size = write(Operator::abs, f);
  const TermId zero = write.number(0);
  const TermId size_where_g_is_zero =
      write(Operator::choice, write(Operator::equal, g, zero), size, write(Operator::multiply, zero, size));
  const Offset begin = parts.size() == 3 ? chain.offset : parts.end()[-4].end();
  links.push_back({write(Operator::at_most, size_where_g_is_zero, g), false, sign.offset,
                   program_.sources->at(begin).excerpt(begin, chain.end()),
                   Rate{f, g, write(Operator::at_most, size, g), call.parts[0].text != "O"}});
  return links;
}

}  // namespace driftcheck::claims
