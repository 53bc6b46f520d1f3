#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "driftcheck/base/error.hpp"
#include "driftcheck/claim/ruling.hpp"

namespace driftcheck {
namespace {

Rational number_in(const Value& value) {
  if (const auto* exact = value.get_if<Rational>()) return *exact;
  if (const auto* whole = value.get_if<Integer>()) return {*whole};
  if (const auto* text = value.get_if<std::string>()) return parse_rational(*text);
  throw InputError("expected an exact number");
}

Assignment assignment_from(const Field& field) {
  const auto* rows = field.value.get_if<List>();
  if (rows == nullptr) {
    return {field.key, Matrix<Rational>::Constant(1, 1, number_in(field.value)),
            field.value.get_if<Integer>() != nullptr ? VariableKind::integer : VariableKind::real};
  }
  const auto* first = rows->empty() ? nullptr : rows->front().get_if<List>();
  Matrix<Rational> value(std::ssize(*rows), first == nullptr ? 1 : std::ssize(*first));
  for (Eigen::Index i = 0; i < value.rows(); ++i) {
    const List row = (*rows)[i].get_if<List>() != nullptr ? *(*rows)[i].get_if<List>() : List{(*rows)[i]};
    if (std::ssize(row) != value.cols()) throw InputError("the rows differ in length");
    for (Eigen::Index j = 0; j < value.cols(); ++j) value(i, j) = number_in(row[j]);
  }
  return {field.key, value, first == nullptr ? VariableKind::vector : VariableKind::matrix};
}

template <class Write>
std::string entries_text(const Matrix<Rational>& value, const char* between, const char* after_row,
                         Write write) {
  Names rows;
  for (Eigen::Index i = 0; i < value.rows(); ++i) {
    Names entries;
    for (Eigen::Index j = 0; j < value.cols(); ++j) entries.push_back(write(value(i, j)));
    rows.push_back(joined(entries, between));
  }
  return joined(rows, after_row);
}

std::string latex_number(const Rational& value) {
  std::string text = to_text(value);
  if (const auto parts = split(text, 'e'); parts.size() == 2) {
    return fmt::format("{} \\cdot 10^{{{}}}", parts[0], parts[1]);
  }
  return text;
}

/// The command for a Greek letter, given as itself or by name.
std::optional<std::string> greek_command(std::string_view letter) {
  static const Names pairs = split(
      "α alpha β beta γ gamma δ delta ε epsilon ζ zeta η eta θ theta ι iota κ kappa λ lambda μ mu µ mu ν nu "
      "ξ xi π pi ρ rho σ sigma τ tau υ upsilon φ phi ϕ phi χ chi ψ psi ω omega Γ Gamma Δ Delta Θ Theta "
      "Λ Lambda Ξ Xi Π Pi Σ Sigma Φ Phi Ψ Psi Ω Omega ℓ ell",
      ' ');
  const auto found = std::ranges::find(pairs, letter);
  if (found == pairs.end()) return {};
  return "\\" + pairs[(found - pairs.begin()) | 1];
}

std::string latex_name(std::string_view name) {
  const auto bracket = name.find('[');
  const std::string_view stem = name.substr(0, bracket);
  std::string text;
  for (std::string_view rest = stem; !rest.empty();) {
    std::size_t length = 1;
    while (length < rest.size() && (rest[length] & 0xC0) == 0x80) ++length;
    const auto letter = rest.substr(0, length);
    rest.remove_prefix(length);
    if (const auto command = greek_command(letter)) {
      text += "{" + *command + "}";
    } else if (letter >= "₀" && letter <= "₉") {
      text += fmt::format("{{}}_{}", letter.back() & 0x0F);
    } else if (length > 1) {
      text += fmt::format("\\text{{{}}}", letter);
    } else if (letter == "_" || std::isalnum(static_cast<unsigned char>(letter[0])) != 0) {
      text += replaced(letter, "_", "\\_");
    }
  }
  text = greek_command(stem).value_or(display_width(stem) > 1 ? "\\mathit{" + text + "}" : text);
  if (bracket == std::string_view::npos) return text;
  return fmt::format("{}_{{{}}}", text, name.substr(bracket + 1, name.size() - bracket - 2));
}

}  // namespace

Witness claims::name_values(const Program& program, std::size_t link, const Trial& trial) {
  const Instance instance = instantiate(program, link, trial.sizes, Inputs::entries);
  Witness witness;
  auto element = instance.elements.begin();
  for (int number = 0; number < std::ssize(program.variables); ++number) {
    const Variable& variable = program.variables[number];
    if (variable.is_size) {
      witness.push_back(
          {variable.name, Matrix<Rational>::Constant(1, 1, trial.sizes[number]), variable.kind});
    }
    for (; element != instance.elements.end() && element->variable == number; ++element) {
      Matrix<Rational> value(element->block.rows, element->block.columns);
      for (int i = 0; i < value.rows(); ++i) {
        for (int j = 0; j < value.cols(); ++j) value(i, j) = trial.entries[instance.input_of(*element, i, j)];
      }
      witness.push_back({instance.name_of(*element), value, variable.kind});
    }
  }
  return witness;
}

Record to_record(const Witness& witness) {
  Record record;
  for (const auto& [name, value, kind] : witness) {
    if (value.size() == 1 && (kind == VariableKind::real || kind == VariableKind::integer)) {
      const bool whole = kind == VariableKind::integer && is_whole(value(0, 0));
      record.push_back({name, whole ? Value(numerator(value(0, 0))) : Value(value(0, 0))});
      continue;
    }
    const bool nested = kind == VariableKind::matrix || value.cols() > 1;
    List rows;
    for (Eigen::Index i = 0; i < value.rows(); ++i) {
      rows.push_back(nested ? Value(list_of(value.row(i))) : Value(value(i, 0)));
    }
    record.push_back({name, rows});
  }
  return record;
}

Witness to_witness(const Record& record) {
  Witness witness;
  for (const Field& field : record) {
    witness.push_back(
        at_place("the value of " + in_quotes(field.key), [&] { return assignment_from(field); }));
  }
  return witness;
}

std::string to_text(const Witness& witness) {
  std::string text;
  for (const auto& [name, value, kind] : witness) {
    const auto entries = entries_text(value, ", ", "; ", [](const Rational& x) { return to_text(x); });
    text += fmt::format("{} = {}\n", name, value.size() == 1 ? entries : "[" + entries + "]");
  }
  return text;
}

std::string to_latex(const Witness& witness) {
  Names lines;
  for (const auto& [name, value, kind] : witness) {
    const auto entries = entries_text(value, " & ", " \\\\ ", latex_number);
    lines.push_back(latex_name(name) + " = " +
                    (value.size() == 1 ? entries : "\\begin{pmatrix} " + entries + " \\end{pmatrix}"));
  }
  return joined(lines, ",\\quad\n");
}

}  // namespace driftcheck
