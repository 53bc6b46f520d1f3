#pragma once

#include <span>
#include <vector>

#include "driftcheck/claim/search/chart.hpp"
#include "driftcheck/random/stream.hpp"

namespace driftcheck::claims {

/// Draws points for a search. It favours what breaks claims: ends of ranges, every order of magnitude,
/// and vectors that are repeated, opposite, nearly parallel or as long as allowed.
class Seeds {
 public:
  Seeds(const Chart& chart, Stream& stream);

  void draw(std::span<double> point);
  /// A point like one of another chart of the same link, whose arrays are stretched, padded or repeated to
  /// fit.
  void carry_over(const Chart& other, std::span<const double> model, std::span<double> point);
  /// Picks anew how the members of an array relate in the draws that follow.
  void change_style();
  /// Changes a point a little, or redraws a part of it.
  void mutate(std::span<double> point);

 private:
  /// How the members of an array relate.
  enum class Style { plain, related, two_runs, alternating, geometric, spike };

  bool chance(double probability) { return stream_.uniform() < probability; }
  /// In (10^−decades, 1], on a log scale.
  double small(double decades);
  double draw_scalar(const Coordinate& range);
  double draw_magnitude();
  double draw_unbounded(const Coordinate& range);
  double draw_length(const Coordinate& range);
  void draw_direction(const Block& shape, std::span<double> direction);
  void draw_element(const Element& element, std::span<double> point);
  void imitate(const Element& element, const Element& model, std::span<double> point, bool exactly);
  /// Gives the members of each array a geometric sequence of sizes, or makes one stand out.
  void shape_arrays(std::span<double> point);
  void nudge(std::size_t input, double size, std::span<double> point);
  void clamp(std::span<double> point) const;

  const Instance& instance_;
  std::span<const Coordinate> coordinates_;
  Stream& stream_;
  Style style_ = Style::plain;
  bool plain_ = false;  ///< this point is drawn with no structure
  bool full_length_ = false;
};

}  // namespace driftcheck::claims
