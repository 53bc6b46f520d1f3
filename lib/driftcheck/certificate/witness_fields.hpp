#pragma once

#include "driftcheck/bounds/model.hpp"
#include "driftcheck/certificate/stored/stored.hpp"
#include "driftcheck/matrix/matrix.hpp"

// The parts that several kinds of witness share, each written and read back.
namespace driftcheck {

Record record_of(const Model& model);
Model read_model(const Stored& stored);

Vector<Rational> read_vector(const Stored& stored, std::size_t most_coordinates);

List lists_of(const std::vector<Vector<Rational>>& vectors);
std::vector<Vector<Rational>> read_vectors(const Stored& stored, std::size_t most,
                                           std::size_t most_coordinates);

/// The field with that key, which must be there.
const Value& field_of(const Record& record, std::string_view key);

}  // namespace driftcheck
