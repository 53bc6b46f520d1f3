#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "driftcheck/matrix/matrix.hpp"
#include "driftcheck/value/value.hpp"

namespace driftcheck {

namespace claims {
struct Program;
}

/// A claim file whose names, shapes and sizes have been checked. Copies are cheap.
class Claim {
 public:
  /// Throws InputError, which calls the text `name` and shows the line, the column and a caret.
  static Claim parse(std::string_view text, std::string name = "claim");
  static Claim read(const std::filesystem::path& path);

  /// From the `claim` line, or else the name of the file.
  [[nodiscard]] const std::string& title() const;
  [[nodiscard]] const std::string& text() const;
  /// Links are numbered from 0, in file order, across all `show` lines.
  [[nodiscard]] std::size_t link_count() const;
  [[nodiscard]] const std::string& link_text(std::size_t link) const;

  [[nodiscard]] const claims::Program& program() const { return *program_; }

 private:
  std::shared_ptr<const claims::Program> program_;
};

enum class VariableKind { real, integer, vector, matrix };

/// The exact value of a variable (`lambda`) or of one element of an array (`X[2]`).
struct Assignment {
  std::string name;
  Matrix<Rational> value;                  ///< 1×1 for a scalar, one column for a vector
  VariableKind kind = VariableKind::real;  ///< only affects how it is written
};

/// A value for every variable of a claim.
using Witness = std::vector<Assignment>;

/// A scalar becomes a number, a vector a list, and a matrix a list of rows.
Record to_record(const Witness& witness);
/// The reverse. A number may be an Integer, a Rational or a string. Throws InputError.
Witness to_witness(const Record& record);
/// One `name = value` a line, in the notation of claim files.
std::string to_text(const Witness& witness);
/// For math mode, with amsmath.
std::string to_latex(const Witness& witness);

/// What is proved about one link at one point.
struct PointJudgement {
  /// `refuted` or `certified` (at this point) if the point is proved to meet every hypothesis,
  /// `inapplicable` if it is proved not to, and otherwise `undecided`.
  Verdict verdict = Verdict::undecided;
  bool meets_hypotheses = false;
  bool undefined = false;  ///< the link has no value here
  std::string reason;      ///< for `inapplicable` and `undecided`
  /// The sides as written. They may be wider than the digits asked for, as around an inexact zero.
  std::optional<Enclosure> left;
  std::optional<Enclosure> right;
  /// The side claimed to be smaller over the other. None for `==`, or if a side is not positive.
  std::optional<double> ratio;
};

/// Judges a link at a given point, with no search. Domains and assumptions are proved too.
/// Throws InputError if a value is missing, is not asked for, or has the wrong shape.
PointJudgement judge(const Claim& claim, std::size_t link, const Witness& witness,
                     int digits = default_digits);

}  // namespace driftcheck
