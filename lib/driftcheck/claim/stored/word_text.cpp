#include "driftcheck/claim/stored/word_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "driftcheck/base/text.hpp"

namespace driftcheck::claims::words {
namespace {

/// In the order of Kind, and of Rule.
constexpr std::array<std::string_view, 25> kind_names{
    "",       "",     "tr",  "square", "positive", "exp",     "log", "min",    "max",
    "floor",  "unit", "inv", "det",    "norm",     "eigmax",  "sum", "argmax", "family",
    "forall", "gt",   "ge",  "eq",     "and",      "implies", "not"};
constexpr std::array<std::string_view, 17> rule_names{
    "lemma", "start",    "known",   "fix",   "induct", "suppose", "cases",  "rewrite", "absurd",
    "have",  "instance", "product", "total", "cut",    "define",  "vanish", "cite"};
static_assert(kind_names.size() == static_cast<std::size_t>(Kind::fails) + 1);
static_assert(rule_names.size() == static_cast<std::size_t>(Rule::cite) + 1);

constexpr Count least_numbered_size = 4;
constexpr int max_word_brackets = 300;
constexpr std::string_view delimiters = " +-*^'()[]{},=:";

bool cites(Rule rule) { return rule == Rule::lemma || rule == Rule::cite; }

}  // namespace

std::string StepWriter::text_of_variable(const Atom& atom) {
  Node plain = *atom;
  plain.arguments.clear();
  std::string text = atom->name;
  if (const auto known = declared_.find(atom->name);
      known == declared_.end() || known->second != Atom(plain)) {
    const std::string rows = text_of(extent(atom->dims.rows));
    const std::string columns = text_of(extent(atom->dims.columns));
    const char* sign = atom->signs == Signs::positive ? "p" : (atom->signs == Signs::nonnegative ? "n" : "a");
    text += fmt::format("{{{},{},{}{}{}}}", rows, columns, sign, atom->whole ? "w" : "",
                        atom->symmetric ? "s" : "");
    declared_.insert_or_assign(atom->name, Atom(plain));
  }
  Names subscripts;
  for (const Poly& subscript : atom->arguments) subscripts.push_back(text_of(subscript));
  return subscripts.empty() ? text : text + "[" + joined(subscripts, ",") + "]";
}

std::string StepWriter::text_of(const Atom& atom) {
  if (atom->kind == Kind::counter) return fmt::format("%{}", atom->number);
  if (atom->kind == Kind::variable) return text_of_variable(atom);
  if (const auto known = numbered_.find(atom); known != numbered_.end())
    return fmt::format("#{}", known->second);
  Names arguments;
  for (const Poly& argument : atom->arguments) arguments.push_back(text_of(argument));
  std::string text =
      fmt::format("{}({})", kind_names[static_cast<std::size_t>(atom->kind)], joined(arguments, ","));
  if (atom->size < least_numbered_size || atom->counters > fixed_variables) return text;
  return fmt::format("#{}={}", numbered_.emplace(atom, numbered_.size() + 1).first->second, text);
}

std::string StepWriter::text_of(const Poly& poly) {
  const auto identity_of = [&](const Dim& dim) { return "I(" + text_of(extent(dim)) + ")"; };
  std::string text;
  for (const auto& [monomial, coefficient] : poly.terms()) {
    Names factors;
    for (const auto& [base, exponent] : monomial.powers) {
      factors.push_back(text_of(base));
      if (exponent != whole_power) factors.back() += "^(" + Rational(exponent, whole_power).str() + ")";
    }
    for (const Letter& letter : monomial.word)
      factors.push_back(text_of(letter.atom) + (letter.transposed ? "'" : ""));
    if (monomial.word.empty() && poly.dims().rows) factors.push_back(identity_of(poly.dims().rows));
    if (factors.empty() || abs(coefficient) != 1)
      factors.insert(factors.begin(), Rational(abs(coefficient)).str());
    text += (coefficient < 0 ? "-" : (text.empty() ? "" : "+")) + joined(factors, "*");
  }
  if (!text.empty()) return text;
  text = "0";
  if (poly.dims().rows) text += "*unit(1," + identity_of(poly.dims().rows) + ")";
  if (poly.dims().columns) text += "*unit(1," + identity_of(poly.dims().columns) + ")'";
  return text;
}

std::string StepWriter::write(const Step& step) {
  std::string text = fmt::format("{}{}", step_prefix, rule_names[static_cast<std::size_t>(step.rule)]);
  if (cites(step.rule)) text += fmt::format(" {}", step.link + 1);
  if (!step.name.empty()) text += " " + step.name;
  for (const Poly& formula : step.formulas) text += " : " + text_of(formula);
  return text;
}

void StepReader::refuse(std::string_view wanted) const {
  constexpr std::size_t shown = 20;
  throw InputError(fmt::format("expected {} at {}", wanted, in_quotes(rest_.substr(0, shown))));
}

bool StepReader::take(std::string_view token) {
  if (!rest_.starts_with(token)) return false;
  rest_.remove_prefix(token.size());
  return true;
}

void StepReader::need(std::string_view token) {
  if (!take(token)) refuse(in_quotes(token));
}

std::string_view StepReader::word() {
  const std::string_view text = rest_.substr(0, rest_.find_first_of(delimiters));
  if (text.empty()) refuse("a name or a number");
  rest_.remove_prefix(text.size());
  return text;
}

std::vector<Poly> StepReader::list(std::string_view end) {
  std::vector<Poly> items;
  while (!take(end)) {
    if (!items.empty()) need(",");
    items.push_back(sum());
  }
  return items;
}

Poly StepReader::variable(const std::string& name) {
  if (take("{")) {
    Node plain{.name = name};
    for (Dim* dim : {&plain.dims.rows, &plain.dims.columns}) {
      *dim = dim_of(sum());
      need(",");
    }
    plain.signs = take("p") ? Signs::positive : (take("n") ? Signs::nonnegative : Signs::any);
    if (plain.signs == Signs::any) need("a");
    plain.whole = take("w");
    plain.symmetric = take("s");
    need("}");
    declared_.insert_or_assign(name, plain);
  }
  if (!declared_.contains(name)) refuse("a declaration of " + in_quotes(name));
  Node member = declared_.at(name);
  if (take("[")) member.arguments = list("]");
  return Atom(member);
}

Poly StepReader::call(std::string_view function) {
  if (function == "I") {
    const Poly size = sum();
    need(")");
    return identity(dim_of(size));
  }
  const auto* found = std::ranges::find(kind_names, function);
  if (found == kind_names.end()) refuse("a function that this version knows");
  const auto kind = static_cast<Kind>(found - kind_names.begin());
  if (!is_loop(kind)) return applied(kind, list(")"));
  const std::string counter(word());
  std::array<Poly, 2> ends;
  for (Poly& end : ends) {
    need(",");
    end = sum();
  }
  need(",");
  return loop(kind, ends[0], ends[1], [&](const Poly& value) {
    if (!named_.emplace(counter, value).second) refuse("a new counter");
    Poly body = sum();
    named_.erase(counter);
    need(")");
    return body;
  });
}

Poly StepReader::operand() {
  const std::string_view name = word();
  if (std::isdigit(name.front() & 0xFF) != 0) return parse_rational(name);
  if (take("(")) return call(name);
  if (name.starts_with('#') && take("=")) {
    Poly value = call([&] {
      const std::string_view function = word();
      need("(");
      return function;
    }());
    if (free_counters(value) > fixed_variables)
      refuse("a name only for a formula that holds no open counter");
    return named_[std::string(name)] = value;
  }
  const auto known = named_.find(name);
  return known != named_.end() ? known->second : variable(std::string(name));
}

Poly StepReader::factor() {
  Poly base = operand();
  if (take("'")) return base.transposed();
  if (!take("^(")) return base;
  const int sign = take("-") ? -1 : 1;
  const Rational exponent = sign * parse_rational(word());
  need(")");
  return raised(base, exponent);
}

Poly StepReader::sum() {
  ++depth_;
  if (depth_ > max_word_brackets) refuse("fewer brackets");
  std::optional<Poly> total;
  for (bool minus = take("-"); !total || minus || take("+"); minus = take("-")) {
    Poly product = factor();
    while (take("*")) product = product * factor();
    if (minus) product = -product;
    total = total ? *std::move(total) + product : product;
  }
  --depth_;
  return *total;
}

Step StepReader::read(std::string_view text) {
  const Names parts = driftcheck::split(text.substr(step_prefix.size()), ':');
  Names head = driftcheck::split(parts.at(0), ' ');
  const auto* found = std::ranges::find(rule_names, head.at(0));
  Step step{static_cast<Rule>(found - rule_names.begin())};
  const std::size_t name_place = cites(step.rule) ? 2 : 1;
  if (found == rule_names.end() || head.size() < name_place || head.size() > name_place + 1)
    throw InputError(in_quotes(parts[0]) + " is not a step that this version knows");
  if (cites(step.rule)) {
    const Integer number = parse_integer(head[1]);
    if (number < 1 || number > max_count) throw InputError(in_quotes(head[1]) + " is out of range");
    step.link = number.convert_to<std::size_t>() - 1;
  }
  if (head.size() > name_place) step.name = head.back();
  for (const std::string& formula : std::span(parts).subspan(1)) {
    rest_ = formula;
    step.formulas.push_back(sum());
    if (!rest_.empty()) refuse("an operator");
  }
  return step;
}

}  // namespace driftcheck::claims::words
