#include "driftcheck/certificate/witness_fields.hpp"

#include <algorithm>
#include <stdexcept>

namespace driftcheck {

Record record_of(const Model& model) {
  const auto& [dim, lambda, sigma, delta, L, S] = model;
  return {{"dim", dim}, {"lambda", lambda}, {"sigma", sigma}, {"delta", delta}, {"L", L}, {"S", S}};
}

Model read_model(const Stored& stored) {
  Model model{.dim = static_cast<int>(stored["dim"].count(1, max_dimension)),
              .lambda = stored["lambda"].exact(),
              .sigma = stored["sigma"].exact(),
              .delta = stored["delta"].exact(),
              .L = stored["L"].exact(),
              .S = stored["S"].exact()};
  model.validate();
  return model;
}

Vector<Rational> read_vector(const Stored& stored, std::size_t most_coordinates) {
  std::vector<Rational> entries;
  for (const Stored& item : stored.items(most_coordinates)) entries.push_back(item.exact());
  return vector_of(entries);
}

List lists_of(const std::vector<Vector<Rational>>& vectors) {
  List lists;
  lists.reserve(vectors.size());
  for (const auto& vector : vectors) lists.emplace_back(list_of(vector));
  return lists;
}

std::vector<Vector<Rational>> read_vectors(const Stored& stored, std::size_t most,
                                           std::size_t most_coordinates) {
  std::vector<Vector<Rational>> vectors;
  for (const Stored& item : stored.items(most)) vectors.push_back(read_vector(item, most_coordinates));
  return vectors;
}

const Value& field_of(const Record& record, std::string_view key) {
  const auto field = std::ranges::find(record, key, &Field::key);
  if (field == record.end()) throw std::logic_error("a certificate lacks the field " + std::string(key));
  return field->value;
}

}  // namespace driftcheck
