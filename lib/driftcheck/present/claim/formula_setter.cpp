#include "driftcheck/present/claim/formula_setter.hpp"

#include <algorithm>
#include <map>

#include "driftcheck/base/text.hpp"
#include "driftcheck/present/claim/math_builders.hpp"

namespace driftcheck {
namespace {

using claims::Form;
using claims::Syntax;

/// A wider numerator, denominator or radicand is written in line, where it can break.
constexpr std::size_t widest_stacked = 44;

bool is_condition_form(Form form) { return form >= Form::negation && form <= Form::chain; }

Math in_brackets(const Math& inside) { return math::fenced("(", inside, ")"); }

}  // namespace

bool FormulaSetter::calls(const Syntax& syntax, std::initializer_list<std::string_view> functions) const {
  return syntax.form == Form::call && std::ranges::count(functions, syntax.parts[0].text) > 0 &&
         std::ranges::count(declared, syntax.parts[0].text) == 0;
}

bool FormulaSetter::is_loop(const Syntax& syntax) const {
  return calls(syntax, {"sum", "prod", "min", "max", "argmin", "argmax"}) &&
         syntax.parts[1].form == Form::range;
}

Math FormulaSetter::bracketed(const Syntax& syntax) { return in_brackets(set(syntax)); }

Math FormulaSetter::atom(const Syntax& syntax) {
  const bool is_plain_number =
      syntax.form == Form::number && syntax.text.find_first_of("eE") == std::string_view::npos;
  const bool is_closed_call =
      syntax.form == Form::call && !is_loop(syntax) && !calls(syntax, {"sqrt", "factorial", "if"});
  const bool is_closed = is_plain_number || is_closed_call || syntax.form == Form::name ||
                         syntax.form == Form::suffixed || syntax.form == Form::rows;
  return is_closed ? set(syntax) : bracketed(syntax);
}

Math FormulaSetter::factor(const Syntax& syntax, bool is_first, bool is_last) {
  const bool is_loose = syntax.form == Form::terms || is_condition_form(syntax.form) ||
                        (syntax.form == Form::signed_term && !is_first);
  if (is_loose || ((is_loop(syntax) || syntax.form == Form::signed_term) && !is_last &&
                   is_loop(syntax.form == Form::signed_term ? syntax.parts[1] : syntax)))
    return bracketed(syntax);
  const Math plain = set(syntax);
  return syntax.form == Form::factors && plain.kind != Math::Kind::fraction ? in_brackets(plain) : plain;
}

Math FormulaSetter::product(const Syntax& factors) {
  const auto& parts = factors.parts;
  // With no bracket around it, a first factor may be a whole numerator.
  const auto ends_a_run = [&](std::size_t i) {
    return i + 1 == parts.size() || parts[i + 1].form == Form::over;
  };
  const bool is_numerator = parts[1].form == Form::over;
  Math whole = is_numerator ? set(parts[0]) : factor(parts[0], true, false);
  for (std::size_t i = 2; i < parts.size(); i += 2) {
    if (parts[i - 1].form == Form::over) {
      const Math below = set(parts[i]);
      const bool fits = std::max(math::width_of(whole), math::width_of(below)) <= widest_stacked;
      whole = fits ? Math{Math::Kind::fraction, "", {whole, below}}
                   : math::row({in_brackets(whole), math::sign("/"), atom(parts[i])});
      if (!fits && i + 1 < parts.size()) whole = in_brackets(whole);
      continue;
    }
    const Math next = factor(parts[i], false, ends_a_run(i));
    const Math* leading = &next;
    while (!leading->parts.empty() && leading->kind != Math::Kind::root) leading = leading->parts.data();
    const Math& before = whole.kind == Math::Kind::row ? whole.parts.back() : whole;
    const bool has_long_name = (before.kind == Math::Kind::name && display_width(before.text) > 1) ||
                               (leading->kind == Math::Kind::name && display_width(leading->text) > 1);
    const bool looks_like_a_call = leading->text == "(" && parts[i - 2].form == Form::name;
    const bool needs_dot = leading->kind == Math::Kind::number || has_long_name || looks_like_a_call ||
                           math::width_of(next) > widest_stacked / 2;
    whole = math::row({whole, needs_dot ? math::sign("·") : math::thin_space(), next});
  }
  return whole;
}

Math FormulaSetter::sum(const Syntax& terms) {
  std::vector<Math> parts;
  for (std::size_t i = 0; i < terms.parts.size(); i += 2) {
    const Syntax& term = terms.parts[i];
    const Syntax& first = term.form == Form::factors ? term.parts[0] : term;
    if (i > 0) parts.push_back(math::sign(terms.parts[i - 1].form == Form::plus ? "+" : "−"));
    parts.push_back(term.form == Form::terms || (i > 0 && first.form == Form::signed_term) ? bracketed(term)
                                                                                           : set(term));
  }
  return math::row(parts);
}

Math FormulaSetter::relation(const Syntax& sign, bool is_loewner) {
  static const std::map<Form, std::pair<std::string, std::string>> signs{
      {Form::less, {"<", "≺"}},    {Form::at_most, {"≤", "⪯"}},  {Form::equal, {"=", "="}},
      {Form::greater, {">", "≻"}}, {Form::at_least, {"≥", "⪰"}}, {Form::unequal, {"≠", "≠"}}};
  return math::sign(is_loewner ? signs.at(sign.form).second : signs.at(sign.form).first);
}

Math FormulaSetter::comparison(const Syntax& chain, std::size_t i) {
  const Syntax& sign = chain.parts[i];
  return math::row({set(chain.parts[i - 1]), relation(sign, loewner_signs.contains(sign.offset)),
                    set(chain.parts[i + 1])});
}

Math FormulaSetter::span(const Syntax& first, const Syntax& last) {
  const Math comma = math::row({math::symbol(","), math::thin_space()});
  return math::fenced("{", math::listed({set(first), math::symbol("…"), set(last)}, comma), "}");
}

Math FormulaSetter::quantifier(const Syntax& quantified) {
  const auto& range = quantified.parts[0].parts;
  const Math values = span(range[1], range[2]);
  declared.push_back(range[0].text);
  return math::row({math::symbol(quantified.form == Form::exists ? "∃" : "∀"), set(range[0]), math::sign("∈"),
                    values, math::symbol(":"), math::text(" ")});
}

Math FormulaSetter::logic(const Syntax& syntax) {
  const auto& parts = syntax.parts;
  if (syntax.form == Form::negation) return math::row({math::text("not "), bracketed(parts[0])});
  if (syntax.form == Form::for_all || syntax.form == Form::exists) {
    const Math opening = quantifier(syntax);
    const Math body = set(parts[1]);
    declared.pop_back();
    return math::row({opening, body});
  }
  std::vector<Math> items;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const bool is_sign = syntax.form == Form::chain && i % 2 == 1;
    const bool is_loose =
        is_condition_form(parts[i].form) && parts[i].form != Form::chain && parts[i].form != Form::negation;
    items.push_back(is_sign ? relation(parts[i], loewner_signs.contains(parts[i].offset))
                            : (is_loose ? bracketed(parts[i]) : set(parts[i])));
  }
  return syntax.form == Form::chain
             ? math::row(items)
             : math::listed(items, math::text(syntax.form == Form::any_of ? " or " : " and "));
}

