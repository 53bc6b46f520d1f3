#pragma once

#include <chrono>
#include <ostream>
#include <string>
#include <string_view>

namespace driftcheck {

/// One line on a terminal, rewritten in place: the task, the share done and the time left. It shows
/// nothing for quick work, and clears itself when destroyed.
class ProgressLine {
 public:
  using Clock = std::chrono::steady_clock;

  explicit ProgressLine(std::ostream& terminal) : terminal_(terminal) {}
  ~ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  void show(std::string_view task, double share_done, Clock::time_point now = Clock::now());

 private:
  std::ostream& terminal_;
  std::string task_;
  // The pace is measured from the first report, so work resumed from a checkpoint does not count.
  double first_share_ = 0;
  Clock::time_point first_time_;
  Clock::time_point last_drawn_;
  bool drawn_ = false;
};

}  // namespace driftcheck
