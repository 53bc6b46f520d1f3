#pragma once

#include <optional>
#include <span>
#include <variant>

#include "driftcheck/base/names.hpp"
#include "driftcheck/bounds/model.hpp"
#include "driftcheck/number/scalar.hpp"

namespace driftcheck {

/// Each round multiplies the weight of the past by γ in (0, 1]. With γ = 1 nothing is forgotten.
struct Discount {
  Rational gamma = 1;
};
/// Everything is forgotten every `epoch` rounds (the note's H).
struct Restart {
  Integer epoch = 1;
};
/// Only the last `length` rounds count.
struct Window {
  Integer length = 1;
};
using Memory = std::variant<Discount, Restart, Window>;

/// The times at which a radius holds together, with probability 1 − δ.
enum class Validity { fixed_time, horizon, all_time };
inline Names names_of(Validity /*tag*/) { return {"fixed-time", "horizon", "all-time"}; }

struct RadiusRule {
  Memory memory;
  Validity valid_for = Validity::fixed_time;
  Integer horizon = 1;  ///< used with Validity::horizon

  /// Throws InputError, naming the setting that is out of range.
  void validate() const;
  /// The number of events that share δ, unless the rule is for all time.
  [[nodiscard]] Integer union_size() const;
};

/// 1 + r + … + r^(n−1), given log r. It does not cancel as r nears 1.
template <Scalar T>
T geometric_sum(const T& log_ratio, const T& n) {
  return certainly(log_ratio >= 0) ? n : T(expm1(n * log_ratio) / expm1(log_ratio));
}

/// The confidence radius βₜ of a rule, as a function of time. It never decreases within an epoch.
template <Scalar T>
class Radius {
 public:
  Radius(const Model& model, const RadiusRule& rule)
      : d_(model.dim),
        prior_(sqrt(as<T>(model.lambda)) * as<T>(model.S)),
        sigma_(as<T>(model.sigma)),
        all_time_(rule.valid_for == Validity::all_time) {
    model.validate();
    rule.validate();
    growth_ = as<T>(model.L * model.L / (model.lambda * model.dim));
    log_delta_ = log_of<T>(model.delta / Rational(rule.union_size()));
    if (const auto* discount = std::get_if<Discount>(&rule.memory))
      log_decay_ = 2 * log_of<T>(discount->gamma);
    if (const auto* window = std::get_if<Window>(&rule.memory)) window_ = as<T>(Rational(window->length));
  }

  /// The radius after t observations.
  T operator()(const T& t) const { return (*this)(t, t); }

  /// The same where a restart has left only the last `held` of the `elapsed` observations.
  T operator()(const T& held, const T& elapsed) const {
    return of_mass(geometric_sum<T>(log_decay_, window_ ? min(held, *window_) : held), elapsed);
  }

  /// The radius for data whose squared weights sum to `mass`: the poster's Theorem 2 and the note's (5).
  [[nodiscard]] T of_mass(const T& mass, const T& elapsed) const {
    const T t = max(elapsed, T(1));
    const T log_delta = all_time_ ? T(log_delta_ - log(t * (t + 1))) : log_delta_;
    return prior_ + sigma_ * sqrt(d_ * log1p(growth_ * mass) - 2 * log_delta);
  }

 private:
  T d_;
  T prior_;  // √λ·S
  T sigma_;
  bool all_time_;
  T growth_ = 0;  // L²/(λd)
  T log_delta_ = 0;
  T log_decay_ = 0;  // log γ²
  std::optional<T> window_;
};

/// Arbitrary weights wₛ, with regularisers λₜ (the model's λ) in V and μₜ in Ṽ.
struct Weighting {
  Rational squared_weights;  ///< Σ wₛ²
  Integer observations;
  Rational mu = 1;
};

/// The poster's Theorem 1. The rule's memory plays no part.
Ball weighted_radius(const Model& model, const Weighting& weighting, const RadiusRule& rule);

/// The radius of SW-UCB (Cheung, Simchi-Levi and Zhu, 2019), the same in every round.
template <Scalar T>
T sliding_window_radius(const Model& model, const Integer& window) {
  const auto& [d, lambda, sigma, delta, L, S] = model;
  return sqrt(as<T>(lambda)) * as<T>(S) +
         as<T>(sigma) * sqrt(d * log_of<T>((1 + Rational(window) * L * L / lambda) / delta));
}

}  // namespace driftcheck
