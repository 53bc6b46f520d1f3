#include "python/native/python_player.hpp"

#include <pybind11/numpy.h>

#include <algorithm>

namespace driftcheck::python {

namespace py = pybind11;

PythonPlayer::PythonPlayer(py::handle seat, const toolkit::RunBatch& batch, std::exception_ptr& raised)
    : seat_(seat), runs_(batch.runs), dim_(batch.dim), raised_(raised) {
  in_python([&] {
    seat_.attr("start")(batch.runs, batch.dim, batch.most_arms, batch.seed, batch.first_run);
    take_room();
  });
}

void PythonPlayer::take_room() {
  py::array_t<double, py::array::c_style> room = seat_.attr("room")();
  room_ = {room.mutable_data(), static_cast<std::size_t>(room.size())};
}

void PythonPlayer::choose(std::span<const double> /*arms*/, int arm_count, std::span<int> choices) {
  in_python([&] {
    const py::array_t<int, py::array::c_style | py::array::forcecast> chosen =
        seat_.attr("choose")(arm_count);
    std::copy_n(chosen.data(), std::min(chosen.size(), runs_), choices.begin());
  });
}

void PythonPlayer::update(std::span<const double> chosen, std::span<const double> rewards) {
  in_python([&] {
    seat_.attr("update")(py::array_t<double>({runs_, dim_}, chosen.data()),
                         py::array_t<double>(runs_, rewards.data()));
    take_room();
  });
}

void PythonPlayer::in_python(const std::function<void()>& work) {
  const py::gil_scoped_acquire lock;
  try {
    work();
  } catch (const py::error_already_set&) {
    raised_ = std::current_exception();
    throw Cancelled();
  }
}

}  // namespace driftcheck::python
