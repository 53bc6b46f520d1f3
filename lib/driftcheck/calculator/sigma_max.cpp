#include "driftcheck/calculator/sigma_max.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/base/error.hpp"
#include "driftcheck/matrix/design.hpp"
#include "driftcheck/table/columns.hpp"

namespace driftcheck {
namespace {

/// A request's rows, as weighted vectors on the two sides of the split.
class DesignRows {
 public:
  explicit DesignRows(const SigmaMaxRequest& request)
      : split_(request.split),
        rows_(open_rows(request.rows, expected_names(request))),
        weight_(optional_column(*rows_, "weight", request.weight)),
        repeat_(optional_column(*rows_, "repeat", request.repeat)),
        features_(feature_columns(*rows_, request.features, {weight_, repeat_})) {}

  /// Calls visit(x, weight in A, weight in B) for each row, and returns the number of vectors.
  template <class Visit>
  Integer for_each(Visit visit) {
    Integer vectors = 0;
    for (rows_->rewind(); rows_->next();) {
      const Rational weight = weight_ ? rows_->nonnegative(*weight_) : 1;
      const Rational copies = repeat_ ? rows_->nonnegative(*repeat_) : 1;
      if (!is_whole(copies)) rows_->refuse("a repeat count must be a whole number", repeat_);
      const Rational early = std::clamp(Rational(split_ - vectors), Rational(0), copies);
      visit(vector_of(rows_->exact(features_)), weight * early, weight * (copies - early));
      vectors += numerator(copies);
    }
    return vectors;
  }

  /// Of the current row.
  void require_norm_within(const Rational& L) const { rows_->require_norm_within(features_, L); }

  [[nodiscard]] const std::string& name() const { return rows_->name(); }
  [[nodiscard]] int dim() const { return static_cast<int>(features_.size()); }
  [[nodiscard]] Names feature_names() const { return rows_->names_of_columns(features_); }

  [[nodiscard]] Names unused_names() const {
    Names names;
    for (std::size_t i = 0; i < rows_->header().size(); ++i) {
      if (i != weight_ && i != repeat_ && std::ranges::count(features_, i) == 0)
        names.push_back(rows_->header()[i]);
    }
    return names;
  }

 private:
  static Names expected_names(const SigmaMaxRequest& request) {
    Names names = request.features.value_or(Names{});
    if (request.weight) names.push_back(*request.weight);
    if (request.repeat) names.push_back(*request.repeat);
    return names;
  }

  Integer split_;
  std::unique_ptr<RowSource> rows_;
  std::optional<std::size_t> weight_;
  std::optional<std::size_t> repeat_;
  ColumnIndices features_;
};

/// What one exact pass over the rows finds.
struct DesignTotals {
  Count rows = 0;
  Integer vectors;
  Rational early_weight;
  Rational late_weight;
  Rational squared_L;
};

DesignTotals totals_of(DesignRows& design, const std::optional<Rational>& stated_L,
                       const Progress& progress) {
  DesignTotals totals{.squared_L = power(stated_L.value_or(0), 2)};
  totals.vectors =
      design.for_each([&](const Vector<Rational>& x, const Rational& early, const Rational& late) {
        progress.throw_if_cancelled();
        ++totals.rows;
        totals.early_weight += early;
        totals.late_weight += late;
        if (early + late == 0) return;
        if (stated_L) design.require_norm_within(*stated_L);
        totals.squared_L = std::max(totals.squared_L, x.dot(x));
      });
  return totals;
}

}  // namespace

SigmaMaxResult calculate_sigma_max(const SigmaMaxRequest& request, const Context& context) {
  if (request.split < 0) throw SettingError("split", "must be zero or more");
  if (request.lambda <= 0) throw SettingError("lambda", "must be positive");
  if (request.L && *request.L <= 0) throw SettingError("L", "must be positive");
  const Progress& progress = context.execution.progress;
  DesignRows design(request);
  const DesignTotals totals = totals_of(design, request.L, progress);
  if (request.split > totals.vectors) {
    throw SettingError("split",
                       fmt::format("{} is past the end; {} has {} vectors", to_text(Rational(request.split)),
                                   design.name(), to_text(Rational(totals.vectors))));
  }
  const auto value = [&] {
    DesignSums sums(design.dim());
    double rows_done = 0;
    design.for_each([&](const Vector<Rational>& x, const Ball& early, const Ball& late) {
      sums.add(x, early, late);
      progress("summing", ++rows_done / static_cast<double>(totals.rows));
    });
    return sums.sigma_max(request.lambda);
  };
  const DesignFigures figures{[&] { return totals.early_weight; }, [&] { return totals.late_weight; },
                              design.dim(), request.lambda, [&] { return sqrt(Ball(totals.squared_L)); }};
  return {.standing = sigma_standing(value, figures, context.digits),
          .L = enclose(figures.L, context.digits),
          .split = request.split,
          .vectors = totals.vectors,
          .features = design.feature_names(),
          .left_out = request.features ? Names{} : design.unused_names(),
          .weighted = request.weight.has_value(),
          .repeated = request.repeat.has_value()};
}

}  // namespace driftcheck
