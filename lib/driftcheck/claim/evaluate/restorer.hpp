#pragma once

#include <utility>

namespace driftcheck::claims {

/// Gives a variable its present value back at the end of the scope, also when that is left by a throw.
template <class T>
class Restorer {
 public:
  explicit Restorer(T& variable) : variable_(variable), saved_(variable) {}
  Restorer(const Restorer&) = delete;
  ~Restorer() { variable_ = std::move(saved_); }

 private:
  T& variable_;
  T saved_;
};

}  // namespace driftcheck::claims
