#include "driftcheck/bandit/scenario/theta_path.hpp"

#include "driftcheck/base/error.hpp"
#include "driftcheck/bounds/radius.hpp"

namespace driftcheck {
namespace {

/// ‖from‖²‖to‖² sin² of the angle between them.
Rational squared_area(const ThetaPath& path) {
  return path.from.dot(path.from) * path.to.dot(path.to) - power(path.from.dot(path.to), 2);
}

Ball angle_of(const ThetaPath& path) { return atan2(sqrt(Ball(squared_area(path))), path.from.dot(path.to)); }

Ball log_growth_of(const ThetaPath& path) {
  return log_of<Ball>(path.to.dot(path.to) / path.from.dot(path.from)) / 2;
}

template <class T>
T narrowed(const Ball& value) {
  if constexpr (std::same_as<T, double>) {
    return to_double(value);
  } else {
    return value;
  }
}

}  // namespace

void ThetaPath::validate() const {
  if (motion == Motion::arc && squared_area(*this) == 0 && from.dot(to) <= 0) {
    throw InputError(
        "an arc to or from zero, or between opposite vectors, is ambiguous; use two phases or a line");
  }
}

Ball ThetaPath::length(Count rounds) const {
  if (rounds == 1 || is_still()) return 0;
  if (motion == Motion::line) return sqrt(Ball((to - from).dot(to - from)));
  // Counted from the longer end, each step is the one before times a fixed ratio.
  const Ball steps = rounds - 1;
  const Ball log_ratio = -abs(log_growth_of(*this)) / steps;
  const Ball squared_first_step =
      square(expm1(log_ratio)) + 4 * exp(log_ratio) * square(sin(angle_of(*this) / steps / 2));
  return sqrt(std::max(from.dot(from), to.dot(to)) * squared_first_step) * geometric_sum(log_ratio, steps);
}

template <Scalar T>
ThetaCurve<T>::ThetaCurve(const ThetaPath& path)
    : is_arc_(path.motion == Motion::arc && !path.is_still()), from_(as<T>(path.from)) {
  if (!is_arc_) {
    across_ = as<T>(Vector<Rational>(path.to - path.from));
    return;
  }
  const Vector<Rational> normal = path.to * path.from.dot(path.from) - path.from * path.from.dot(path.to);
  const Rational area = squared_area(path);
  const Ball scale = area == 0 ? Ball(0) : 1 / sqrt(Ball(area));
  across_ = normal.unaryExpr([&](const Rational& entry) { return narrowed<T>(entry * scale); });
  angle_ = narrowed<T>(angle_of(path));
  log_growth_ = narrowed<T>(log_growth_of(path));
}

template class ThetaCurve<double>;
template class ThetaCurve<Ball>;

}  // namespace driftcheck
