#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "driftcheck/base/text.hpp"
#include "driftcheck/claim/language/builtins.hpp"
#include "driftcheck/claim/language/formulas.hpp"

// The part of Formulas that gives names their meaning: variables and lets.
namespace driftcheck::claims {
namespace {

bool is_pi(std::string_view name) { return name == "pi" || name == "π"; }
bool is_infinity(std::string_view name) { return name == "inf" || name == "∞"; }

}  // namespace

void Formulas::declare(const Syntax& name, Variable declared) {
  const auto number = static_cast<int>(program_.variables.size());
  Meaning meaning{.since = name.offset};
  if (declared.is_array()) meaning.array = number;
  program_.variables.push_back(std::move(declared));
  if (!meaning.array) meaning.term = terms_.variable(number, name.offset);
  scopes_.introduce(name, meaning);
}

void Formulas::define(const Syntax& let_line) {
  const auto& parts = let_line.parts;
  Meaning meaning{.since = let_line.end()};
  if (parts.size() == 2) {
    meaning.term = read_any(parts[1]);
  } else {
    // Shapes depend on the arguments, so they are checked at each call.
    Scopes::Locals& locals = scopes_.locals();
    for (std::size_t i = 1; i + 1 < parts.size(); ++i) {
      if (std::ranges::count(locals, parts[i].text, &Scopes::Locals::value_type::first) > 0) {
        refuse(parts[i], in_quotes(parts[i].text) + " is already a parameter");
      }
      locals.emplace_back(parts[i].text, 0);
    }
    check_names(parts.back());
    locals.clear();
    meaning.function = &let_line;
  }
  scopes_.introduce(parts[0], meaning);
}

void Formulas::check_names(const Syntax& syntax) {
  if (syntax.form == Form::name && !scopes_.look_up(syntax) && find_builtin(syntax.text) == nullptr &&
      !is_pi(syntax.text)) {
    refuse_unknown(syntax);
  }
  Scopes::Locals& locals = scopes_.locals();
  const auto outer = locals.size();
  for (std::size_t i = syntax.form == Form::range ? 1 : 0; i < syntax.parts.size(); ++i) {
    const Syntax& part = syntax.parts[i];
    check_names(part);
    if (part.form == Form::range) locals.emplace_back(part.parts[0].text, 0);
  }
  locals.resize(outer);
}

int Formulas::infinity_in(const Syntax& syntax) const {
  if (syntax.form == Form::signed_term) {
    return (syntax.parts[0].form == Form::minus ? -1 : 1) * infinity_in(syntax.parts[1]);
  }
  return syntax.form == Form::name && is_infinity(syntax.text) && !scopes_.look_up(syntax) ? 1 : 0;
}

void Formulas::refuse_unknown(const Syntax& name) const {
  if (const Names cycle = scopes_.cycle_through(name); !cycle.empty()) {
    refuse(name, fmt::format("these definitions form a cycle: {}. For a recurrence, write seq",
                             joined(cycle, " → ")));
  }
  if (is_order_symbol(name.text))
    refuse(name, fmt::format("{0} can only end a link, as in: show f = {0}(g)", name.text));
  if (is_infinity(name.text)) refuse(name, "inf can only be an end of the range in a declaration");
  static const std::map<std::string_view, std::string_view> hints{
      {"e", "write exp(1)"}, {"ln", "write log"}, {"tr", "write trace"}, {"KL", "write kl"}};
  const auto hint = hints.find(name.text);
  refuse(name, fmt::format("{} is not defined; {}", in_quotes(name.text),
                           hint == hints.end() ? "declare it on an earlier line" : hint->second));
}

TermId Formulas::read_name(const Syntax& name) {
  const auto meaning = scopes_.look_up(name);
  if (meaning && meaning->term) return *meaning->term;
  if (meaning && meaning->function != nullptr) {
    refuse(name, fmt::format("{} is a function, and needs arguments", name.text));
  }
  if (meaning) {
    const std::size_t count = meaning->sequence ? 1 : ranges_of(*meaning).size();
    refuse(name, fmt::format("{0} needs {1}, as in {0}[{2}]", name.text,
                             count == 1 ? "one subscript" : fmt::format("{} subscripts", count),
                             joined(Names(count, "1"))));
  }
  if (is_pi(name.text)) return terms_.apply(Operator::pi, {}, name.offset);
  if (const auto* builtin = find_builtin(name.text)) {
    refuse(name, fmt::format("write {}{}", builtin->name, builtin->usage));
  }
  refuse_unknown(name);
}

TermId Formulas::read_call(const Syntax& call) {
  const Syntax& name = call.parts[0];
  const auto meaning = scopes_.look_up(name);
  if (!meaning) {
    const Builtin* builtin = find_builtin(name.text);
    if (builtin == nullptr) refuse_unknown(name);
    return read_builtin(*builtin, call);
  }
  if (meaning->function == nullptr) {
    refuse(name, fmt::format("{} is not a function; a product needs *, and a subscript [ ]", name.text));
  }
  const auto& definition = meaning->function->parts;
  if (call.parts.size() + 1 != definition.size()) {
    refuse(name, fmt::format("{} takes {} argument(s), not {}", name.text, definition.size() - 2,
                             call.parts.size() - 1));
  }
  Scopes::Locals arguments;
  for (std::size_t i = 1; i < call.parts.size(); ++i) {
    arguments.emplace_back(definition[i].text, read_any(call.parts[i]));
  }
  std::swap(scopes_.locals(), arguments);
  const TermId term = read_any(definition.back());
  std::swap(scopes_.locals(), arguments);
  return term;
}

}  // namespace driftcheck::claims
