#pragma once

#include <pybind11/pybind11.h>

#include <exception>

#include "driftcheck/toolkit/toolkit.hpp"

namespace driftcheck::python {

/// Lets a driftcheck._policies.Seat play a batch. It takes the interpreter lock for each call.
class PythonPlayer final : public toolkit::Player {
 public:
  /// The engine keeps only the text of an exception, so one from Python goes to `raised`, and the work is
  /// cancelled. The seat must outlive the player.
  PythonPlayer(pybind11::handle seat, const toolkit::RunBatch& batch, std::exception_ptr& raised);

  std::span<double> room_for_arms() override { return room_; }
  void choose(std::span<const double> arms, int arm_count, std::span<int> choices) override;
  void update(std::span<const double> chosen, std::span<const double> rewards) override;

 private:
  void in_python(const std::function<void()>& work);
  void take_room();

  pybind11::handle seat_;
  pybind11::ssize_t runs_, dim_;
  std::exception_ptr& raised_;
  std::span<double> room_;  // the seat owns it
};

}  // namespace driftcheck::python
