#pragma once

#include <span>
#include <vector>

#include "driftcheck/claim/instance.hpp"
#include "driftcheck/random/stream.hpp"

namespace driftcheck::claims {

/// The range of one input of an instance with Inputs::coordinates.
struct Coordinate {
  double lo = 0;
  double hi = 0;
  bool is_direction = false;
  bool is_whole = false;
};

/// `values` is a run of the tape at any point: only the slots that hold constants are read.
std::vector<Coordinate> coordinates_of(const Instance& instance, std::span<const double> values);

/// Draws points for a search. It favours what breaks claims: ends of ranges, every order of magnitude,
/// and vectors that are repeated, opposite, nearly parallel or as long as allowed.
class Seeds {
 public:
  Seeds(const Instance& instance, std::span<const Coordinate> coordinates, Stream& stream);

  void draw(std::span<double> point);
  /// Picks anew how the members of an array relate in the draws that follow.
  void change_style();
  /// Changes a point a little, or redraws a part of it.
  void mutate(std::span<double> point);

 private:
  /// How the members of an array relate.
  enum class Style { plain, related, two_runs, alternating };

  bool chance(double probability) { return stream_.uniform() < probability; }
  /// In (10^−decades, 1], on a log scale.
  double small(double decades);
  double draw_scalar(const Coordinate& range);
  double draw_length();
  void draw_direction(const Block& shape, std::span<double> direction);
  void draw_element(const Element& element, std::span<double> point);
  void imitate(const Element& element, const Element& model, std::span<double> point, bool exactly);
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