Math FormulaSetter::suffixed(const Syntax& syntax) {
  Math whole = calls(syntax.parts[0], {"inv", "I", "unit"}) && syntax.parts[1].form == Form::subscript
                   ? bracketed(syntax.parts[0])
                   : atom(syntax.parts[0]);
  for (const Syntax& suffix : std::span(syntax.parts).subspan(1)) {
    if (suffix.form == Form::prime) {
      whole = math::with_superscript(whole, math::symbol("⊤"));
      continue;
    }
    std::vector<Math> indices;
    indices.reserve(suffix.parts.size());
    for (const Syntax& index : suffix.parts) indices.push_back(set(index));
    const bool follows_another = &suffix != &syntax.parts[1] || syntax.parts[0].form == Form::suffixed;
    whole = math::with_subscript(follows_another ? in_brackets(whole) : whole,
                                 math::listed(indices, math::symbol(",")));
  }
  return whole;
}

Math FormulaSetter::loop(const Syntax& call) {
  const std::string_view function = call.parts[0].text;
  const auto& range = call.parts[1].parts;
  const Math counter = set(range[0]);
  const Math first = set(range[1]);
  const Math last = set(range[2]);
  const Math values = span(range[1], range[2]);
  declared.push_back(range[0].text);
  const Syntax& inside = call.parts[2];
  const Math body = function != "count" && inside.form == Form::terms ? bracketed(inside) : set(inside);
  declared.pop_back();
  if (function == "count")
    return math::row(
        {math::symbol("#"),
         math::fenced("{", math::row({counter, math::sign("∈"), values, math::sign(":"), body}), "}")});
  if (function == "sum" || function == "prod") {
    return math::row(
        {{Math::Kind::limits,
          "",
          {math::symbol(function == "sum" ? "∑" : "∏"), math::row({counter, math::sign("="), first}), last}},
         body});
  }
  const Math between = math::row({first, math::sign("≤"), counter, math::sign("≤"), last});
  return math::row({{Math::Kind::limits, "", {math::word(std::string(function)), between, {}}}, body});
}

