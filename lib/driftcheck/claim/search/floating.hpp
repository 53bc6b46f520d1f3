#pragma once

#include <initializer_list>
#include <span>
#include <vector>

#include "driftcheck/claim/evaluate/instance.hpp"

// The arithmetic of the search. Nothing computed here is trusted.
namespace driftcheck::claims {

/// Two slots, of which the first should be the smaller.
struct Comparison {
  Slot smaller = zero_slot;
  Slot larger = zero_slot;
};

/// Runs the tape of an instance in doubles. A run skips the steps that depend on no input.
class FloatingRun {
 public:
  explicit FloatingRun(const Instance& instance);

  void run(std::span<const double> inputs);
  double operator[](Slot slot) const { return values_[slot]; }
  [[nodiscard]] std::span<const double> values() const { return values_; }
  /// Of the last run.
  [[nodiscard]] Count cost() const { return cost_ + walking_cost_; }

  /// The sides of a condition. For one made with `or` or `not`, those of the comparison that decides it,
  /// which unlike its truth have a slope to follow.
  [[nodiscard]] Comparison sides_of(const Condition& condition) const {
    return condition.sides == Sides::one_and_truth ? deciding_sides(condition.larger)
                                                   : Comparison{condition.smaller, condition.larger};
  }

 private:
  struct LiveStep {
    Step step;
    Slot slot;
  };
  /// How far a condition is from changing its truth: above zero if it holds.
  struct Margin {
    double size = 0;
    Comparison sides;
  };

  void run_matrix(const LiveStep& live);
  void run_tree(const LiveStep& live);
  void find_margins();
  [[nodiscard]] Comparison deciding_sides(Slot truth) const { return margins_[truth].sides; }

  const Tape& tape_;
  std::vector<double> values_;
  std::vector<LiveStep> live_;
  std::vector<double> matrix_;
  std::vector<Slot> logic_;  ///< the steps that conditions with `or` and `not` are made of
  std::vector<Margin> margins_;
  Count cost_ = 0;
  Count walking_cost_ = 0;
};

/// The derivative of a weighted sum of slots by every slot, in one backward pass over the tape.
class Gradient {
 public:
  struct Weight {
    Slot slot;
    double weight;
  };

  explicit Gradient(const Tape& tape) : tape_(tape), slopes_(tape.steps.size()) {}

  void run(std::span<const double> values, std::initializer_list<Weight> sum);
  [[nodiscard]] double by_input(std::size_t number) const { return slopes_[tape_.inputs[number]]; }
  /// To first order, how far rounding at every step can move the sum.
  [[nodiscard]] double rounding_error(std::span<const double> values) const;

 private:
  void pass_through_matrix(Slot slot, std::span<const double> values);

  const Tape& tape_;
  std::vector<double> slopes_;
  std::vector<double> matrix_;
  std::vector<double> by_operand_;
};

}  // namespace driftcheck::claims
