#include "driftcheck/claim/stored/witness_record.hpp"

#include "driftcheck/base/text.hpp"

namespace driftcheck {
namespace {

using claims::VariableKind;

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

}  // namespace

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

}  // namespace driftcheck
