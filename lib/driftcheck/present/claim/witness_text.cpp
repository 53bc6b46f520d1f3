#include "driftcheck/present/claim/witness_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/base/text.hpp"
#include "driftcheck/present/claim/math_builders.hpp"
#include "driftcheck/report/math_text.hpp"

namespace driftcheck {
namespace {

std::string entries_text(const Matrix<Rational>& value) {
  Names rows;
  for (Eigen::Index i = 0; i < value.rows(); ++i) {
    Names entries;
    for (Eigen::Index j = 0; j < value.cols(); ++j) entries.push_back(to_text(value(i, j)));
    rows.push_back(joined(entries, ", "));
  }
  return joined(rows, "; ");
}

}  // namespace

std::string to_text(const Witness& witness) {
  std::string text;
  for (const auto& [name, value, kind] : witness) {
    const auto entries = entries_text(value);
    text += fmt::format("{} = {}\n", name, value.size() == 1 ? entries : "[" + entries + "]");
  }
  return text;
}

std::string to_latex(const Witness& witness) {
  Names lines(witness.size());
  std::ranges::transform(witness, lines.begin(),
                         [](const Assignment& one) { return latex_of(math::of({one})); });
  return joined(lines, ",\\quad\n");
}

}  // namespace driftcheck