std::optional<Math> FormulaSetter::special_call(std::string_view function,
                                                std::span<const Syntax> arguments) {
  static const std::map<std::string_view, std::pair<std::string, std::string>> fences{
      {"abs", {"|", "|"}},  {"floor", {"⌊", "⌋"}}, {"ceil", {"⌈", "⌉"}},
      {"norm", {"‖", "‖"}}, {"norm1", {"‖", "‖"}}, {"norm_inf", {"‖", "‖"}}};
  if (const auto fence = fences.find(function); fence != fences.end()) {
    const Math inside = math::fenced(fence->second.first, set(arguments[0]), fence->second.second);
    if (arguments.size() == 2) return math::with_subscript(inside, set(arguments[1]));
    if (function == "norm1") return math::with_subscript(inside, math::number("1"));
    return function == "norm_inf" ? math::with_subscript(inside, math::symbol("∞")) : inside;
  }
  if (function == "sqrt") {
    const Math inside = set(arguments[0]);
    return math::width_of(inside) <= widest_stacked
               ? Math{Math::Kind::root, "", {inside}}
               : math::with_superscript(in_brackets(inside), math::number("1/2"));
  }
  if (function == "inv") return math::with_superscript(atom(arguments[0]), math::number("−1"));
  if (function == "factorial") return math::row({atom(arguments[0]), math::symbol("!")});
  if (function == "I") return math::with_subscript(math::name("I"), set(arguments[0]));
  if (function == "unit")
    return math::with_superscript(math::with_subscript(math::word("e"), set(arguments[0])),
                                  bracketed(arguments[1]));
  if (function == "E") return math::row({math::word("𝔼"), math::fenced("[", set(arguments[0]), "]")});
  if (function != "if" || arguments.size() != 3) return {};
  const Math then{.parts = {set(arguments[1]), math::row({math::text("if "), set(arguments[0])})}};
  const Math otherwise{.parts = {set(arguments[2]), math::text("otherwise")}};
  return Math{Math::Kind::fenced,
              "",
              {math::symbol("{"), {Math::Kind::grid, "", {then, otherwise}}, math::symbol("")}};
}

Math FormulaSetter::call(const Syntax& call) {
  const std::string_view function = call.parts[0].text;
  const std::span arguments = std::span(call.parts).subspan(1);
  const bool is_built_in = std::ranges::count(declared, function) == 0;
  if (arguments.size() == 2 && arguments[0].form == Form::range) return loop(call);
  if (auto special = is_built_in ? special_call(function, arguments) : std::nullopt)
    return *std::move(special);
  static const std::map<std::string_view, Math> names{
      {"trace", math::word("tr")},
      {"eigmax", math::with_subscript(math::name("λ"), math::word("max"))},
      {"eigmin", math::with_subscript(math::name("λ"), math::word("min"))},
      {"spectral_radius", math::name("ρ")},
      {"Phi", math::word("Φ")},
      {"P", math::word("ℙ")},
      {"O", math::name("O")},
      {"O~", math::name("O_tilde")},
      {"Õ", math::name("O_tilde")}};
  std::vector<Math> items;
  for (const Syntax& argument : arguments) items.push_back(set(argument));
  const Math head = !is_built_in
                        ? math::name(function)
                        : (names.contains(function) ? names.at(function) : math::word(std::string(function)));
  return math::row({head, in_brackets(math::listed(items))});
}

Math FormulaSetter::set(const Syntax& syntax) {
  const auto& parts = syntax.parts;
  switch (syntax.form) {
    case Form::number: return math::number(syntax.text);
    case Form::name:
      return (syntax.text == "inf" || syntax.text == "∞") && std::ranges::count(declared, syntax.text) == 0
                 ? math::symbol("∞")
                 : math::name(syntax.text);
    case Form::terms: return sum(syntax);
    case Form::factors: return product(syntax);
    case Form::signed_term:
      return math::row(
          {math::symbol(parts[0].form == Form::plus ? "+" : "−"), factor(parts[1], false, true)});
    case Form::power: {
      const auto& inner = parts[1].parts;
      const bool is_simple_fraction =
          parts[1].form == Form::factors && inner.size() == 3 && inner[1].form == Form::over;
      return math::with_superscript(
          atom(parts[0]), is_simple_fraction ? math::row({atom(inner[0]), math::symbol("/"), atom(inner[2])})
                                             : set(parts[1]));
    }
    case Form::suffixed: return suffixed(syntax);
    case Form::call: return call(syntax);
    case Form::rows: {
      std::vector<std::vector<Math>> rows(parts.size());
      for (std::size_t i = 0; i < parts.size(); ++i) {
        for (const Syntax& entry : parts[i].parts) rows[i].push_back(set(entry));
      }
      return math::matrix(rows);
    }
    default: return logic(syntax);
  }
}

}  // namespace driftcheck
