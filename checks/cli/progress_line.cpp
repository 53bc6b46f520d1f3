#include "checks/cli/progress_line.hpp"

#include <fmt/format.h>

namespace driftcheck {
namespace {

constexpr std::string_view clear_line = "\r\x1b[K";

std::string duration_text(double seconds) {
  if (seconds < 120) return fmt::format("{:.0f} s", seconds);
  if (seconds < 7200) return fmt::format("{:.0f} min", seconds / 60);
  return seconds < 172'800 ? fmt::format("{:.1f} h", seconds / 3600)
                           : fmt::format("{:.0f} days", seconds / 86'400);
}

}  // namespace

ProgressLine::~ProgressLine() {
  if (drawn_) terminal_ << clear_line << std::flush;
}

void ProgressLine::show(std::string_view task, double share_done, Clock::time_point now) {
  if (task != task_ || share_done < first_share_) {
    task_ = task;
    first_share_ = share_done;
    first_time_ = last_drawn_ = now;
  }
  if (now - last_drawn_ < std::chrono::milliseconds(400) || share_done <= first_share_) return;
  const double elapsed = std::chrono::duration<double>(now - first_time_).count();
  const double left = elapsed * (1 - share_done) / (share_done - first_share_);
  terminal_ << fmt::format("{}{}: {:.0f}%, {} left", clear_line, task, 100 * share_done, duration_text(left))
            << std::flush;
  last_drawn_ = now;
  drawn_ = true;
}

}  // namespace driftcheck
