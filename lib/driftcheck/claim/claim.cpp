#include "driftcheck/claim/claim.hpp"

#include <fmt/format.h>

#include <map>

#include "driftcheck/base/error.hpp"
#include "driftcheck/base/files.hpp"
#include "driftcheck/claim/limits.hpp"
#include "driftcheck/claim/ruling.hpp"
#include "driftcheck/verdict/seal.hpp"

namespace driftcheck {
namespace {

using namespace claims;

/// Hands out each value of a witness once.
class WitnessValues {
 public:
  explicit WitnessValues(const Witness& witness) {
    for (const auto& assignment : witness) {
      if (values_.emplace(assignment.name, &assignment.value).second) continue;
      throw InputError("the witness gives " + in_quotes(assignment.name) + " twice");
    }
  }

  const Matrix<Rational>& take(const std::string& name, int rows, int columns) {
    const auto found = values_.extract(name);
    if (found.empty()) throw InputError("the witness has no value for " + name);
    const Matrix<Rational>& value = *found.mapped();
    if (value.rows() == rows && value.cols() == columns) return value;
    throw InputError(fmt::format("in the witness, {} must be {}×{}, not {}×{}", name, rows, columns,
                                 value.rows(), value.cols()));
  }

  void expect_no_more() const {
    if (values_.empty()) return;
    throw InputError("the witness gives " + in_quotes(values_.begin()->first) + ", which the claim lacks");
  }

 private:
  std::map<std::string, const Matrix<Rational>*> values_;
};

PointJudgement outside_domain(const Variable& variable) {
  return {.verdict = Verdict::inapplicable, .reason = "the domain of " + variable.name + " is not met"};
}

Enclosure enclosure_of(const Proved& side, int digits) {
  const auto exact = side.rational();
  return exact ? enclose(*exact, digits) : round_outward(side.ball(), digits);
}

PointJudgement judge_entries(const Instance& instance, const std::vector<Rational>& entries, int digits) {
  const std::int64_t first = exact_bits + 4 * std::int64_t{digits};
  const Ruling ruling = rule(instance, entries, {first, std::max(first, 64 * exact_bits)});
  PointJudgement judgement{.meets_hypotheses = ruling.meets_hypotheses(),
                           .undefined = ruling.outcome == Outcome::undefined,
                           .reason = explain(instance, ruling),
                           .ratio = ruling.ratio};
  if (ruling.outcome == Outcome::outside) judgement.verdict = Verdict::inapplicable;
  if (ruling.outcome == Outcome::holds) judgement.verdict = Seal::certified();
  if (ruling.outcome == Outcome::fails) judgement.verdict = Seal::refuted();
  if (ruling.has_sides()) {
    const WorkingPrecision precision(first);
    judgement.left = enclosure_of(ruling.smaller, digits);
    judgement.right = enclosure_of(ruling.larger, digits);
    if (instance.link.comparison->swapped) std::swap(judgement.left, judgement.right);
  }
  return judgement;
}

}  // namespace

Claim Claim::parse(std::string_view text, std::string name) {
  Claim claim;
  claim.program_ = std::make_shared<Program>(compile(Source(text, std::move(name))));
  check_limits(*claim.program_);
  return claim;
}

Claim Claim::read(const std::filesystem::path& path) {
  return parse(read_file(path, max_file_bytes), path.string());
}

const std::string& Claim::title() const { return program_->title; }
const std::string& Claim::text() const { return program_->source.text(); }
std::size_t Claim::link_count() const { return program_->links.size(); }
const std::string& Claim::link_text(std::size_t link) const { return program_->links.at(link).text; }

PointJudgement judge(const Claim& claim, std::size_t link, const Witness& witness, int digits) {
  const Program& program = claim.program();
  if (link >= claim.link_count()) throw InputError(fmt::format("the claim has no link {}", link + 1));
  WitnessValues values(witness);
  Sizes sizes(program.variables.size());
  for (int number = 0; number < std::ssize(sizes); ++number) {
    const Variable& variable = program.variables[number];
    if (!variable.is_size) continue;
    const Rational& value = values.take(variable.name, 1, 1)(0, 0);
    const SizeRange range = size_range(program, number, sizes);
    if (!is_whole(value) || value < range.lower || value > range.upper) return outside_domain(variable);
    sizes[number] = numerator(value).convert_to<Count>();
  }

  const Instance instance = instantiate(program, link, sizes, Inputs::entries);
  std::vector<Rational> entries(instance.tape.inputs.size());
  for (const Element& element : instance.elements) {
    const Variable& variable = instance.variable_of(element);
    const Block& block = element.block;
    const auto& value = values.take(instance.name_of(element), block.rows, block.columns);
    // The tape takes these two properties for granted.
    if (variable.kind == VariableKind::integer && !is_whole(value(0, 0))) return outside_domain(variable);
    if (variable.symmetry != Symmetry::none && value != value.transpose()) return outside_domain(variable);
    for (int i = 0; i < block.rows; ++i) {
      for (int j = 0; j < block.columns; ++j) entries[instance.input_of(element, i, j)] = value(i, j);
    }
  }
  values.expect_no_more();
  return judge_entries(instance, entries, digits);
}

}  // namespace driftcheck
