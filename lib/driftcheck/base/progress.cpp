#include "driftcheck/base/progress.hpp"

#include "driftcheck/base/error.hpp"

namespace driftcheck {

void Progress::operator()(std::string_view task, double share_done) const {
  if (listener_) listener_(task, share_done);
  throw_if_cancelled();
}

void Progress::throw_if_cancelled() const {
  if (stop_requested()) throw Cancelled();
}

Progress Progress::step(std::string task, std::size_t index, std::size_t steps) const {
  if (!listener_) return silent();
  const auto report_whole = [whole = listener_, task = std::move(task), index, steps](
                                std::string_view /*part*/, double share_done) {
    whole(task, (static_cast<double>(index) + share_done) / static_cast<double>(steps));
  };
  return Progress(report_whole, stop_);
}

}  // namespace driftcheck
