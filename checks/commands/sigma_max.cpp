#include <fmt/format.h>

#include "checks/commands/commands.hpp"
#include "checks/commands/sigma_standing.hpp"
#include "checks/commands/table_input.hpp"
#include "driftcheck/base/error.hpp"
#include "driftcheck/matrix/design.hpp"

namespace driftcheck {
namespace {

struct DesignColumns {
  ColumnIndices features;
  std::optional<std::size_t> weight;
  std::optional<std::size_t> repeat;
};

/// Calls visit(x, weight in A, weight in B) for each row, and returns the number of vectors.
template <class Visit>
Integer visit_vectors(CsvReader& table, const DesignColumns& columns, const Integer& split, Visit visit) {
  Integer vectors = 0;
  for (table.rewind(); table.next();) {
    const Rational weight = columns.weight ? table.nonnegative(*columns.weight) : 1;
    const Rational copies = columns.repeat ? table.nonnegative(*columns.repeat) : 1;
    if (!is_whole(copies)) table.refuse("a repeat count must be a whole number", columns.repeat);
    const Rational early = std::clamp(Rational(split - vectors), Rational(0), copies);
    visit(vector_of(table.exact(columns.features)), weight * early, weight * (copies - early));
    vectors += numerator(copies);
  }
  return vectors;
}

Finding run_sigma_max(const Arguments& arguments, const Context& context) {
  const auto split = arguments.get<Integer>("--split");
  const auto lambda = arguments.get<Rational>("--lambda");
  const auto stated_L = arguments.find<Rational>("--L");
  CsvReader table = open_table(arguments, "FILE", {"--weight", "--repeat"});
  DesignColumns columns{.weight = optional_column(table, arguments, "--weight"),
                        .repeat = optional_column(table, arguments, "--repeat")};
  columns.features = feature_columns(table, arguments, {columns.weight, columns.repeat});
  const int dim = static_cast<int>(columns.features.size());

  Rational early_weight;
  Rational late_weight;
  Rational squared_L = power(stated_L.value_or(0), 2);
  const Integer vectors = visit_vectors(
      table, columns, split, [&](const Vector<Rational>& x, const Rational& early, const Rational& late) {
        early_weight += early;
        late_weight += late;
        if (early + late == 0) return;
        if (stated_L) table.require_norm_within(columns.features, *stated_L);
        squared_L = std::max(squared_L, x.dot(x));
      });
  if (split > vectors) {
    throw InputError(fmt::format("--split: {} is past the end; {} has {} vectors", to_text(Rational(split)),
                                 table.name(), to_text(Rational(vectors))));
  }
  const auto value = [&] {
    DesignSums sums(dim);
    visit_vectors(table, columns, split, [&](const Vector<Rational>& x, const Ball& early, const Ball& late) {
      sums.add(x, early, late);
    });
    return sums.sigma_max(lambda);
  };
  const DesignFigures figures{[&] { return early_weight; }, [&] { return late_weight; }, dim, lambda,
                              [&] { return sqrt(Ball(squared_L)); }};
  const SigmaStanding standing = sigma_standing(value, figures, context.digits);

  Finding finding{.title = "σ_max(V⁻¹A) of a design", .summary = {standing.sentence}};
  finding.summary.push_back(fmt::format(
      "A sums the first {} of {} vectors{}, and V is λI plus the sum over all.", to_text(Rational(split)),
      to_text(Rational(vectors)), columns.repeat ? " (a row counts as often as it repeats)" : ""));
  finding.facts = {{"sigma_max", "σ_max", standing.sigma_max}};
  finding.facts.insert(finding.facts.end(), standing.bounds.begin(), standing.bounds.end());
  finding.facts.push_back({"L", "L in the bounds", enclose(figures.L, context.digits)});
  finding.facts.push_back({"vectors", "", vectors});
  finding.facts.push_back({"features", "coordinates", list_of(table.names_of_columns(columns.features))});
  if (!arguments.given("--features")) {
    Names left_out;
    for (std::size_t i = 0; i < table.header().size(); ++i) {
      const bool used =
          i == columns.weight || i == columns.repeat || std::ranges::count(columns.features, i) > 0;
      if (!used) left_out.push_back(in_quotes(table.header()[i]));
    }
    if (!left_out.empty())
      finding.notes.push_back("Left out, as text or an index: " + joined(left_out) + ".");
  }
  if (columns.weight)
    finding.notes.emplace_back("In the bounds, p and H are the sums of the weights in A and in V.");
  return finding;
}

}  // namespace

Command sigma_max_command() {
  return {
      .name = "sigma-max",
      .summary = "σ_max(V⁻¹A) for your own vectors, beside its bounds",
      .example = "docs/examples/vectors.csv --split 8 --repeat count",
      .options = {{"FILE", "A CSV file with a header, then one vector a row; - for standard input",
                   option::text("FILE")},
                  {"--split",
                   "How many vectors go into A. With --repeat every copy counts, so it may fall within a row",
                   option::integer(0)},
                  {"--features", "The coordinates (default every other column of numbers)", column_list()},
                  {"--weight", "A column of weights w; a vector then adds w·x xᵀ", option::text("COLUMN")},
                  {"--repeat", "A column that says how often each row occurs in succession",
                   option::text("COLUMN")},
                  {"--lambda", "The regulariser λ", option::positive(), "1"},
                  {"--L", "A bound on the norms, checked against the file (default the largest norm)",
                   option::positive()}},
      .run = run_sigma_max};
}

}  // namespace driftcheck
