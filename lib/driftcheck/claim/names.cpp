#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "driftcheck/claim/formulas.hpp"
#include "driftcheck/claim/limits.hpp"

// The part of Formulas that gives names their meaning: variables, lets and built-in functions.
namespace driftcheck::claims {
namespace {

struct Builtin {
  std::string_view name;
  Operator op;
  std::string_view usage = "(x)";
};

constexpr std::array builtins{Builtin{"sqrt", Operator::sqrt},
                              Builtin{"exp", Operator::exp},
                              Builtin{"log", Operator::log},
                              Builtin{"abs", Operator::abs},
                              Builtin{"floor", Operator::floor},
                              Builtin{"ceil", Operator::ceil},
                              Builtin{"min", Operator::min, "(x, y) or min(s in 1..n, term)"},
                              Builtin{"max", Operator::max, "(x, y) or max(s in 1..n, term)"},
                              Builtin{"sum", Operator::sum_over, "(s in 1..n, term)"},
                              Builtin{"prod", Operator::product_over, "(s in 1..n, factor)"},
                              Builtin{"I", Operator::identity, "(d)"},
                              Builtin{"inv", Operator::inverse, "(M)"},
                              Builtin{"det", Operator::determinant, "(M)"},
                              Builtin{"trace", Operator::trace, "(M)"},
                              Builtin{"eigmin", Operator::eigmin, "(M)"},
                              Builtin{"eigmax", Operator::eigmax, "(M)"},
                              Builtin{"norm", Operator::norm, "(x) or norm(x, M)"}};

const Builtin* find_builtin(std::string_view name) {
  const auto* found = std::ranges::find(builtins, name, &Builtin::name);
  return found == builtins.end() ? nullptr : found;
}

bool is_pi(std::string_view name) { return name == "pi" || name == "π"; }

}  // namespace

std::optional<Formulas::Meaning> Formulas::look_up(const Syntax& name) const {
  const auto local = std::find_if(locals_.rbegin(), locals_.rend(),
                                  [&](const auto& entry) { return entry.first == name.text; });
  if (local != locals_.rend()) return Meaning{.term = local->second};
  const auto global = globals_.find(name.text);
  if (global == globals_.end() || name.offset < global->second.since) return {};
  return global->second;
}

void Formulas::introduce(const Syntax& name, Meaning meaning) {
  if (!globals_.try_emplace(name.text, meaning).second) {
    refuse(name, in_quotes(name.text) + " is already defined");
  }
}

void Formulas::declare(const Syntax& name, Variable declared) {
  const auto number = static_cast<int>(program_.variables.size());
  const bool is_array = declared.is_array;
  program_.variables.push_back(std::move(declared));
  introduce(name, is_array ? Meaning{.array = number, .since = name.offset}
                           : Meaning{.term = variable(number, name.offset), .since = name.offset});
}

void Formulas::define(const Syntax& let_line) {
  const auto& parts = let_line.parts;
  Meaning meaning{.since = let_line.offset + let_line.text.size()};
  if (parts.size() == 2) {
    meaning.term = read(parts[1]);
  } else {
    // Shapes depend on the arguments, so they are checked at each call.
    for (std::size_t i = 1; i + 1 < parts.size(); ++i) {
      if (std::ranges::count(locals_, parts[i].text, &Locals::value_type::first) > 0) {
        refuse(parts[i], in_quotes(parts[i].text) + " is already a parameter");
      }
      locals_.emplace_back(parts[i].text, 0);
    }
    check_names(parts.back());
    locals_.clear();
    meaning.function = &let_line;
  }
  introduce(parts[0], meaning);
}

void Formulas::check_names(const Syntax& syntax) {
  if (syntax.form == Form::name && !look_up(syntax) && find_builtin(syntax.text) == nullptr &&
      !is_pi(syntax.text)) {
    refuse_unknown(syntax);
  }
  const auto outer = locals_.size();
  for (std::size_t i = syntax.form == Form::range ? 1 : 0; i < syntax.parts.size(); ++i) {
    const Syntax& part = syntax.parts[i];
    check_names(part);
    if (part.form == Form::range) locals_.emplace_back(part.parts[0].text, 0);
  }
  locals_.resize(outer);
}

void Formulas::refuse_unknown(const Syntax& name) const {
  static const std::map<std::string_view, std::string_view> hints{{"inf", "every range must be finite"},
                                                                  {"e", "write exp(1)"},
                                                                  {"ln", "write log"},
                                                                  {"tr", "write trace"}};
  const auto hint = hints.find(name.text);
  refuse(name, fmt::format("{} is not defined; {}", in_quotes(name.text),
                           hint == hints.end() ? "declare it on an earlier line" : hint->second));
}

TermId Formulas::read_name(const Syntax& name) {
  const auto meaning = look_up(name);
  if (meaning && meaning->term) return *meaning->term;
  if (meaning && meaning->array)
    refuse(name, fmt::format("{0} needs one subscript, as in {0}[1]", name.text));
  if (meaning) refuse(name, fmt::format("{} is a function, and needs arguments", name.text));
  if (is_pi(name.text)) return add(Operator::pi, {}, scalar_shape, name.offset);
  if (const auto* builtin = find_builtin(name.text)) {
    refuse(name, fmt::format("write {}{}", builtin->name, builtin->usage));
  }
  refuse_unknown(name);
}

TermId Formulas::read_call(const Syntax& call) {
  const Syntax& name = call.parts[0];
  const auto meaning = look_up(name);
  if (!meaning) return read_builtin(call);
  if (meaning->function == nullptr) {
    refuse(name, fmt::format("{} is not a function; a product needs *, and a subscript [ ]", name.text));
  }
  const auto& definition = meaning->function->parts;
  if (call.parts.size() + 1 != definition.size()) {
    refuse(name, fmt::format("{} takes {} argument(s), not {}", name.text, definition.size() - 2,
                             call.parts.size() - 1));
  }
  Locals arguments;
  for (std::size_t i = 1; i < call.parts.size(); ++i) {
    arguments.emplace_back(definition[i].text, read(call.parts[i]));
  }
  Locals outer = std::exchange(locals_, std::move(arguments));
  const TermId term = read(definition.back());
  locals_ = std::move(outer);
  return term;
}

TermId Formulas::read_loop(const Syntax& call, Operator op) {
  const auto& range = call.parts[1].parts;
  const TermId first = read_size(range[1], "an end of a range");
  const TermId last = read_size(range[2], "an end of a range");
  const int level = loops_++;
  if (loops_ > max_nested_sums) refuse(call, fmt::format("sums nest past the limit of {}", max_nested_sums));
  locals_.emplace_back(range[0].text, add(Operator::counter, {}, scalar_shape, range[0].offset, level));
  const TermId body =
      op >= Operator::min_over ? read_scalar(call.parts[2], "a term of min or max") : read(call.parts[2]);
  if (op == Operator::product_over) need_square(body, call.parts[2], "prod");
  locals_.pop_back();
  --loops_;
  return add(op, {first, last, body}, shape(body), call.offset, level);
}

TermId Formulas::read_weighted_norm(const Syntax& call) {
  const TermId x = read(call.parts[1]);
  const TermId m = read(call.parts[2]);
  if (shape(x).columns != scalar_shape.columns || shape(m) != Shape{shape(x).rows, shape(x).rows}) {
    refuse(call, fmt::format("norm(x, M) needs a vector and a square matrix of its dimension, not {} and {}",
                             describe(shape(x)), describe(shape(m))));
  }
  const TermId row = add(Operator::transpose, {x}, {shape(x).columns, shape(x).rows}, call.offset);
  const TermId image = add(Operator::multiply, {m, x}, shape(x), call.offset);
  return add(Operator::sqrt, {add(Operator::multiply, {row, image}, scalar_shape, call.offset)}, scalar_shape,
             call.offset);
}

TermId Formulas::read_builtin(const Syntax& call) {
  const auto* builtin = find_builtin(call.parts[0].text);
  if (builtin == nullptr) refuse_unknown(call.parts[0]);
  const auto [name, op, usage] = *builtin;
  const auto count = call.parts.size() - 1;
  const Syntax& argument = call.parts[1];
  const std::string role = fmt::format("an argument of {}", name);

  const bool is_extreme = op == Operator::min || op == Operator::max;
  if (count == 2 && argument.form == Form::range && (is_extreme || op >= Operator::sum_over)) {
    const Operator extreme = op == Operator::min ? Operator::min_over : Operator::max_over;
    return read_loop(call, is_extreme ? extreme : op);
  }
  if (count == 2 && op == Operator::norm) return read_weighted_norm(call);
  if (count >= 2 && is_extreme) {
    TermId term = read_scalar(argument, role);
    for (std::size_t i = 2; i <= count; ++i) {
      term = add(op, {term, read_scalar(call.parts[i], role)}, scalar_shape, call.offset);
    }
    return term;
  }
  if (count != 1 || is_extreme || op >= Operator::sum_over)
    refuse(call, fmt::format("write {}{}", name, usage));

  if (op < Operator::identity) return add(op, {read_scalar(argument, role)}, scalar_shape, call.offset);
  if (op == Operator::identity) {
    const TermId extent = read_extent(argument);
    return add(op, {extent}, {extent, extent}, call.offset);
  }
  const TermId matrix = read(argument);
  if (op != Operator::norm) need_square(matrix, argument, name);
  return add(op, {matrix}, op == Operator::inverse ? shape(matrix) : scalar_shape, call.offset);
}

}  // namespace driftcheck::claims
